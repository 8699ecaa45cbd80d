"""How the inner loops are compiled, and where the machine code is kept between runs."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import getmembers, isfunction
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from threading import Lock
from types import ModuleType
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic, overload_method, register_jitable
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]

_Function = TypeVar("_Function", bound=Callable[..., object])
_lock = Lock()


@cache
def cache_of(module: str) -> Path:
    """The folder for the machine code of a module's game.

    Numba notices a change in a kernel's own file, but not in what it calls or in the table of plays.
    """
    game = Path(__file__).parents[1] / module.split(".")[1]
    folders = ("computer/kernels", "tactics", "plays")
    sources = [Path(__file__), *game.glob("plays.py"), *game.glob("cards.py")]
    sources += sorted(path for folder in folders for path in (game / folder).rglob("*.py"))
    versions = f"{game} {sys.version} {numba.__version__}".encode()
    return _cache_root() / sha256(versions + b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


@cache
def _cache_root() -> Path:
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("paizhuo"))
    with suppress(OSError):
        root.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=root):
            return root
    return Path(mkdtemp(prefix="paizhuo-"))  # an account with no home compiles at every start


# Callers allocate every array, so kernels can do without reference counts, which cost more than their work.
# `_nrt`, and the names in `kernel` and `recursive`, are all that the project uses of Numba's private ones.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls, and no other kernel does. It runs without the GIL."""
    compiled: Any = recursive(function)

    def load_machine_code(*key: object) -> Any:
        if loaded := compiled._cache._load_overload(*key):
            loaded.library._shared_module = None  # only a caller's compiling needs it, and all take 7 MB
        return loaded

    compiled._cache.load_overload = load_machine_code
    return cast(_Function, compiled)


def recursive(function: _Function) -> _Function:
    """Compile a function that kernels call, and that calls itself, as a helper cannot."""
    with _lock:  # the folder is a global setting, and two games may be loading at once
        numba.config.CACHE_DIR = str(cache_of(function.__module__))  # type: ignore[attr-defined]
        compiled = numba.njit(cache=True, nogil=True, **OPTIONS)(function)  # type: ignore[call-overload]
    # The usual way of loading first sets up the whole compiler, which takes 40 MB.
    compiled._cache.load_overload = compiled._cache._load_overload
    return cast(_Function, compiled)


def helper(function: _Function) -> _Function:
    """Let kernels call a function. From Python it stays an ordinary one."""
    return register_jitable(**OPTIONS)(function)


def helpers_in(*modules: ModuleType) -> None:
    """Let kernels call every function of modules that must also work without Numba."""
    for module in modules:
        for _, function in getmembers(module, isfunction):
            if function.__module__ == module.__name__:
                helper(function)


@intrinsic
def _ones(_typing: object, number: Any) -> Any:
    return number(number), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@overload_method(numba.types.Integer, "bit_count", jit_options=OPTIONS, strict=False)  # type: ignore[call-arg]
def _bit_count(number: Any) -> Any:
    return lambda number: _ones(number)  # type: ignore[call-arg]


@intrinsic
def _leading_zeros(_typing: object, number: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: object, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(numba.boolean, False))

    return number(number), emit


@helper
def highest_bit(number: int) -> int:
    """Its place, or -1 for 0. For kernels only, since Numba has no `int.bit_length`."""
    return 63 - int(_leading_zeros(number))  # type: ignore[call-arg]
