"""What a table's messages are drawn from, and the lines and buttons that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.content import Content, Part, Upload
from bot.locales import N_, _, listed, ngettext
from bot.messages.game_ui import Blocks, GameUi, game_title
from bot.messages.images.table import FILE_NAME
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import Style, button, card, control_id, picture
from bot.messages.kit.markdown import dots, lines, moment, small
from bot.messages.kit.names import escape, numbered
from bot.messages.kit.seat_names import SeatNames, names_of
from bot.tables.snapshot import Snapshot
from bot.tables.table import Closure, Stage

_CLOSURES = {
    Closure.EMPTY: N_("Everyone has left, and the table is closed."),
    Closure.IDLE: N_("The table was left idle, and is closed."),
    Closure.NO_BIDS: N_("Nobody was there to bid, so the table closed without a score."),
    Closure.VOIDED: N_("A moderator closed this table. Any chips in play went back to their owners."),
    Closure.ROUND_OVER: N_("This table has finished its round."),
    Closure.CALLED_OFF: N_("The event was cancelled, and its tables are closed."),
    Closure.DAMAGED: N_("This table could not be restored. Any chips in play went back to their owners."),
}


@dataclass(frozen=True)
class Drawing:
    """Made afresh for each message, since its names are in the reader's language."""

    table: Snapshot
    ui: GameUi
    faces: CardFaces
    image: bytes | None = None  # of the hand on show

    @cached_property
    def seats(self) -> SeatNames:
        """Those of the hand on show, or else those at the table."""
        if not (hand := self.table.hand):
            return names_of(self.table.seats, self.faces)
        return names_of(hand.seats, self.faces)._replace(timed_out=hand.timed_out, practice=hand.practice)

    @property
    def names(self) -> Sequence[str]:
        """Beside a picture, a name has the number that its seat shows."""
        return numbered(self.seats.names) if self.image else self.seats.names

    def card(self, *blocks: Part | str | None) -> Content:
        content = card(*blocks, accent=self.table.accent)
        return content._replace(uploads=[Upload(FILE_NAME, self.image)]) if self.image else content

    def pictured(self) -> Blocks:
        """The picture with its line or two of text, if there is one."""
        if not (self.image and (hand := self.table.hand)):
            return []
        described = self.ui.describe(self.seats.labels, hand.public)
        return [picture(Upload(FILE_NAME, self.image), described), self.ui.summary(self.seats, hand.public)]

    def title(self) -> str:
        return dots(game_title(self.ui), table_number(self.table))

    def heading(self) -> str:
        """Above a result, "Practice" would be taken for a promise about the next hand too."""
        table = self.table
        if table.arrangement:
            return lines(f"### {self.title()}", small(dots(escape(table.title), round_and_hand(table))))
        practice = table.practice if table.stage is not Stage.CLOSED else bool(table.hand)
        practice &= not table.hand or table.hand.practice
        return lines(
            "### " + dots(self.title(), _("Practice") if practice else ""), small(escape(table.title))
        )

    def turn_line(self) -> str:
        return waiting_for([self.seats.names[seat] for seat in sorted(self.table.waiting)], self.table)


def table_number(table: Snapshot) -> str:
    return _("Table {number}", number=table.number)


def round_and_hand(table: Snapshot) -> str:
    if not (plan := table.arrangement):
        return ""
    in_play = table.stage is Stage.PLAYING
    return dots(
        _("Round {round} of {rounds}", round=plan.round, rounds=plan.rounds),
        _("Hand {number} of {hands}", number=plan.deal, hands=plan.deals) if in_play else "",
        "⏸️ " + _("Paused") if plan.paused else "",
    )


def waiting_for(names: Sequence[str], table: Snapshot) -> str:
    return dots("⏳ " + _("Waiting for **{name}**", name=listed(names)), time_left(table))


def time_left(table: Snapshot) -> str:
    return _("ends {time}", time=moment(table.deadline)) if table.deadline else ""


def closing_words(table: Snapshot) -> str:
    return _(_CLOSURES[table.closure]) if table.closure else ""


def chips(count: int) -> str:
    return ngettext("{count:,} chip", "{count:,} chips", count)


def my_hand(table: Snapshot | None = None) -> Part:
    """With no table, it is for whichever the presser sits at."""
    return button(_("My hand"), control_id("hand", table.id) if table else "own-hand", Style.BLUE, "🃏")


def join(table: Snapshot) -> Part | None:
    label = _("Join next hand") if table.stage is Stage.PLAYING else _("Join")
    label = _("Back to my seat") if table.match_goes_on and table.match and table.match.hands else label
    style = Style.GREY if table.stage is Stage.PLAYING else Style.BLUE
    return (
        button(label, control_id("join", table.id, table.terms), style)
        if table.has_room and not table.arrangement
        else None
    )


def quick_seat(game_name: str, label: str = "", emoji: str = "", mode: str = "") -> Part:
    control = control_id("quick", game_name, mode) if mode else control_id("quick", game_name)
    return button(label or _("Quick seat"), control, Style.GREEN, emoji)


def deal_label(table: Snapshot) -> str:
    if not table.hand:
        return _("Start")
    return _("Next hand") if table.match_goes_on else _("Play again")


def deal(table: Snapshot) -> Part:
    if table.hand:
        return button(
            deal_label(table), control_id("again", table.id, table.hand.id, table.terms), Style.GREEN
        )
    return button(deal_label(table), control_id("start", table.id, table.terms), Style.GREEN)


def leave(table: Snapshot) -> Part:
    return button(_("Leave"), control_id("leave", table.id))


def how_to_play(table: Snapshot) -> Part:
    return button(_("How to play"), control_id("learn", table.game_name))
