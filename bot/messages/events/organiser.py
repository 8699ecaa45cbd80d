"""What an organiser sees: how each table is getting on, and the controls."""

from collections.abc import Sequence

from bot.content import Content
from bot.locales import _, listed
from bot.messages.admin.paging import confirm, on_top
from bot.messages.events.event import progress, title
from bot.messages.events.standings import more
from bot.messages.kit.components import Style, button, card, control_id, row
from bot.messages.kit.markdown import dots, lines, moment, small
from bot.messages.kit.names import safe_name
from bot.services.events.event import Night, Phase
from bot.tables.people import people_in
from bot.tables.snapshot import Snapshot
from bot.tables.table import Stage

MOST_TABLES = 10


def controls(night: Night, tables: Sequence[Snapshot], notice: str = "") -> Content:
    event = night.event
    if event.over:
        return card(*on_top(notice), lines(title(event), _("That event is over.")))
    cancel = button(_("Cancel event"), control_id("event-ask-cancel", night.id), Style.RED)
    if event.phase is Phase.SIGN_UP:
        start = button(_("Start"), control_id("event-start", night.id), Style.GREEN)
        return card(*on_top(notice), lines(title(event), progress(event)), row(start, cancel))
    slowest_first = sorted(
        tables, key=lambda table: (table.arrangement and table.arrangement.deal, table.since)
    )
    playing = _("Tables still playing: {count} of {tables}", count=len(tables), tables=len(event.groups))
    return card(
        *on_top(notice),
        lines(title(event), progress(event), playing),
        lines(*map(_how_it_goes, slowest_first[:MOST_TABLES]), more(len(tables) - MOST_TABLES)),
        small(_("/event swap changes two players' seats, and /event adjust changes points.")),
        row(
            button(_("Resume"), control_id("event-resume", night.id), Style.GREEN)
            if event.paused_at
            else button(_("Pause"), control_id("event-pause", night.id), Style.BLUE),
            button(_("Refresh"), control_id("event-organise", night.id)),
        ),
        row(button(_("End early"), control_id("event-ask-end", night.id)), cancel),
    )


def end_question(event_id: int) -> Content:
    effect = _("Hands in play are finished and no more are dealt. Then the leader wins.")
    return card(
        lines(f"### {_('End this event early?')}", effect),
        confirm(_("End early"), control_id("event-end", event_id), control_id("event-organise", event_id)),
    )


def cancel_question(event_id: int) -> Content:
    effect = _("Its tables close at once. There is no winner, no prize and no league points.")
    back = button(_("Back"), control_id("event-organise", event_id))
    return card(
        lines(f"### {_('Cancel this event?')}", effect),
        row(back, button(_("Cancel event"), control_id("event-cancel", event_id), Style.RED)),
    )


def _how_it_goes(table: Snapshot) -> str:
    assert table.arrangement
    in_play = table.stage is Stage.PLAYING
    awaited = people_in([table.seats[seat] for seat in table.waiting]) if in_play else table.not_ready
    names = listed(safe_name(person.name) for person in awaited)
    return dots(
        "**" + _("Table {number}", number=table.number) + "**",
        _("Hand {number} of {hands}", number=table.arrangement.deal, hands=table.arrangement.deals),
        f"⏳ {names} ({moment(table.since)})" if names else "",
    )
