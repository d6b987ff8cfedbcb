"""The licences of everything in the packaged app, as one text."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from core.resources import RESOURCES

_QT = """Qt and Qt for Python (PySide6, Shiboken6) are by The Qt Company and others, and are used unchanged under the
LGPL, version 3. They are separate shared libraries in the PySide6 and shiboken6 folders, which you may replace.
Sources: https://download.qt.io/official_releases/
Code that Qt includes: https://doc.qt.io/qt-6/licenses-used-in-qt.html"""
_LICENCE_NAME = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


def third_party_notices(modules: Iterable[str], libraries: Iterable[str]) -> str:
    """For the given module names, and the given paths of shared libraries."""
    python = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    sections = [
        (f"Python {sys.version.split()[0]}", _texts(file for folder in python for file in folder.glob("LICENSE*.txt"))),
        ("Qt", f"{_QT}\n\n{_texts(sorted((Path(__file__).parent / 'licences').iterdir(), reverse=True))}"),
        ("WenQuanYi Micro Hei", _texts([RESOURCES / "fonts" / "LICENSE.txt"])),
        ("Sample tables", _texts([RESOURCES / "samples" / "README.md"])),
        *_distributions(modules),
        *_debian_packages(libraries),
    ]
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n{text}" for title, text in sections)


def _distributions(modules: Iterable[str]) -> Iterator[tuple[str, str]]:
    owners = metadata.packages_distributions()
    for name in sorted({name for module in modules for name in owners.get(module.partition(".")[0], ())}):
        found = metadata.distribution(name)
        files = [file for file in found.files or () if _LICENCE_NAME.search(str(file)) and ".py" not in file.suffix]
        declared = " ".join(found.metadata.get_all("License-Expression") or found.metadata.get_all("License") or ())
        yield f"{name} {found.version}", _texts(Path(file.locate()) for file in files) or declared


def _debian_packages(libraries: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A Linux package carries some libraries of the system that built it."""
    names = [f"*/{Path(path).resolve().name}" for path in libraries if path.startswith(("/lib", "/usr/lib"))]
    if names and shutil.which("dpkg"):
        listing = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout
        for package in sorted({line.partition(":")[0] for line in listing.splitlines()}):
            yield package, _texts([Path("/usr/share/doc", package, "copyright")])


def _texts(files: Iterable[Path]) -> str:
    return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in files if file.is_file())
