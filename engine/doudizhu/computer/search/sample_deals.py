"""Deals that fit what the player to move has seen, likelier ones more often."""

from typing import NamedTuple

import numpy as np

from engine.doudizhu.computer.kernels import evidence
from engine.doudizhu.computer.kernels.play_arrays import RANK_COUNT
from engine.doudizhu.computer.kernels.position import BOTTOM, HAND, LANDLORD, TURN, WILD
from engine.doudizhu.computer.kernels.wild_cards import at_face_value, set_apart
from engine.doudizhu.computer.model.encoding import PositionHistory, wild_of
from engine.doudizhu.computer.model.network import reader
from engine.doudizhu.plays.ranks import STRENGTH, SUITED_RANKS, ranks_of, tally_of_cards, without
from engine.doudizhu.view import SeatView
from engine.learned.jit import Floats, Ints

STRAYS = 0.08  # the share of a clumped deck's cards that lie apart from their rank

_SHIFTS = 4 * np.arange(RANK_COUNT)
_IN_PACKETS = np.r_[0:9, 18:26, 9:18, 26:34]


class Imagined(NamedTuple):
    deals: Ints  # copies of the position, with the hidden cards dealt again
    leanings: Floats  # by deal: the log of how much likelier the reader makes it than a shuffle does
    habits: Floats  # by seat: the chance that it plays by rules of thumb, and not as the policy does


def first_deals(view: SeatView, count: int, rng: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """Before the first lead: the 17 cards dealt to each seat (a row), the bottom, and the wild rank."""
    public = view.public
    unseen = view.unseen if view.seat == public.landlord else without(view.unseen, ranks_of(public.bottom))
    ranks = np.array([STRENGTH[rank] for rank in unseen])
    places = rng.random((count, len(ranks)))
    if public.rules.no_shuffle:
        places = np.where(
            rng.random(places.shape) < STRAYS, places, rng.random((count, RANK_COUNT))[:, ranks]
        )
    cards = 1 << _SHIFTS[ranks[places.argsort(axis=1)]]
    if public.rules.no_shuffle:
        cards[:, :34] = cards[:, _IN_PACKETS]
    mine = np.full(count, tally_of_cards(set(view.hand) - set(public.bottom)))
    hands = np.roll([mine, cards[:, :17].sum(axis=1), cards[:, 17:34].sum(axis=1)], view.seat, axis=0)
    wilds = np.full(count, wild_of(public))
    if public.rules.wild_cards and not public.wild:
        wilds += 1 + rng.integers(len(SUITED_RANKS), size=count)
    return hands, cards[:, 34:].sum(axis=1) + tally_of_cards(public.bottom), wilds


def hidden_cards(positions: Ints) -> tuple[Ints, Ints]:
    """Rank by rank: the cards that the mover cannot place, and those of them that the first enemy holds."""
    rows, seats = np.arange(len(positions)), positions[:, TURN]
    known = np.where(seats == LANDLORD, 0, positions[:, BOTTOM])
    pool = positions[:, HAND : HAND + 3].sum(axis=1) - positions[rows, HAND + seats] - known
    held = positions[rows, HAND + (seats == LANDLORD)] - known
    pool, held = (at_face_value(cards, positions[:, WILD]) for cards in (pool, held))
    return pool[:, None] >> _SHIFTS & 15, held[:, None] >> _SHIFTS & 15


def imagine(history: PositionHistory, count: int, rng: np.random.Generator) -> Imagined:
    """The reader's guess, for the seat whose turn it is."""
    now, notes, rows = history.positions[-1:], evidence.new_notes(1), np.zeros(count, np.int64)
    evidence.note(notes, np.zeros_like(history.plays), history.positions, history.plays)
    shown, notes = evidence.histories(now, notes)
    gist = reader().run("history", shown)
    pool, held = hidden_cards(now)
    pools, drawn, ranks = pool @ (1 << _SHIFTS), np.zeros(count, np.int64), np.flatnonzero(pool)[::-1]
    luck = rng.gumbel(size=(len(ranks), count, 5))
    by_shuffle, by_reader = np.empty((2, *luck.shape), np.float32)  # the log-odds of each number of copies
    for step, rank in enumerate(ranks):
        shown, by_shuffle[step] = evidence.ranks(now, notes, pools, rows, drawn, rank)
        by_reader[step] = by_shuffle[step] + reader().run("rank", shown, gist[:, 2:])
        drawn += (by_reader[step] + luck[step]).argmax(axis=1) << 4 * rank
    copies = drawn[:, None] >> _SHIFTS & 15
    leanings = _log_chance(by_reader, copies.T[ranks]) - _log_chance(by_shuffle, copies.T[ranks])
    habits = np.zeros(3, np.float32)
    habits[evidence.OTHERS[now[0, TURN]]] = (1 + np.tanh(gist[0, :2] / 2)) / 2
    return Imagined(dealt_again(now[0], copies - held), leanings, habits)


def dealt_again(position: Ints, gained: Ints) -> Ints:
    """A copy for each row of what the first enemy gains from the third seat, rank by rank."""
    change = gained @ set_apart(1 << _SHIFTS, position[WILD])
    first, second = (seat for seat in range(3) if seat != position[TURN])
    deals = np.tile(position, (len(change), 1))
    deals[:, HAND + first] += change
    deals[:, HAND + second] -= change
    return deals


def _log_chance(log_odds: Floats, chosen: Ints) -> Floats:
    """Of all the choices that made each deal."""
    of_chosen = np.take_along_axis(log_odds, chosen[..., None], axis=2)
    return np.asarray(-np.log(np.exp(log_odds - of_chosen).sum(axis=2)).sum(axis=0), np.float32)
