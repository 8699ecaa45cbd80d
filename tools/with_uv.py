"""Runs uv with the arguments given, first installing it in .uv/ if the machine has none.

    python3 tools/with_uv.py run paizhuo

It needs only the standard library, and changes nothing outside the checkout but uv's cache.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".uv"
SCRIPTS = HOME / ("Scripts" if os.name == "nt" else "bin")


def succeeds(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def find_uv():
    # A version manager's shim can be on PATH with no uv behind it.
    found = (shutil.which("uv"), shutil.which("uv", path=SCRIPTS))
    return next((uv for uv in found if uv and succeeds(uv, "--version")), None)


def install_uv():
    """Into a virtual environment, since many systems forbid installing into their own Python."""
    print(f"Installing uv in {HOME}", file=sys.stderr)
    if succeeds(sys.executable, "-m", "venv", "--clear", HOME):
        pip = [SCRIPTS / "python", "-m", "pip", "install"]
    elif succeeds(sys.executable, "-m", "pip", "--version"):
        # Debian and Ubuntu ship venv and pip apart from Python.
        pip = [sys.executable, "-m", "pip", "install", "--upgrade", "--target", HOME]
    elif wheel := borrow_pip():
        pip = [sys.executable, wheel / "pip", "install", "--upgrade", "--target", HOME]
    else:
        sys.exit(
            "This Python has neither venv nor pip, and apt could not download pip. "
            "Install one of them, or uv itself."
        )
    if subprocess.run([*pip, "--quiet", "--disable-pip-version-check", "uv"]).returncode:
        sys.exit("Could not download uv. Check the network, or install uv yourself.")
    return shutil.which("uv", path=SCRIPTS)


def borrow_pip():
    """The system's signed package of pip, unpacked in the checkout and not installed, so it needs no root."""
    if not shutil.which("apt-get"):
        return None
    folder = HOME / "apt"
    (folder / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    # With lists of its own, since a new machine has none.
    apt = ["apt-get", "-o", f"Dir::State::Lists={folder / 'lists'}", "-o", f"Dir::Cache={folder}"]
    succeeds(*apt, "update")  # one dead source fails it, though the others are enough
    succeeds(*apt, "download", "python3-pip-whl", cwd=folder)
    shutil.rmtree(folder / "lists")
    for package in folder.glob("*.deb"):
        succeeds("dpkg-deb", "--extract", package, folder)
    return next(folder.glob("usr/share/python-wheels/pip-*.whl"), None)


def without_test_tools(arguments):
    """Left to itself, uv would install them for the bot too, and they are larger than it."""
    if arguments[:2] != ["run", "paizhuo"]:
        return arguments
    extras = ["demo"] if arguments[2:3] == ["demo"] else ["metrics", "postgres"]
    return ["run", "--no-dev", *(f"--extra={extra}" for extra in extras), *arguments[1:]]


def main():
    command = [find_uv() or install_uv(), *without_test_tools(sys.argv[1:])]
    os.chdir(ROOT)
    if os.name == "nt":
        # Windows has no true exec. Ctrl-C reaches uv by itself, so wait for it to finish.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run(command).returncode)
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
