"""What is different at one of an event's tables."""

from collections.abc import Sequence

from bot.content import Content, Part
from bot.locales import N_, _, listed
from bot.messages.game_ui import Blocks
from bot.messages.kit.components import Style, button, card, control_id, row
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.names import escape, safe_name
from bot.messages.table import quick_chat, result
from bot.messages.table.drawing import (
    Drawing,
    closing_words,
    how_to_play,
    leave,
    my_hand,
    round_and_hand,
    waiting_for,
)
from bot.tables.people import Person
from bot.tables.snapshot import Reader, Snapshot
from bot.tables.table import Arrangement, Stage

_HIDDEN = N_("Duplicate: other tables play these cards too, so only the players' own panels show them.")
_COMPARED = N_("Duplicate: your event points depend on how the others did with your cards.")


def without_a_hand(drawing: Drawing, plan: Arrangement) -> Blocks:
    """Its public message before the first deal, and throughout if the deals are other tables' too."""
    table = drawing.table
    seated = (
        f"{'✅' if seat.ready else '👤'} **{name}**" if seat.person else dots(name, _("computer"))
        for name, seat in zip(drawing.names, table.seats, strict=True)
    )
    shown = [drawing.heading(), lines(*seated, small(_(_HIDDEN) if plan.shared_deals else ""))]
    return (
        [*shown, row(my_hand(table))] if table.stage is Stage.PLAYING else [*shown, *what_next(table, plan)]
    )


def what_next(table: Snapshot, plan: Arrangement) -> Blocks:
    return [lines(quick_chat.said(table), _status(table, plan)), row(_ready(table), my_hand(table))]


def last_words(drawing: Drawing) -> Blocks:
    return [lines(drawing.heading(), closing_words(drawing.table), _way_back(drawing.table))]


def summons(table: Snapshot, plan: Arrangement, people: Sequence[Person]) -> Content:
    """It pings whatever their preferences: they asked for it by signing up."""
    busy = [person for person in people if person in plan.expected]
    free = [person for person in people if person not in busy]
    names = {"number": table.number, "event": escape(table.title)}
    words = lines(
        _("{mention}, you are at table {number} of **{event}**. Press **Ready**.", mention=_at(free), **names)
        if free
        else "",
        _(
            "{mention}, table {number} of **{event}** seats you when your hand at another table ends.",
            mention=_at(busy),
            **names,
        )
        if busy
        else "",
        small(round_and_hand(table)),
    )
    return card(words, row(_ready(table)))._replace(pings=[person.user_id for person in people])


def in_the_panel(drawing: Drawing, plan: Arrangement, reader: Reader, notice: str) -> Blocks:
    """Where they stand for the next deal."""
    table, seat = drawing.table, reader.seat
    played = table.hand if reader.place is not None else None
    review = result.review(drawing, played) if played and not plan.shared_deals else None
    compared = small(_(_COMPARED) if played and plan.shared_deals else "")
    if seat is None or seat.gone:
        unseated = _(
            "You are no longer at this table. **My table**, under the standings, has your next seat."
        )
        return [lines(notice, compared, closing_words(table) or unseated, _way_back(table)), row(review)]
    about = "" if played else _("You have a seat. Your cards will appear here, and only you will see them.")
    more = button(_("More"), control_id("more", table.id))
    return [
        lines(notice, compared, about, quick_chat.said(table), _status(table, plan)),
        row(
            None if seat.ready else _ready(table),
            review if played else how_to_play(table),
            leave(table),
            more,
        ),
    ]


def _status(table: Snapshot, plan: Arrangement) -> str:
    if plan.paused:
        return "⏸️ " + _("The event is paused. No hand is dealt until it goes on.")
    if plan.deal > plan.deals:
        return ""
    awaited = [safe_name(person.name) for person in table.not_ready]
    upcoming = _("Next is hand {number} of {hands}.", number=plan.deal, hands=plan.deals)
    elsewhere = listed(safe_name(person.name) for person in plan.expected)
    return lines(
        waiting_for(awaited, table) if awaited else "",
        small(upcoming),
        small(_("It is dealt when all are ready, or when the time is up.") if table.deadline else ""),
        small(elsewhere and _("Still at another table: {names}", names=elsewhere)),
    )


def _way_back(table: Snapshot) -> str:
    return small(
        _("The standings are in {channel}.", channel=f"<#{table.venue.parent_id or table.venue.channel_id}>")
    )


def _ready(table: Snapshot) -> Part:
    return button(_("Ready"), control_id("ready", table.id), Style.GREEN)


def _at(people: Sequence[Person]) -> str:
    return " ".join(f"<@{person.user_id}>" for person in people)
