"""The inner loops, compiled by Numba."""

from engine.guandan.tactics import codes, moves, planning
from engine.learned.jit import helpers_in

helpers_in(codes, planning, moves)
