"""What each game must supply to be shown. It is given views, and never a state."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, cast

from typing_extensions import TypeVar

from bot.content import Part
from bot.locales import N_, _
from bot.messages.images.table import Setting
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.seat_names import SeatNames
from bot.tables.table import DecisionId
from engine.cards import Cards
from engine.game import AnyAction, AnyGame, AnyPublicView, AnySeatView, RuleValue
from engine.refusal import Refusal

Blocks: TypeAlias = Sequence[Part | str | None]

LAYOUT = "layout"  # a draft that begins so says how to show the hand, and outlasts moves and hands

# A game's own code names its own types. Without them, these are what shared code holds.
Public = TypeVar("Public", contravariant=True, default=AnyPublicView)
Own = TypeVar("Own", contravariant=True, default=AnySeatView)
Action = TypeVar("Action", contravariant=True, default=AnyAction)


class Controls(NamedTuple):
    """Makes the ids of a panel's controls, each good for one decision."""

    game: AnyGame
    table_id: int
    decision: DecisionId
    verbs: tuple[str, str] = "act", "draft"  # others, for play away from a table
    layout: str = ""  # the player's latest draft that began with `LAYOUT`

    def move(self, action: object) -> str:
        return self._id(self.verbs[0], self.game.write_action(AnyAction(action)))

    def draft(self, words: str) -> str:
        """Plays nothing: the panel is drawn again with these words, and any chosen values, as its draft."""
        return self._id(self.verbs[1], words)

    def _id(self, verb: str, words: str) -> str:
        hand_id, number = self.decision
        return f"{verb}:{self.table_id}:{hand_id}:{number}:{words}"


class PanelSections(NamedTuple):
    """A game's part of a panel."""

    table: Blocks  # what the others are doing
    hand: Blocks
    choices: Blocks = ()  # rows of controls
    tools: Sequence[Part] = ()  # buttons that share the last row with the table's own
    prompt: str = ""  # what to do, or what the picked cards make


class RuleWords(NamedTuple):
    """A house rule as people read it. Its texts are untranslated."""

    name: str
    offered: Mapping[RuleValue, str]  # the values that menus offer
    other: str = "{value}"  # for the rest of a range


TEAMS = ("🔴", N_("Red team")), ("🔵", N_("Blue team"))  # the mark and name of each of a game's `teams`


class ModeWords(NamedTuple):
    """Untranslated."""

    name: str
    about: str  # one line under it in a menu, of at most 100 characters


class Lesson(NamedTuple):
    """A page of `/help`."""

    title: str  # untranslated
    words: Callable[[CardFaces], str]
    picture: Sequence[Cards] = ()  # rows of cards
    caption: str = ""  # untranslated


class Coach(Protocol[Own, Action]):
    """Behind Review my hand."""

    def review(self, turns: Sequence[tuple[Own, Action | None]], end: Own) -> Any:
        """What the other methods are given. An action is None if it was made for the player. Slow."""

    def sections(self, seats: SeatNames, found: Any) -> Sequence[str]:
        """The verdict, and then each thing that there is to say."""

    def draw(self, found: Any) -> bytes | None:
        """The chance to win through the hand, as a picture. Slow."""

    def describe(self, found: Any) -> str:
        """That picture, for someone who cannot see it."""


class Proof(Protocol[Public]):
    """How the decks were dealt, for a game that reveals its seed."""

    def deals(self, public: Public) -> int:
        """How many of its decks a finished hand used."""

    def piles(self, deck: Cards) -> Mapping[str, Cards]:
        """Who got what, under ASCII names that are never translated."""


class HistoryUi(Protocol[Public, Own, Action]):
    """How a hand is told afterwards."""

    roles: Mapping[str, str]  # untranslated; empty if all seats are alike

    @property
    def coach(self) -> Coach[Own, Action] | None: ...

    @property
    def proof(self) -> Proof[Public] | None: ...

    def narrate(self, seats: SeatNames, before: Public, after: Public, seat: int, action: Action) -> str:
        """One move, between two public views."""

    def position(self, seats: SeatNames, public: Public, visible: Sequence[Own]) -> Blocks:
        """A moment before the end, with the cards of the seat views that the reader may see."""

    def feats(self, stats: Mapping[str, int]) -> str:
        """For a profile."""


class UsualUi(Protocol):
    """What only some games show. Each inherits this, and overrides what it needs."""

    modes: Mapping[str, ModeWords] = {}

    def afterwards(self, view: Any, controls: Controls) -> Sequence[Part]:
        """Buttons for the moves that a seat may make in a finished hand."""
        return ()

    def match_progress(self, view: Any) -> str:
        """For a game that ends its own matches: which hand this public view is of, in a few plain words."""
        return ""

    def match_standing(self, seats: SeatNames, view: Any) -> str:
        """For the same: how the sides stand, on one short line. The table names the winners."""
        return ""


class GameUi(UsualUi, Protocol[Public, Own, Action]):
    game: AnyGame
    title: str  # untranslated, like the rules
    levels: Mapping[RuleValue, str]
    emoji: str
    cards_dealt: int
    rules: Mapping[str, RuleWords]
    lessons: Sequence[Lesson]
    titles: Sequence[str]  # that a rating earns, from the lowest; untranslated

    @property
    def history(self) -> HistoryUi[Public, Own, Action]: ...

    def draw(self, setting: Setting, view: Public) -> bytes:
        """The table as a picture. Slow, and thread-safe."""

    def describe(self, names: Sequence[str], view: Public) -> str:
        """That picture, for someone who cannot see it."""

    def summary(self, seats: SeatNames, view: Public) -> str:
        """The line or two that go beside that picture."""

    def table(self, seats: SeatNames, view: Public) -> Blocks:
        """The table as text."""

    def panel(self, seats: SeatNames, view: Own, controls: Controls, draft: str) -> PanelSections:
        """`draft` came from a control, so it may be anything at all."""

    def result(self, seats: SeatNames, view: Public) -> Blocks: ...

    def private_result(self, seats: SeatNames, view: Own) -> Blocks:
        """What one seat may see of a finished hand beyond the result."""

    def callout(self, seats: SeatNames, view: Public) -> str:
        """Plain words for the last move, if it deserves a shout."""

    def refusal(self, seats: SeatNames, refusal: Refusal) -> str | None:
        """Words for a refusal that is this game's own."""


GameUis: TypeAlias = Mapping[str, GameUi]  # by the game's name


def game_title(ui: GameUi) -> str:
    return f"{ui.emoji} {_(ui.title)}"


def any_ui(ui: GameUi[Public, Own, Action]) -> GameUi:
    return cast(GameUi, ui)
