"""A Guandan panel with no table behind it, and the hands that are hardest on it."""

from collections.abc import Iterator
from random import Random

from simcord.components import walk_components

from bot.content import Part
from bot.games.guandan import UI
from bot.games.guandan.panel import sections
from bot.messages.game_ui import Controls
from bot.messages.kit.card_text import EMOJI_NAMES, CardFaces
from bot.messages.kit.seat_names import seat_names
from bot.tables.table import DecisionId
from engine.cards import Cards
from engine.guandan.action_text import read_action
from engine.guandan.actions import Action
from engine.guandan.cards import DECK, HAND_SIZE, JOKERS, LEVELS, RANK_OF, WILD_CARD, in_hand_order, without
from engine.guandan.match import Standing
from engine.guandan.view import Phase, PublicView, SeatView

_FACES = CardFaces()
_FACES.use(dict.fromkeys(EMOJI_NAMES, 2**62))
NAMES = seat_names(["Mei", "Jun", "Lan", None], _FACES)
CONTROLS = Controls(UI.game, 2**63 - 1, DecisionId(10**9, 99))


class Panel:
    def __init__(self, view: SeatView, draft: str = "", layout: str = "") -> None:
        self.view, self._layout = view, layout
        self.sections = sections(NAMES, view, CONTROLS._replace(layout=layout), draft)
        self.parts = list(walk_components([row for row in self.sections.choices if isinstance(row, dict)]))
        self.menus = [part for part in self.parts if "options" in part]
        self.buttons = {
            part["label"]: part for part in self.parts if part.get("style") and not part.get("disabled")
        }

    @property
    def moves(self) -> list[Action]:
        """Those that one tap makes."""
        ids = (part.get("custom_id", "") for part in self.parts)
        return [read_action(control.split(":")[-1]) for control in ids if control.startswith("act:")]

    def use(self, control: Part, *values: str) -> "Panel":
        return Panel(self.view, " ".join([control["custom_id"].split(":")[-1], *values]), self._layout)

    def by_shape(self) -> Iterator["Panel"]:
        """Every panel that the menu of shapes leads to."""
        found = [self.use(menu, each["value"]) for menu in self.menus for each in menu["options"]]
        for panel in found:
            yield panel
            for label, button in panel.buttons.items():
                last_page = label.partition("· ")[2].partition("/")[::2]
                if label.endswith("+…") or last_page[0] != last_page[1]:
                    found.append(panel.use(button))


def leading_with(hand: Cards, level: str) -> SeatView:
    public = PublicView("one", 10, Standing(level * 2), level, Phase.PLAYING, frozenset({0}))
    return SeatView(public, 0, in_hand_order(hand, level))


def rich_hand(rng: Random) -> SeatView:
    """A lead with both wild cards, from a deck of few suits or few ranks: it has the most plays."""
    level, suits, ranks = rng.choice(LEVELS), rng.choice([2, 4, 4]), rng.choice([9, 11, 13])
    wilds, kept = (WILD_CARD[level],) * 2, LEVELS[rng.randrange(len(LEVELS) - ranks + 1) :][:ranks] + JOKERS
    deck = [card for card in without(DECK, wilds) if card >> 4 < suits and RANK_OF[card] in kept]
    return leading_with((*wilds, *rng.sample(deck, HAND_SIZE - 2)), level)
