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


TOY_GAME = """
from engine.learned.jit import kernel

@kernel
def doubled(number):
    return 2 * number

def run_every_kernel():
    doubled(1)
"""
COLD_START = """
from numba.core import event
from engine.learned.loading import load_kernels
from toy import game

with event.install_recorder("numba:compile") as compilations:
    load_kernels(game.run_every_kernel)
print(game.doubled(21), len(compilations.buffer))
"""


def test_with_no_cache_to_write_to_another_process_still_compiles(tmp_path):
    (tmp_path / "a file").touch()
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "game.py").write_text(TOY_GAME)
    cache, folder = str(tmp_path / "a file" / "cache"), str(tmp_path)
    assert run(COLD_START, NUMBA_CACHE_DIR=cache, TMPDIR=folder, PYTHONPATH=folder) == "42 0"


AFTER_WARM_UP = """
import gc
from random import Random
from numba.core.dispatcher import Dispatcher
from engine.doudizhu import computer
from engine.doudizhu.computer import loading
from tools.bench.doudizhu_players import GAME, deal

def loaded():
    return sum(len(each.signatures) for each in gc.get_objects() if isinstance(each, Dispatcher))

computer.warm_up()
before, weights = loaded(), loading._read.cache_info().currsize
state = deal(Random(0), {"wild_cards": True})
while state.turn is not None:
    view = GAME.seat_view(state, state.turn)
    state = GAME.apply(state, state.turn, computer.choose(view, "master", Random(0), effort=0.1))
kernels = (each for each in gc.get_objects() if isinstance(each, Dispatcher))
kept = [each.__name__ for each in kernels for code in each.overloads.values() if code.library._shared_module]
print(loaded() - before, weights, kept)
"""


def test_warming_up_loads_every_kernel_but_only_the_classic_weights_and_the_code_that_runs():
    assert run(AFTER_WARM_UP) == "0 1 []"


def test_the_weights_are_small():
    assert sum(file.stat().st_size for file in weights_of("classic").parent.glob("*.npz")) < 5_000_000


def test_warming_up_builds_the_plays_of_every_kicker_rule_so_that_no_press_has_to():
    program = """
from engine.doudizhu import computer
from engine.doudizhu.plays import catalogue
computer.warm_up()
print(catalogue._table.cache_info().currsize == len(catalogue.KICKER_RULES))
"""
    assert run(program) == "True"
