"""Finding deals in which play matters: a careful player does clearly better there than a careless one."""

import numpy as np

from engine.doudizhu.challenge.line import FOR_THE_WIN, PLAYER, first_lead
from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import after, shortlists
from engine.doudizhu.computer.kernels.position import HAND, LANDLORD, RESULT, TURN
from engine.doudizhu.computer.model.encoding import at_first_lead
from engine.doudizhu.computer.model.network import Networks
from engine.doudizhu.view import SEATS, OpenView
from engine.learned.jit import Floats, Ints
from engine.learned.network import best_of_each

# The noise in a player's choices, in the policy's log-odds. With less, the deals kept are those on which
# the policy's own favourites happen to work, and a stronger player who departs from them scores less.
CAREFUL, CARELESS = 2.0, 6.0
OTHERS = 1.0  # in the other seats, so that no deal is kept for one slip of theirs on one line
ROUNDS = ((24, 2), (8, 6), (3, 10))  # how many deals are still in, and how often each player tries each
_STEADYING = 15.0  # added to a deal's spread, so that a few lucky tries do not decide
_SHORTLIST = 8


def most_telling(networks: Networks, deals: list[str], rng: np.random.Generator) -> str:
    """Of deals that have the same landlord."""
    states = [first_lead(deal) for deal in deals]
    seat = (PLAYER - (states[0].public.landlord or 0)) % len(SEATS)
    views = (OpenView(state.public, PLAYER, state.hands[PLAYER], state.hands) for state in states)
    positions = np.array([at_first_lead(view, for_points=False) for view in views])
    # The most open deals first: those that the critic cannot call.
    best = np.argsort(np.abs(networks.log_odds(positions)), kind="stable")
    results = np.empty((len(deals), 2, 0), np.float32)
    for kept, tries in ROUNDS:
        best, results = best[:kept], results[:kept]
        noise = np.tile(np.repeat([CAREFUL, CARELESS], tries), kept)
        more = _play_out(networks, np.repeat(positions[best], 2 * tries, axis=0), seat, noise, rng)
        results = np.concatenate([results, more.reshape(kept, 2, tries)], axis=2)
        careful, careless = results.mean(axis=2).T
        spread = np.sqrt(results.var(axis=2).sum(axis=1)) + _STEADYING
        order = np.argsort((careless - careful) / spread, kind="stable")
        best, results = best[order], results[order]
    return deals[int(best[0])]


def _play_out(
    networks: Networks, positions: Ints, seat: int, noise: Floats, rng: np.random.Generator
) -> Floats:
    """What each game scores for the seat, but for a constant."""
    while (live := positions[:, RESULT] == 0).any():
        going = positions[live]
        rows, plays = shortlists(going, _SHORTLIST)
        scores = networks.scores(features.situations(going), rows, features.moves(going, rows, plays))
        scores += np.where(going[:, TURN] == seat, noise[live], OTHERS)[rows] * rng.gumbel(size=len(rows))
        positions[live] = after(going, plays[best_of_each(rows, scores)])
    hands = positions[:, HAND : HAND + len(SEATS), None]
    counts = (hands >> np.arange(0, 60, 4) & 0xF).sum(axis=2)
    short = counts[:, LANDLORD] + counts[:, 1:].min(axis=1)  # one of the two is 0
    scored: Floats = positions[:, RESULT] * (FOR_THE_WIN / 2 + short) * (1 if seat == LANDLORD else -1)
    return scored
