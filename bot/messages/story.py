"""What each game must supply for its hands to be told afterwards. Like a layout, it is given only views."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from bot.messages.layout import Blocks, Scene
from engine.cards import Cards


class Coach(Protocol):
    """Behind Review my hand."""

    def mistakes(self, decisions: Sequence[tuple[Any, Any]]) -> Sequence[Any]:
        """The costliest of one seat's views and actions. Slow."""

    def advice(self, scene: Scene, mistake: Any) -> str: ...


class Proof(Protocol):
    """How the decks were dealt, for a game that reveals its seed."""

    def deals(self, public: Any) -> int:
        """How many of its decks a finished hand used."""

    def piles(self, deck: Cards) -> Mapping[str, Cards]:
        """Who got what, under ASCII names that are never translated."""


class Story(Protocol):
    roles: Mapping[str, str]  # untranslated; empty if all seats are alike
    coach: Coach | None
    proof: Proof | None

    def narrate(self, scene: Scene, before: Any, after: Any, seat: int, action: Any) -> str:
        """One move, between two public views."""

    def position(self, scene: Scene, public: Any, visible: Sequence[Any]) -> Blocks:
        """A moment before the end, with the cards of the seat views that the reader may see."""

    def feats(self, bombs: int, springs: int) -> str:
        """For a profile."""
