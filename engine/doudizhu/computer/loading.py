"""Getting the trained levels ready, once, without holding up the rest of the process."""

import logging
import os
import subprocess
import sys
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

from engine.doudizhu.view import Rules

if TYPE_CHECKING:
    from engine.doudizhu.computer.model.network import Networks

_log = logging.getLogger(__name__)
_lock = Lock()
_CLASSIC = Rules()


def networks(rules: Rules = _CLASSIC) -> "Networks":
    """The first call takes a second or two, or some more if nothing has been compiled yet."""
    with _lock:
        _load_kernels()
        return _read("wild" if rules.wild_cards else "no_shuffle" if rules.no_shuffle else "classic")


@cache
def _read(mode: str) -> "Networks":
    from engine.doudizhu.computer.model.network import Networks, weights_of

    return Networks.read(weights_of(mode))


@cache
def _load_kernels() -> None:
    from filelock import FileLock
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    from engine.doudizhu.computer.kernels.jit import CACHE

    threadpool_limits(1, "blas")
    with FileLock(CACHE.with_suffix(".lock")):  # so that processes which start together compile once
        if not (CACHE / "complete").exists():
            _compile_in_another_process(str(CACHE.parent))
    run_every_kernel()


def _compile_in_another_process(cache_root: str) -> None:
    """Compiling holds the GIL for seconds, and keeps memory that loading the result does not need."""
    program = f"import sys; sys.path[:] = {sys.path!r}; import {__name__} as it; it.run_every_kernel()"
    environment = os.environ | {"NUMBA_CACHE_DIR": cache_root}
    try:
        subprocess.run(
            [sys.executable, "-c", program],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stderr", error)
        _log.warning("Compiling the computers here, since another process could not: %r", said)


def run_every_kernel() -> None:
    """Each is compiled, or loaded from the cache, at its first call."""
    import numpy as np

    from engine.doudizhu.computer.kernels import candidates, features, position
    from engine.doudizhu.computer.kernels.jit import CACHE
    from engine.doudizhu.computer.search import best_lines, endgames

    deals = position.random_deals(1, np.random.default_rng(0))
    rows, plays = candidates.shortlists(deals)
    features.dealt_hands(deals[0, position.HAND : position.HAND + 3])
    features.situations(deals)
    features.moves(deals, rows, plays)
    features.open_positions(candidates.after(deals, plays[:1]))
    position.replay(deals[0], plays[:1])
    endgames.winning_plays(endgames.open_position(["34", "5", "6"]), work=10)
    best_lines.Analyst().judge((["34", "5", "6"], 0, None, 0), work=10)
    if not (CACHE / "complete").exists():
        CACHE.mkdir(exist_ok=True)
        (CACHE / "complete").touch()
