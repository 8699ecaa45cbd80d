"""The computer players, by level."""

from random import Random

from engine.computers import Level, by_name
from engine.guandan.actions import Action
from engine.guandan.computer import easy
from engine.guandan.view import SeatView

LEVELS = by_name(Level("easy", 1420, practice=True))
DEFAULT_LEVEL = "easy"


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Action:
    """The same view, seed and effort give the same action."""
    return easy.choose(view)


def warm_up() -> None:
    """`easy` needs nothing."""
