"""Deals that fit what the player to move has seen, likelier ones more often."""

from functools import partial
from math import comb

import numpy as np

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.play_arrays import RANK_COUNT
from engine.doudizhu.computer.kernels.position import BOTTOM, CLUMPED, HAND, LANDLORD, TURN, WILD
from engine.doudizhu.computer.kernels.threats import clumped_ways
from engine.doudizhu.computer.kernels.wild_cards import at_face_value, set_apart
from engine.doudizhu.computer.model.encoding import wild_of
from engine.doudizhu.computer.model.network import Networks
from engine.doudizhu.plays.ranks import STRENGTH, SUITED_RANKS, ranks_of, tally_of_cards, without
from engine.doudizhu.view import SeatView
from engine.learned.jit import Floats, Ints

TRUST = 0.4  # in the reader, which has only ever watched its own kind play
STRAYS = 0.08  # the share of a clumped deck's cards that lie apart from their rank
# By whether the deck was clumped, the copies of a rank, and those that one of two hands takes.
WAYS = np.array(
    [
        [[ways(copies, taken) for taken in range(5)] for copies in range(5)]
        for ways in (comb, partial(clumped_ways, share=0.5))
    ],
    np.float32,
)

_SHIFTS = 4 * np.arange(RANK_COUNT)
_IN_PACKETS = np.r_[0:9, 18:26, 9:18, 26:34]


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


def likely_deals(networks: Networks, position: Ints, count: int, rng: np.random.Generator) -> Ints:
    """Copies of the position with the hidden cards dealt again."""
    (pool,), (held,) = hidden_cards(position[None])
    leanings = networks.run("reader", features.situations(position[None])).reshape(RANK_COUNT, 5)
    drawn = _draw(WAYS[position[CLUMPED], pool] * np.exp(TRUST * leanings), int(held.sum()), count, rng)
    return dealt_again(position, drawn - held)


def dealt_again(position: Ints, gained: Ints) -> Ints:
    """A copy for each row of what the first enemy gains from the third seat, rank by rank."""
    change = gained @ set_apart(1 << _SHIFTS, position[WILD])
    first, second = (seat for seat in range(3) if seat != position[TURN])
    deals = np.tile(position, (len(change), 1))
    deals[:, HAND + first] += change
    deals[:, HAND + second] -= change
    return deals


def _draw(weights: Floats, cards: int, count: int, rng: np.random.Generator) -> Ints:
    """Hands of exactly `cards` cards, each as likely as the product of its `weights[rank, copies]`."""
    # ways[n, total], for the lowest n ranks; the last four stay 0
    ways = np.zeros((RANK_COUNT + 1, cards + 5))
    ways[0, 0] = 1
    for rank, by_copies in enumerate(weights):
        ways[rank + 1, : cards + 1] = np.convolve(ways[rank], by_copies)[: cards + 1]
    odds = (weights[:, None] * ways[:-1, np.arange(cards + 1)[:, None] - np.arange(5)]).cumsum(axis=2)
    hands, needed = np.empty((count, RANK_COUNT), np.int64), np.full(count, cards)
    for rank, luck in zip(reversed(range(RANK_COUNT)), rng.random((RANK_COUNT, count, 1)), strict=True):
        own = odds[rank, needed]
        hands[:, rank] = taken = (own > luck * own[:, -1:]).argmax(axis=1)
        needed -= taken
    return hands
