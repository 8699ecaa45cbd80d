"""From the referee's views and plays to positions and moves, and back."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.cards import Cards, Suit
from engine.guandan.actions import Pass, forms_open_to
from engine.guandan.cards import DECK, HAND_SIZE, LEVELS, RANKS, WILD, without
from engine.guandan.computer.kernels.position import (
    CARDS,
    FIRST_OUT,
    LEVEL,
    PLAYED_BY,
    SHAPE,
    SPENT,
    TABLE,
    TURN,
    hold,
    plan_hand,
    planned,
    remember,
)
from engine.guandan.holding import Holding
from engine.guandan.match import SEATS, after, team_of
from engine.guandan.plays import Play
from engine.guandan.tactics import codes
from engine.guandan.tactics.codes import (
    CARD_CODES,
    FLUSHES,
    LEAD,
    PASS,
    count_of,
    play_code,
    suits_of,
    tally_of,
)
from engine.guandan.tactics.moves import PLAY
from engine.guandan.tactics.planning import PLANNED_RUNS, SCRATCH, SUITS, TALLY
from engine.guandan.view import SeatView
from engine.learned.jit import Ints


def position_of(view: SeatView) -> Ints:
    """The hand so far, at this seat's turn. The next seat stands in for the holders of all unseen cards."""
    public, level = view.public, view.public.level
    laid_down = sum(play.size for _, play in public.history if play)
    if public.turn != view.seat or sum(public.counts) + laid_down != len(DECK):
        raise ValueError("this is not a view of a turn to play")  # compiled code does not check its bounds
    rows = [[0] * SHAPE[1] for _ in range(SHAPE[0])]
    counts, over, by, passes = [HAND_SIZE] * len(SEATS), LEAD, view.seat, 0
    for seat, play in public.history:
        code, spent = _coded(play, level) if play else (PASS, 0)
        remember(rows[seat], code, spent, over, (seat ^ by) & 1)
        if play:
            over, by, passes = code, seat, 0
            counts[seat] -= play.size
        elif (passes := passes + 1) == sum(counts[other] > 0 for other in SEATS if other != by):
            over = LEAD
    first_out = 1 - 2 * team_of(public.out[0]) if public.out else 0
    position = np.array(rows)
    position[TABLE, : FIRST_OUT + 1] = LEVELS.index(level), view.seat, over, by, first_out
    position[view.seat, [TALLY, SUITS]] = tally_of(view.hand, level), suits_of(view.hand, level)
    planned(position[None])
    unseen = _WHOLE_DECK - position[view.seat, TALLY] - position[:TABLE, SPENT].sum()
    position[after(view.seat), TALLY], position[:TABLE, CARDS] = unseen, public.counts
    return position


_WHOLE_DECK = tally_of(DECK, LEVELS[0])  # the same at every level


@lru_cache(4096)
def _coded(play: Play, level: str) -> tuple[int, int]:
    return play_code(play, level), tally_of(play.cards, level)


def first_lead(hands: Sequence[Cards], level: str, leader: int) -> Ints:
    """With every hand open."""
    position = np.zeros(SHAPE, np.int64)
    hold(position[:TABLE], np.array([[CARD_CODES[level][card] for card in hand] for hand in hands]))
    position[TABLE, [LEVEL, TURN, PLAYED_BY]] = LEVELS.index(level), leader, leader
    planned(position[None])
    return position


def move_of(view: SeatView, action: Play | Pass) -> Ints:
    level = view.public.level
    left = without(view.hand, action.cards) if isinstance(action, Play) else view.hand
    move = np.zeros(PLAY + 1, np.int64)
    move[[TALLY, SUITS]] = tally_of(left, level), suits_of(left, level)
    move[PLAY] = play_code(action, level) if isinstance(action, Play) else PASS
    plan_hand(move, LEVELS.index(level), np.empty(SCRATCH, np.int64))
    return move


def action_of(view: SeatView, move: Ints) -> Play | Pass:
    """In suits that leave the straight flushes of the move's plan whole."""
    if move[PLAY] == PASS:
        return Pass()
    level = view.public.level
    spent = tally_of(view.hand, level) - int(move[TALLY])
    ranks = sorted("".join(rank * count_of(spent, power) for power, rank in enumerate(RANKS[level] + WILD)))
    suit_used = suits_of(view.hand, level) ^ int(move[SUITS])
    suit = Suit((suit_used.bit_length() - 1) % 4) if suit_used else None
    forms = [
        form for form in forms_open_to(view) if len(form.ranks) == len(ranks) and sorted(form.ranks) == ranks
    ]
    # The referee may read the cards higher than the move does, or as a straight flush alone.
    form = min(forms, key=lambda form: (form.suit != suit, play_code(form, level) >> 4 != move[PLAY] >> 4))
    return Holding(view.hand, level, keep=_in_planned_flushes(view.hand, level, move)).play(form)


def _in_planned_flushes(hand: Cards, level: str, move: Ints) -> Cards:
    runs = [byte - 1 for byte in int(move[PLANNED_RUNS]).to_bytes(8) if 0 < byte <= FLUSHES]
    wanted = sum(int(codes.RUN_POWERS[LEVELS.index(level), run] << codes.RUN_SUIT[run]) for run in runs)
    return tuple({card for card in hand if wanted >> CARD_CODES[level][card] & 1})
