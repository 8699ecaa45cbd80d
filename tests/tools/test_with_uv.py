import shutil
import subprocess
import sys

import pytest

from tools import with_uv

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins for uv are shell scripts")


def put_uv(folder, script):
    folder.mkdir(parents=True)
    (folder / "uv").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "uv").chmod(0o755)


@pytest.mark.parametrize(("on_path", "used"), [('echo system "$@"', "system"), ("exit 127", "own")])
def test_a_working_uv_on_the_path_is_preferred(tmp_path, on_path, used):
    (tmp_path / "tools").mkdir()
    script = shutil.copy(with_uv.__file__, tmp_path / "tools")
    put_uv(tmp_path / "path", on_path)
    put_uv(tmp_path / ".uv" / "bin", 'echo own "$@"')
    command = [sys.executable, script, "run", "paizhuo"]
    printed = subprocess.check_output(command, env={"PATH": str(tmp_path / "path")}, text=True)
    assert printed == f"{used} run paizhuo\n"
