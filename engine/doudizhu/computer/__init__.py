"""The computer players, by level."""

from random import Random

from engine.doudizhu.actions import Action
from engine.doudizhu.computer import easy
from engine.doudizhu.view import SeatView
from engine.game import Level

LEVELS: tuple[Level, ...] = (Level("easy", practice=True),)
DEFAULT_LEVEL = "easy"
PEEKING: frozenset[str] = frozenset()


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0, goal: str = "points") -> Action:
    return easy.choose(view, rng)


def warm_up() -> None:
    """`easy` has nothing to load."""
