"""Looking ahead: imagine the hidden hands, try each move on the same deals, play on, and ask the critic."""

import numpy as np

from engine.guandan.cards import without
from engine.guandan.computer.encoding import position_of
from engine.guandan.computer.kernels import features
from engine.guandan.computer.kernels.candidates import after, shortlists
from engine.guandan.computer.kernels.position import RESULT, TABLE, hold, planned
from engine.guandan.computer.kernels.shuffling import LEANINGS, shuffles
from engine.guandan.computer.network import AIM, Networks, side_of
from engine.guandan.tactics.codes import CARD_CODES
from engine.guandan.view import SeatView
from engine.learned.jit import Floats, Ints
from engine.learned.race import race

CONTENDERS = 4
MARGIN = 4.0  # a move this far below the policy's favourite, in log-odds, is not tried
PRIOR = 0.006  # what a unit of the policy's log-odds is worth against the search's values
DEALS_A_ROUND = 32
_ROLLOUT_SHORTLIST = 8


def ranked(networks: Networks, position: Ints) -> tuple[Ints, Floats]:
    """The moves worth a thought, the policy's favourite first, and how far each trails it in log-odds."""
    rows, moves = shortlists(position[None])
    situations, described = features.seen(position[None], rows, moves)
    scores = networks.scores(situations, rows, described)
    order = np.argsort(-scores, kind="stable")
    return moves[order], scores.max() - scores[order]


def best_move(networks: Networks, view: SeatView, rng: np.random.Generator, rounds: int, depth: int) -> Ints:
    """`depth` is how many more choices the policy makes, around the table, before the critic is asked."""
    position = position_of(view)
    moves, behind = ranked(networks, position)
    count = min(CONTENDERS, int(np.count_nonzero(behind < MARGIN)))
    if count == 1 or not rounds:
        return np.array(moves[0])

    def worth(deals: Ints, moves: Ints) -> Floats:
        return values_after(networks, deals, moves, depth) @ AIM

    deals = np.split(likely_deals(networks, view, position, rounds * DEALS_A_ROUND, rng), rounds)
    return race(moves[:count], PRIOR * behind[:count], deals, worth)


def values_after(networks: Networks, deals: Ints, moves: Ints, depth: int) -> Floats:
    """The critic's two values for the mover's team, by move and by deal."""
    positions = after(np.tile(deals, (len(moves), 1, 1)), np.repeat(moves, len(deals), axis=0))
    for _ in range(depth):
        live = positions[:, TABLE, RESULT] == 0
        if not live.any():
            break
        positions[live] = after(positions[live], networks.best_moves(positions[live], _ROLLOUT_SHORTLIST))
    return networks.values(positions).reshape(len(moves), len(deals), -1) * np.float32(side_of(deals)[0])


def likely_deals(
    networks: Networks, view: SeatView, position: Ints, count: int, rng: np.random.Generator
) -> Ints:
    """Positions that fit all that the seat has seen, with the cards of the tribute where they must be."""
    public, others = view.public, [(view.seat + step) % 4 for step in (1, 2, 3)]
    known = [(others.index(seat), card) for seat, card in _known_cards(view)]
    loose = without(view.unseen, (card for _, card in known))
    room = [public.counts[seat] - sum(at == place for at, _ in known) for place, seat in enumerate(others)]
    holders = np.array([*np.repeat(range(3), room), *(place for place, _ in known)])
    cards = np.array([CARD_CODES[public.level][card] for card in (*loose, *(card for _, card in known))])
    rng.shuffle(cards[: len(loose)])
    situation, _ = features.seen(position[None], np.empty(0, np.int64), np.empty((0, 0), np.int64))
    leanings = networks.run("reader", situation).reshape(LEANINGS)
    orders = shuffles(cards, holders, len(loose), leanings, count, rng)
    deals = np.tile(position, (count, 1, 1))
    for place, seat in enumerate(others):
        hold(deals[:, seat], orders[:, holders == place])
    return planned(deals)


def _known_cards(view: SeatView) -> list[tuple[int, int]]:
    """Each card that another seat was given, and has neither given on nor played the like of."""
    public = view.public
    gone = [(gift.giver, gift.card) for gift in public.returns]
    gone += [(seat, card) for seat, play in public.history if play for card in play.cards]
    given = [(gift.taker, gift.card) for gift in (*public.tributes, *public.returns)]
    return [held for held in given if held[0] != view.seat and held not in gone]
