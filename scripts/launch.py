"""Run Treewright from a clone, after installing what it needs into .venv.

    python scripts/launch.py [FILE | COMMAND ...]    the window, or a batch command
    python scripts/launch.py --test [PYTEST ARGS]    the tests
    python scripts/launch.py --lint                  style, types and import layers
    python scripts/launch.py --build                 the packaged app, in dist/

An old Python must be able to parse this file, so that it can be told that it is too old.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Treewright needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ". Install a newer one.")

import os
import signal
import subprocess
import tomllib
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
INSTALLED = VENV / "installed.txt"


def set_up(extra):
    """Install the requirements that no earlier run has. Standard output is left to the command."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = set(project["dependencies"] + project["optional-dependencies"].get(extra, []))
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")  # Without pip, which Debian's venv cannot add.
    installed = set(INSTALLED.read_text(encoding="utf-8").splitlines()) if INSTALLED.exists() else set()
    if wanted <= installed:
        return
    sys.stderr.write("Installing libraries into " + str(VENV) + ". This happens once and takes a minute or two.\n")
    if find_spec("pip"):
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    else:
        subprocess.call([PYTHON, "-m", "ensurepip"], stdout=sys.stderr)
        pip = [PYTHON, "-m", "pip"]
    options = ["install", "--quiet", "--prefer-binary", "--no-user", "--disable-pip-version-check"]
    if subprocess.call(pip + options + sorted(wanted), stdout=sys.stderr):
        sys.exit("The libraries could not be installed. The first run needs the internet, and pip 22.3 or newer.")
    declared = set(project["dependencies"]).union(*project["optional-dependencies"].values())
    INSTALLED.write_text("\n".join(sorted(wanted | (installed & declared))), encoding="utf-8")


def run(command, folder=None):
    """Ctrl+C reaches the child too, which decides how to end."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, cwd=folder)


def test(arguments):
    pytest = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    probe = "from gui.launch import missing_library; print(missing_library(), end='')"
    remedy = subprocess.check_output([PYTHON, "-c", probe], cwd=ROOT, text=True)
    if not remedy:
        return run(pytest + arguments, ROOT)
    without_qt = ["-p", "no:pytest-qt", "--ignore=tests/gui"]
    code = run(pytest + without_qt + arguments, ROOT)
    sys.stderr.write("\nThe window's tests were NOT run. " + remedy + "\n")
    return code


def lint(_):
    ruff = PROGRAMS / "ruff"
    checks = [[ruff, "check"], [ruff, "format", "--check"], [PROGRAMS / "mypy"], [PROGRAMS / "lint-imports"]]
    return max(abs(run(check, ROOT)) for check in checks)


def build(arguments):
    pyinstaller = [PYTHON, "-m", "PyInstaller", "--noconfirm", "build.spec"]
    return run(pyinstaller + arguments, ROOT)


def main(arguments):
    task = {"--test": test, "--lint": lint, "--build": build}.get(arguments[0] if arguments else "")
    try:
        set_up(task.__name__ if task else None)
    except OSError as error:
        sys.exit("Could not set up " + str(VENV) + " (" + str(error) + "). Is its folder writable?")
    if task:
        return task(arguments[1:])
    app = [PYTHON, ROOT / "main.py"]
    if os.name != "nt":  # Windows has no true exec: the shell would not wait, and the exit code would be lost.
        os.execv(PYTHON, app + arguments)
    return run(app + arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
