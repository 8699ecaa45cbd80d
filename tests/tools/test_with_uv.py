import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tools import with_uv

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins for uv are shell scripts")


def put_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.mark.parametrize(("on_path", "used"), [('echo system "$@"', "system"), ("exit 127", "own")])
def test_a_working_uv_on_the_path_is_preferred(tmp_path, on_path, used):
    (tmp_path / "tools").mkdir()
    script = shutil.copy(with_uv.__file__, tmp_path / "tools")
    put_program(tmp_path / "path" / "uv", on_path)
    put_program(tmp_path / ".uv" / "bin" / "uv", 'echo own "$@"')
    command = [sys.executable, script, "run", "pytest"]
    printed = subprocess.check_output(command, env={"PATH": str(tmp_path / "path")}, text=True)
    assert printed == f"{used} run pytest\n"


@pytest.mark.parametrize(
    ("typed", "run"),
    [
        ("run paizhuo", "run --no-dev --extra=metrics --extra=postgres paizhuo"),
        ("run paizhuo backup demo", "run --no-dev --extra=metrics --extra=postgres paizhuo backup demo"),
        ("run paizhuo demo --port 8000", "run --no-dev --extra=demo paizhuo demo --port 8000"),
        ("run --no-dev paizhuo", "run --no-dev paizhuo"),
    ],
)
def test_the_bot_is_installed_without_the_test_tools(typed, run):
    assert with_uv.without_test_tools(typed.split()) == run.split()


def test_a_python_with_neither_venv_nor_pip_borrows_pip_from_apt(tmp_path, monkeypatch):
    with ZipFile(tmp_path / "pip-1.whl", "w") as wheel:
        wheel.writestr(
            "pip/__main__.py", f"import shutil; shutil.copytree({str(tmp_path / 'uv')!r}, 'own/bin')"
        )
    put_program(tmp_path / "uv" / "uv", "true")
    put_program(tmp_path / "path" / "apt-get", 'case "$*" in *download*) : >pip.deb;; *) exit 100;; esac')
    wheels = '"$3/usr/share/python-wheels"'
    put_program(tmp_path / "path" / "dpkg-deb", f"mkdir -p {wheels} && cp '{wheel.filename}' {wheels}")
    bare_python(tmp_path, monkeypatch, f"{tmp_path / 'path'}:{os.defpath}")
    assert with_uv.install_uv() == str(tmp_path / "own" / "bin" / "uv")


def test_with_no_apt_either_it_says_what_to_install(tmp_path, monkeypatch):
    bare_python(tmp_path, monkeypatch, str(tmp_path))
    with pytest.raises(SystemExit, match="neither venv nor pip"):
        with_uv.install_uv()


def bare_python(tmp_path, monkeypatch, path):
    put_program(tmp_path / "python", f'[ "$1" != -m ] && exec "{sys.executable}" "$@"')
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    monkeypatch.setattr(with_uv, "HOME", tmp_path / "own")
    monkeypatch.setattr(with_uv, "SCRIPTS", tmp_path / "own" / "bin")
    monkeypatch.setenv("PATH", path)
    monkeypatch.chdir(tmp_path)
