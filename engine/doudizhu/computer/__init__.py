"""The computer players, by level. NumPy and Numba are loaded only once a trained level is needed."""

from collections.abc import Sequence
from random import Random

from engine.computers import Level, by_name
from engine.doudizhu.actions import Action
from engine.doudizhu.computer import easy, loading
from engine.doudizhu.plays.catalogue import Play
from engine.doudizhu.view import OpenView, SeatView

LEVELS = by_name(
    Level("easy", 1420, practice=True),
    Level("normal", 1500),
    Level("hard", 1550),
    Level("master", 1600),
    Level("oracle", 1700, practice=True),
)
DEFAULT_LEVEL = "normal"
PEEKING = frozenset({"oracle"})
SOLVER_WORK = 25_000_000  # positions


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0, goal: str = "points") -> Action:
    """The same view, seed and effort give the same action. `goal` is "points" or "win"."""
    if level == "easy":
        return easy.choose(view, rng)
    networks = loading.networks(view.public.rules)
    from engine.doudizhu.computer import trained

    return trained.choose(networks, view, rng, level, effort, for_points=goal == "points")


def appraise(view: OpenView) -> tuple[float, float]:
    """The landlord's log-odds of winning at the first lead, and the worth of their first 17 cards."""
    networks = loading.networks(view.public.rules)
    from engine.doudizhu.computer.search import bidding

    return bidding.appraise(networks, view)


def solve(
    hands: Sequence[str], turn: int, over: Play | None, by: int, kickers: str
) -> list[Play | None] | None:
    """With open hands, the landlord's first: every move that wins, or None if that is too much work."""
    loading.networks()
    from engine.doudizhu.computer.search import endgames

    return endgames.winning_plays(endgames.open_position(hands, turn, over, by, kickers), SOLVER_WORK)


def warm_up() -> None:
    loading.networks()
