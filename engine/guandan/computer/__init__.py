"""The computer players, by level. NumPy and Numba are loaded only once a trained level is needed."""

from collections.abc import Sequence
from random import Random

from engine.cards import Cards
from engine.computers import Level, by_name
from engine.guandan.actions import Action, Give, Pass, forms_open_to
from engine.guandan.advice.hints import gifts
from engine.guandan.computer import easy, loading
from engine.guandan.plays import Play
from engine.guandan.view import SeatView

LEVELS = by_name(
    Level("easy", 1380, practice=True), Level("normal", 1500), Level("hard", 1600), Level("master", 1630)
)
DEFAULT_LEVEL = "normal"


def choose(view: SeatView, level: str, rng: Random, effort: float = 1.0) -> Action:
    """The same view, seed and effort give the same action."""
    if cards := gifts(view):
        return Give(cards[0])
    if view.public.to_beat and not forms_open_to(view):
        return Pass()
    if level == "easy":
        return easy.choose_play(view)
    networks = loading.networks()
    from engine.guandan.computer import trained

    return trained.choose(networks, view, level, rng, effort)


def evaluate(view: SeatView, also: Play | Pass) -> list[tuple[Play | Pass, float]]:
    """`also`, and then the policy's favourites, each with the team's chance to go out first after it.

    It judges by what the seat can see, and gives the same answer every time.
    """
    networks = loading.networks()
    from engine.guandan.computer import trained

    return trained.evaluate(networks, view, also)


def appraise(hands: Sequence[Cards], level: str, leader: int) -> float:
    """The log-odds that seat 0 or 2 goes out first, at the first lead."""
    networks = loading.networks()
    from engine.guandan.computer import trained

    return trained.appraise(networks, hands, level, leader)


def warm_up() -> None:
    loading.networks()
