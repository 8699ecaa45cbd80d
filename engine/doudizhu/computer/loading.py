"""Nothing here is imported, compiled or read until a trained level is first needed."""

from functools import cache
from typing import TYPE_CHECKING

from engine.doudizhu.view import Rules
from engine.learned.loading import load_kernels

if TYPE_CHECKING:
    from engine.doudizhu.computer.model.network import Networks

_CLASSIC = Rules()


def networks(rules: Rules = _CLASSIC) -> "Networks":
    load_kernels(run_every_kernel)
    return _read("wild" if rules.wild_cards else "no_shuffle" if rules.no_shuffle else "classic")


@cache
def _read(mode: str) -> "Networks":
    from engine.doudizhu.computer.model.network import Networks, weights_of

    return Networks.read(weights_of(mode))


def run_every_kernel() -> None:
    import numpy as np

    from engine.doudizhu.computer.kernels import candidates, features, position
    from engine.doudizhu.computer.model.encoding import PositionHistory
    from engine.doudizhu.computer.search import best_lines, endgames, sample_deals

    deals = position.random_deals(1, np.random.default_rng(0))
    rows, plays = candidates.shortlists(deals)
    features.dealt_hands(deals[0, position.HAND : position.HAND + 3])
    features.situations(deals)
    features.moves(deals, rows, plays)
    features.open_positions(candidates.after(deals, plays[:1]))
    sample_deals.imagine(PositionHistory(deals, plays[:0]), 1, np.random.default_rng(0))
    position.replay(deals[0], plays[:1])
    endgames.winning_plays(endgames.open_position(["34", "5", "6"]), work=10)
    best_lines.Analyst().judge((["34", "5", "6"], 0, None, 0), work=10)
