"""The packaged app for the system that this runs on. Build it with `python scripts/launch.py --build`."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_submodules

ROOT, WORK = Path(CONF["specpath"]), Path(CONF["workpath"])
sys.path.insert(0, str(ROOT))

from core import VERSION
from core.kernel_cache import cache_folder, portable_environment
from core.model.file import MODEL_SUFFIX
from core.resources import APP_NAME, DOCS, RESOURCES
from core.table.reading import SUFFIXES
from scripts.notices import third_party_notices

MOST_MEGABYTES = 400
ON_WINDOWS, ON_MAC = sys.platform == "win32", sys.platform == "darwin"

IMPORTED_BY_NAME = ("core", "gui", "numba._devicearray", "sqlglot")
# Libraries import these only if they are installed, or for features that the app does not use.
UNUSED_MODULES = """
    IPython PIL._avif PIL._imagingcms PIL._imagingft PIL._webp PySide6.QtDBus PySide6.QtNetwork PySide6.QtOpenGL _pytest
    lightgbm lxml mypy numba.cuda numba.np.ufunc.omppool numba.np.ufunc.tbbpool numpy.f2py openpyxl pyarrow pydoc_data
    pygments pytest readline rich scipy setuptools sklearn tkinter xgboost
""".split()
# Qt's plugins that are kept. The others would bring QML, PDF, networking, GTK and software OpenGL with them.
USED_PLUGINS = re.compile(
    r"/(platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)|imageformats/(lib)?qsvg|platformthemes/libqxdg"
    r"|platforminputcontexts/lib(compose|ibus)|wayland-(shell-integration/libxdg|decoration-client/libbradient))"
)
UNUSED_FILES = re.compile(
    r"/translations/|opengl32sw|/mpl-data/(sample_data|images|fonts/(afm|ttf/(STIX|cm|DejaVuSerif|.*Mono|.*Oblique)))"
)


def self_test(command, **variables):
    variables = os.environ | {"QT_QPA_PLATFORM": "offscreen"} | variables
    if subprocess.call([*command, "--self-test"], env=variables):
        sys.exit("The build stopped, because the self-test failed.")


def compiled_kernels():
    """Run the self-test from the sources, and keep what it compiles, in a folder named after its contents."""
    folder = WORK / "kernels" / cache_folder().name
    self_test([sys.executable, ROOT / "main.py"], NUMBA_CACHE_DIR=str(folder.parent), **portable_environment())
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in sorted(folder.iterdir())))
    return folder, f"kernels-{digest.hexdigest()[:12]}"


def drop_unused_plugins():
    """Before the analysis, so that it does not collect the libraries that they need."""
    from PyInstaller.utils.hooks.qt import pyside6_library_info as qt

    collect = qt.collect_plugins
    qt.collect_plugins = lambda kind: [
        plugin for plugin in collect(kind) if USED_PLUGINS.search(Path(plugin[0]).as_posix())
    ]


def strip_symbols(package):
    """Qt ships unchanged, and stripping damages the libraries that wheels carry in their .libs folders."""
    for library in package.rglob("*.so*"):
        if not (library.is_symlink() or re.search(r"PySide6|shiboken6|\.libs/", str(library.relative_to(package)))):
            subprocess.run(["strip", library], check=True)


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {"FileDescription": APP_NAME, "ProductName": APP_NAME, "FileVersion": VERSION, "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])  # English, Unicode.
    translation = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), translation])


def program(name, console):
    look = {"icon": str(RESOURCES / "icon.ico"), "version": windows_version()} if ON_WINDOWS else {}
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False, **look)


def mac_app(collected):
    documents = [
        {
            "CFBundleTypeName": name,
            "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in suffixes],
            "CFBundleTypeRole": role,
            "LSHandlerRank": "Alternate",  # Offered under Open With; spreadsheets still open in their usual app.
        }
        for name, suffixes, role in (("Table", SUFFIXES, "Viewer"), ("Treewright model", [MODEL_SUFFIX], "Editor"))
    ]
    return BUNDLE(
        collected,
        name=f"{APP_NAME}.app",
        icon=str(RESOURCES / "icon.icns"),
        bundle_identifier="org.treewright.Treewright",
        version=VERSION,
        info_plist={"CFBundleDocumentTypes": documents, "LSMinimumSystemVersion": "14.0", "CFBundleVersion": VERSION},
    )


drop_unused_plugins()
analysis = Analysis(
    [ROOT / "scripts" / "packaged.py"],
    pathex=[ROOT],
    datas=[(RESOURCES, "resources"), (DOCS, "docs"), compiled_kernels()],
    hiddenimports=[module for name in IMPORTED_BY_NAME for module in collect_submodules(name)],
    hooksconfig={"matplotlib": {"backends": ["QtAgg", "Agg", "SVG", "PDF"]}},
    excludes=UNUSED_MODULES,
)
files = [file for file in analysis.binaries + analysis.datas if not UNUSED_FILES.search(Path(file[0]).as_posix())]
notices = WORK / "THIRD-PARTY-LICENCES.txt"
notices.write_text(
    third_party_notices((module[0] for module in analysis.pure), (library[1] for library in analysis.binaries)),
    encoding="utf-8",
)
if ON_MAC:  # Inside the bundle, before it is signed. Elsewhere they go beside the program.
    files += [(file.name, str(file), "DATA") for file in (ROOT / "LICENSE", notices)]
archive = PYZ(analysis.pure)

# A Windows program either opens a console or cannot print to one, so batch commands get a program of their own.
programs = [program(APP_NAME if ON_WINDOWS or ON_MAC else "treewright", console=not (ON_WINDOWS or ON_MAC))]
if ON_WINDOWS:
    programs.append(program("treewright-cli", console=True))
collected = COLLECT(*programs, files, name=APP_NAME, upx=False)
package = Path(mac_app(collected).name if ON_MAC else collected.name)
if not ON_MAC:
    for file in (ROOT / "LICENSE", notices):
        shutil.copy(file, package)
if sys.platform == "linux":
    strip_symbols(package)

self_test([package / ("Contents/MacOS" if ON_MAC else "") / Path(programs[-1].name).name])
megabytes = sum(file.lstat().st_size for file in package.rglob("*")) / 1e6
print(f"{package} takes {megabytes:.0f} MB.")
if megabytes >= MOST_MEGABYTES:
    sys.exit(f"That is more than the {MOST_MEGABYTES} MB allowed.")
