"""The open tables. Nothing here is given a view, let alone a card."""

from collections.abc import Sequence

from bot.content import Content, Part
from bot.locales import N_, _, listed, ngettext
from bot.messages.admin.paging import beside, confirm, on_top, pager
from bot.messages.game_ui import GameUis, game_title
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import Style, button, card, control_id, row, rows
from bot.messages.kit.markdown import dots, lines, moment, small
from bot.messages.kit.names import safe_name
from bot.messages.kit.seat_names import names_of
from bot.messages.refusals import link_to
from bot.messages.table import house_rules
from bot.messages.table.drawing import Drawing, table_number
from bot.services.paging import Page
from bot.tables.people import Person, Presence, people_in, place_of
from bot.tables.snapshot import Snapshot
from bot.tables.table import Stage

OWN_HAND = N_("You are playing in this hand. Ask another moderator, or wait until it is over.")


def table_list(
    tables: Sequence[Snapshot], page: Page, games: GameUis, faces: CardFaces, notice: str
) -> Content:
    heading = ngettext("{count} open table", "{count} open tables", page.total)
    return card(
        *on_top(notice),
        f"### {heading}" if tables else _("No table is open in this server."),
        *(_listed(Drawing(table, games[table.game_name], faces)) for table in tables),
        *pager(page, "admin-tables"),
    )


def table_card(table: Snapshot, moderator_id: int, games: GameUis, faces: CardFaces, notice: str) -> Content:
    drawing, everyone = Drawing(table, games[table.game_name], faces), table.seats + table.bench
    named, may_act = names_of(everyone, faces), not plays_in(table, moderator_id)
    seats = [
        dots(f"👤 **{name}**", mark, _("not dealt in") if seat in table.bench else "")
        if seat.person
        else name
        for seat, name, mark in zip(everyone, named.names, named.marks, strict=True)
    ]
    removals = [
        button(
            _("Remove {name}", name=label), control_id("admin-ask-remove", table.id, seat.person.account_id)
        )
        for seat, label in zip(everyone, named.labels, strict=True)
        if may_act and seat.person and seat.presence is not Presence.REMOVED
    ]
    return card(
        *on_top(notice),
        lines(drawing.heading(), small(dots(_terms(drawing), _link(table))), *seats, _progress(drawing)),
        *rows(removals, each=2),
        small("" if may_act else _(OWN_HAND)),
        row(
            button(_void_label(table), control_id("admin-ask-void", table.id), Style.RED, enabled=may_act),
            button(_("Refresh"), control_id("admin-table", table.id)),
            button(_("All tables"), control_id("admin-tables", 0)),
        ),
    )


def void_question(table: Snapshot, games: GameUis, notice: str) -> Content:
    if hand_id := table.live_hand_id:
        question = _("Void hand #{number}?", number=hand_id)
        effect = _("Everyone keeps the chips that they had before it, no rating moves, and the table closes.")
    else:
        question = _("Close this table?")
        effect = _("Its seats are freed. Hands that are over keep their scores.")
    return card(
        *on_top(notice),
        lines(
            f"### {question}",
            dots(game_title(games[table.game_name]), table_number(table), _people(table)),
            effect,
        ),
        confirm(
            _void_label(table),
            control_id("admin-void", table.id, hand_id),
            control_id("admin-table", table.id),
        ),
    )


def remove_question(table: Snapshot, person: Person, games: GameUis, notice: str = "") -> Content:
    if not plays_in(table, person.user_id):
        effect = _("They can sit down again unless you ban them.")
    elif games[table.game_name].game.autopilot:
        effect = _("Autopilot finishes their hand, and they win or lose its chips as usual.")
    else:
        effect = _("Their hand is folded, and what they have paid stays in the pot.")
    return card(
        *on_top(notice),
        lines("### " + _("Remove {name} from the table?", name=safe_name(person.name)), effect),
        confirm(
            _("Remove"),
            control_id("admin-remove", table.id, person.account_id, table.live_hand_id),
            control_id("admin-table", table.id),
        ),
    )


def longest_wait_first(table: Snapshot) -> tuple[bool, float]:
    return not _awaited(table), table.since


def plays_in(table: Snapshot, user_id: int) -> bool:
    """Leaving does not end this: a seat is kept until its hand is over."""
    return table.stage is Stage.PLAYING and place_of(user_id, table.seats) is not None


def _awaited(table: Snapshot) -> list[int]:
    seats = table.seats
    return [n for n in sorted(table.waiting) if seats[n].person and seats[n].presence is Presence.HERE]


def _listed(drawing: Drawing) -> Part:
    table = drawing.table
    where = dots(f"**{drawing.title()}**", f"<#{table.venue.channel_id}>")
    return beside(
        lines(where, _people(table), small(_progress(drawing))),
        button(_("Manage"), control_id("admin-table", table.id), Style.BLUE),
    )


def _void_label(table: Snapshot) -> str:
    return _("Void hand") if table.stage is Stage.PLAYING else _("Close table")


def _people(table: Snapshot) -> str:
    return listed(safe_name(person.name) for person in people_in(table.seats + table.bench))


def _terms(drawing: Drawing) -> str:
    table = drawing.table
    hand = _("Hand #{number}", number=table.hand.id) if table.hand else ""
    shown = {name: table.choices[name] for name in ("stake", "turn_seconds")}
    return dots(hand, house_rules.in_words(drawing.ui, shown))


def _link(table: Snapshot) -> str:
    return f"[{_('Go to the table')}]({link_to(table.venue, table.message_id)})"


def _progress(drawing: Drawing) -> str:
    table = drawing.table
    if names := listed(drawing.seats.names[seat] for seat in _awaited(table)):
        return "⏳ " + _("The turn of **{name}** began {time}", name=names, time=moment(table.since))
    if table.stage is Stage.PLAYING:
        return _("A hand is being played")
    return _("Waiting to start") if table.stage is Stage.LOBBY else _("Between hands")
