"""The results found so far, under one key for all positions that play alike."""

from engine.doudizhu.computer.kernels.play_arrays import LEAD, LOWEST, RANK_COUNT, size_of
from engine.doudizhu.computer.kernels.solver.answers import ranks_with, rival_ranks
from engine.doudizhu.computer.kernels.solver.workspace import Workspace
from engine.learned.jit import helper, highest_bit

_MIXER = 0x2545F4914F6CDD1D
_START = 1 << 40  # 0 mixes to 0, which would let the first rank pass for the start of another key


@helper
def key_of(space: Workspace, seat: int, over: int, played_by: int, goal: int) -> int:
    """A 64-bit hash of who holds each rank still in play, and of which of those ranks join up in chains.

    The ranks' names are left out. The play to beat counts only by its kind and by the lowest answer to it.
    """
    key, lowest_answer, following = _START | goal << 2 | seat, 0, (seat + 1) % 3
    if over != LEAD:
        answers = rival_ranks(space.hands[seat], over)
        if played_by != following:
            answers |= rival_ranks(space.hands[following], over)
        lowest_answer = answers & -answers
        key |= (2 * (over - LOWEST[over] + RANK_COUNT) + (played_by == following)) << 20
    links = space.links[0, space.parts[0]] | space.links[1, space.parts[1]] | space.links[2, space.parts[2]]
    first, second, third = space.hands[0] | links, space.hands[1] | lowest_answer, space.hands[2]
    key, ranks = mix(key), _ranks_in_play(space)
    while ranks:
        at = highest_bit(ranks) - 3
        ranks ^= 8 << at
        key = mix(key ^ (first >> at & 15 | (second >> at & 15) << 4 | (third >> at & 15) << 8))
    return key


@helper
def mix(number: int) -> int:
    number *= _MIXER
    return number ^ (number >> 32 & 0xFFFFFFFF)


@helper
def remember(space: Workspace, key: int, result: int) -> int:
    """A result's rank is stored as the number of ranks in play below it, which the key fixes."""
    below = size_of(_ranks_in_play(space) >> 3 & (1 << 4 * (result >> 1)) - 1)
    space.results[key >> 42 & space.results_mask] = key << 5 | below << 1 | result & 1
    return result


@helper
def recall(space: Workspace, key: int) -> int:
    """The result, or -1."""
    stored: int = space.results[key >> 42 & space.results_mask] ^ key << 5
    if not 0 <= stored < 32:
        return -1
    ranks = _ranks_in_play(space)
    for _ in range(stored >> 1):
        ranks &= ranks - 1
    return (highest_bit(ranks & -ranks) >> 2 if ranks else RANK_COUNT) << 1 | stored & 1


@helper
def _ranks_in_play(space: Workspace) -> int:
    return ranks_with(space.hands[0] + space.hands[1] + space.hands[2], 1)
