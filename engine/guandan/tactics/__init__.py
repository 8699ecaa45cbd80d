"""Hands as a few integers, their plans and their moves. Plain Python, which `kernels` also compiles."""
