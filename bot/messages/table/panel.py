"""A player's private panel. It stands alone, so that nobody has to scroll back to the table."""

from typing import NamedTuple

from bot.content import Content, Part
from bot.locales import N_, _
from bot.messages.game_ui import Blocks, Controls
from bot.messages.kit.components import Style, button, card, control_id, divider, row
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.table import arranged, match, next_deal, quick_chat, result, teams
from bot.messages.table.drawing import (
    Drawing,
    closing_words,
    deal,
    deal_label,
    how_to_play,
    join,
    leave,
    round_and_hand,
    table_number,
    time_left,
)
from bot.messages.table.rule_menus import MORE_RULES_DRAFT, RULES_DRAFT, rule_menus
from bot.tables.people import Cause, Presence, Seat
from bot.tables.snapshot import HandSnapshot, Reader, Snapshot
from bot.tables.table import News, Stage
from engine.game import AnySeatView
from storage.hands import Actor

_CAUSES = {
    Cause.TIME_OUTS: N_("Your time ran out twice, so autopilot is playing for you. Any move ends that."),
    Cause.IDLE: N_("The table was idle or out of reach, so you count as away. Any move brings you back."),
    Cause.NOT_READY: N_("You are sitting out, because you were not ready when the others were."),
    Cause.HANDS_MISSED: N_("You are sitting out, because your time ran out in two hands in a row."),
    Cause.FEW_CHIPS: N_("You are sitting out, because you had too few chips for this stake."),
}
_PRESENCES = {
    Presence.AUTOPILOT: N_("Autopilot is playing for you."),
    Presence.LEFT: N_("You are away. Your seat is freed when this hand has been settled."),
    Presence.REMOVED: N_("A moderator removed you from this table."),
}


class Extras(NamedTuple):
    """What the player's last click added to the panel."""

    draft: str = ""
    notice: str = ""
    outside_thread: bool = False  # whether it is shown in the channel that the table's thread hangs from
    layout: str = ""


def panel(drawing: Drawing, reader: Reader, extras: Extras) -> Content:
    table = drawing.table
    way = _way_to_thread(table) if extras.outside_thread and reader.seat else ""
    return drawing.card(way, *_blocks(drawing, reader, extras))


def _way_to_thread(table: Snapshot) -> str:
    return _(
        "🧵 {table} is in {thread}. Press **My hand** there to take your cards along.",
        table=table_number(table),
        thread=f"<#{table.venue.channel_id}>",
    )


def _blocks(drawing: Drawing, reader: Reader, extras: Extras) -> Blocks:
    table, notice = drawing.table, extras.notice and f"⚠️ {extras.notice}"
    if extras.draft in (RULES_DRAFT, MORE_RULES_DRAFT) and reader.may_choose:
        return rule_menus(drawing, reader, extras.draft, notice)
    if not table.hand or reader.place is None or reader.view is None:
        return _next(drawing, reader, notice)
    if table.stage is Stage.PLAYING:
        return _in_play(drawing, table.hand, reader, reader.place, reader.view, extras, notice)
    controls = Controls(drawing.ui.game, table.id, reader.decision)
    return [
        *drawing.ui.result(drawing.seats, table.hand.public),
        *drawing.ui.private_result(drawing.seats, reader.view),
        row(*drawing.ui.afterwards(reader.view, controls)) if reader.seat else None,
        divider(),
        lines(f"### {result.verdict(table.hand, reader.place)}", result.scores(drawing, table.hand)),
        match.standing(drawing),
        *_next(drawing, reader, lines(_made_for_them(table.hand.seats[reader.place], reader), notice)),
    ]


def leave_question(drawing: Drawing, hand_id: int) -> Content:
    table = drawing.table
    if drawing.ui.game.autopilot:
        effect = _("Autopilot will finish it for you, and you still win or pay.")
    else:
        effect = _("Your hand will be folded, and what you have paid stays in the pot.")
    practice = (
        _("It is practice, so no chips move.")
        if table.hand and table.hand.practice and not table.arrangement
        else ""
    )
    return card(
        lines(f"### {_('Leave during this hand?')}", effect, practice),
        row(
            button(_("Stay"), control_id("stay", table.id), Style.BLUE),
            button(_("Leave now"), control_id("leave", table.id, hand_id), Style.RED),
        ),
    )


def _in_play(
    drawing: Drawing,
    hand: HandSnapshot,
    reader: Reader,
    place: int,
    view: AnySeatView,
    extras: Extras,
    notice: str,
) -> Blocks:
    table, ui, seat = drawing.table, drawing.ui, hand.seats[place]
    if table.dealing:
        return [lines(f"### {_('Dealing…')}", f"### {drawing.faces.backs(ui.cards_dealt)}")]
    controls = Controls(ui.game, table.id, reader.decision, layout=extras.layout)
    sections = ui.panel(drawing.seats, view, controls, extras.draft)
    if seat.presence is not Presence.HERE:
        status = "🛫 " + _(_CAUSES[seat.cause] if seat.cause else _PRESENCES[seat.presence])
    elif place in table.waiting:
        status = lines(dots(f"👉 **{_('Your turn')}**", time_left(table)), sections.prompt)
    else:
        status = lines(drawing.turn_line(), sections.prompt)
    words = lines(
        small(match.progress(drawing) or round_and_hand(table)),
        quick_chat.said(table),
        _made_for_them(seat, reader),
        status,
        notice,
    )
    if seat.presence is Presence.REMOVED:
        return [*sections.table, divider(), *sections.hand, words]
    autopilot = _autopilot(table, hand, seat) if ui.game.autopilot else None
    return [
        *sections.table,
        divider(),
        *sections.hand,
        words,
        *sections.choices,
        row(*sections.tools, autopilot, _more(table)),
    ]


def _made_for_them(seat: Seat, reader: Reader) -> str:
    """Of their last move, if they were there and did not make it."""
    if seat.presence is not Presence.HERE:
        return ""
    if reader.last_move_by is Actor.CLOCK:
        return small("⏰ " + _("Your time ran out, so the clock moved for you."))
    return small(_("You had no answer, so you passed.")) if reader.last_move_by is Actor.FORCED else ""


def _next(drawing: Drawing, reader: Reader, notice: str) -> Blocks:
    """Where they stand for the next deal."""
    if drawing.table.arrangement:
        return arranged.in_the_panel(drawing, drawing.table.arrangement, reader, notice)
    table, seat = drawing.table, reader.seat
    played = table.hand if reader.place is not None else None
    review = played and result.review(drawing, played)
    if seat is None:
        gone = _(_PRESENCES[Presence.REMOVED]) if reader.removed else closing_words(table)
        return [lines(notice, gone or _("You are no longer at this table.")), row(review)]
    in_play = table.stage is Stage.PLAYING
    to_agree = table.news or not (played or seat.ready)
    words = lines(
        notice,
        quick_chat.said(table) if played else "",
        _standing(table, reader, seat),
        teams.line_up(drawing) if table.news is News.NEW_TEAMS or not played else "",
        "" if in_play else lines(next_deal.status(drawing), next_deal.terms(drawing) if to_agree else ""),
    )
    go_on = (None if seat.ready else join(table)) if in_play else deal(table)
    controls = Controls(drawing.ui.game, table.id, reader.decision)
    rules = button(_("House rules"), controls.draft(RULES_DRAFT)) if reader.may_choose else None
    if played:
        return [words, row(go_on, review, leave(table), _more(table), rules)]
    return [words, row(go_on, rules or leave(table), how_to_play(table), _more(table))]


def _standing(table: Snapshot, reader: Reader, seat: Seat) -> str:
    if reader.benched and seat.cause:
        return _(_CAUSES[seat.cause])
    if reader.benched and seat.must_agree:
        return _(
            "You are booked at {table}. When this hand is over, you will be asked to agree to its terms.",
            table=table_number(table),
        )
    if reader.benched:
        return _("You are booked for the next hand. Your cards will appear here.")
    if seat.balance < table.chips_needed:
        return _(
            "The next hand needs {needed:,} chips, so it will not wait for you.", needed=table.chips_needed
        )
    if not (seat.ready or (table.hand and reader.place is not None)):
        return _(
            "You have a seat at {table}. Press **{button}** to play on these terms.",
            table=table_number(table),
            button=deal_label(table),
        )
    if table.stage is Stage.LOBBY:
        return _("You have a seat. Your cards will appear here, and only you will see them.")
    return _("You have a seat for the next hand.") if reader.place is None else ""


def _autopilot(table: Snapshot, hand: HandSnapshot, seat: Seat) -> Part:
    if seat.presence is Presence.HERE:
        return button(_("Autopilot"), control_id("autopilot", table.id, hand.id, 1))
    return button(_("Autopilot off"), control_id("autopilot", table.id, hand.id, 0), Style.BLUE)


def _more(table: Snapshot) -> Part:
    return button(_("More"), control_id("more", table.id))
