"""Getting a game's compiled code ready, once, without holding up the rest of the process."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache

_log = logging.getLogger(__name__)


@cache
def load_kernels(run_every_kernel: Callable[[], None]) -> None:
    """The first call takes a second or two, or some more if nothing has been compiled yet.

    A kernel is compiled, or loaded from the cache, at its first call, which `run_every_kernel` must make.
    """
    from filelock import FileLock
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    from engine.learned.jit import cache_of

    threadpool_limits(1, "blas")
    folder = cache_of(run_every_kernel.__module__)
    with FileLock(folder.with_suffix(".lock")):  # so that those who start together compile once
        if not (folder / "complete").exists():
            _compile_in_another_process(run_every_kernel, str(folder.parent))
        run_every_kernel()
        if not (folder / "complete").exists():
            folder.mkdir(exist_ok=True)
            (folder / "complete").touch()


def _compile_in_another_process(run: Callable[[], None], cache_root: str) -> None:
    """Compiling holds the GIL for seconds, and keeps memory that loading the result does not need."""
    program = f"import sys; sys.path[:] = {sys.path!r}; import {run.__module__} as it; it.{run.__name__}()"
    try:
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"NUMBA_CACHE_DIR": cache_root},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stderr", error)
        _log.warning("Compiling the computers here, since another process could not: %r", said)
