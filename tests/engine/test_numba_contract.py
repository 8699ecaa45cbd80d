"""What `engine/learned/jit.py` takes from Numba beyond its documented interface."""

import subprocess
import sys

import numba
import numpy as np
import pytest
from numba.core.errors import NumbaError

from engine.doudizhu.computer import loading
from engine.learned import jit


def test_the_private_option_still_turns_reference_counting_off():
    """Without reference counts nothing can be allocated, which is the one effect that shows."""
    with pytest.raises(NumbaError, match="NRT required but not enabled"):
        numba.njit(**jit.OPTIONS)(lambda: np.empty(1)[0])()


def test_machine_code_is_kept_in_the_folder_named_for_the_sources():
    loading.networks()
    assert list(jit.cache_of(loading.__name__).rglob("position.replay-*.nbi"))


def test_machine_code_is_loaded_without_setting_up_the_compiler():
    loading.networks()
    program = f"import sys, {loading.__name__} as it; it.networks(); print('numba.np.linalg' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
