"""Start-up, in processes of their own."""

import os
import subprocess
import sys
from pathlib import Path

import engine
from engine.doudizhu.computer.model.network import weights_of


def run(program, **environment):
    root = Path(engine.__file__).parent.parent
    done = subprocess.run(
        [sys.executable, "-c", program],
        cwd=root,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_importing_the_games_and_the_review_loads_nothing_heavy():
    program = "import sys, engine.games, engine.doudizhu.computer.review.mistakes\n"
    assert run(program + "print({'numba', 'numpy', 'torch'} & set(sys.modules))") == "set()"


COLD_START = """
from random import Random
from numba.core import event
from engine.doudizhu import computer
from engine.stdio.from_history import view_after

with event.install_recorder("numba:compile") as compilations:
    view = view_after([], "33445566789TJQKAA22R", "789", "classic")
    computer.choose(view, "master", Random(0))
print(len(compilations.buffer))
"""


def test_with_no_warm_up_and_no_cache_to_write_to_another_process_compiles(tmp_path):
    (tmp_path / "a file").touch()
    assert run(COLD_START, NUMBA_CACHE_DIR=str(tmp_path / "a file" / "cache"), TMPDIR=str(tmp_path)) == "0"


def test_the_weights_are_small():
    assert sum(weights_of(mode).stat().st_size for mode in ("classic", "no_shuffle", "wild")) < 5_000_000
