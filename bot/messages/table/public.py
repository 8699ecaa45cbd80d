"""The table's public message: the lobby, the hand in play, and the result."""

from collections.abc import Sequence

from bot.content import Content
from bot.locales import N_, _, ngettext
from bot.messages.game_ui import Blocks
from bot.messages.kit.components import button, card, control_id, divider, row
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.table import arranged, house_rules, match, next_deal, quick_chat, result, teams
from bot.messages.table.drawing import (
    Drawing,
    chips,
    closing_words,
    deal,
    join,
    leave,
    my_hand,
    quick_seat,
    table_number,
    time_left,
)
from bot.tables.people import Person, people_in
from bot.tables.rules import MATCH_HANDS, MODE, mode_of
from bot.tables.schedule import DEALING_FRAMES
from bot.tables.snapshot import HandSnapshot, Snapshot
from bot.tables.table import Stage

_MATCH_TERMS = N_(
    "In a match the seats are fixed. If you miss a hand, a computer plays it: "
    "its score counts for your place, but never your chips."
)


def table_message(drawing: Drawing) -> Content:
    table, plan = drawing.table, drawing.table.arrangement
    if plan and table.stage is Stage.CLOSED:
        return drawing.card(*arranged.last_words(drawing))
    if plan and not table.hand:
        return drawing.card(*arranged.without_a_hand(drawing, plan))
    if table.stage is Stage.LOBBY:
        return drawing.card(*_lobby(drawing))
    if table.stage is Stage.CLOSED or table.hand is None:
        return drawing.card(*last_words(drawing))
    if table.stage is Stage.PLAYING:
        return drawing.card(*_in_play(drawing, table.hand))
    what_next = arranged.what_next(table, plan) if plan else _what_next(drawing, table.hand)
    return drawing.card(*_result(drawing, table.hand), *what_next)


def last_words(drawing: Drawing) -> Blocks:
    """All that a table leaves in its channel, however many hands it played."""
    table, hand = drawing.table, drawing.table.hand
    counted = table.match if table.match and table.match.hands else None  # which has totals of its own
    played = counted.played if counted else table.hands_played
    return [
        lines(
            drawing.heading(),
            match.standing(drawing),
            _totals(drawing, hand) if hand and not counted else "",
            small(closing_words(table)),
            small(_("Every hand is in /history.") if played > bool(hand) else ""),
        ),
        row(
            quick_seat(table.game_name, mode=mode_of(drawing.ui.game, table.choices)),
            hand and result.review(drawing, hand),
            hand and next_deal.proof_button(table),
        ),
    ]


def reminder(table: Snapshot, people: Sequence[Person]) -> Content:
    if table.arrangement and table.stage is not Stage.PLAYING:
        return arranged.summons(table, table.arrangement, people)
    mentions, press = _mentions(people), None
    if table.stage is Stage.PLAYING:
        words = _("{mention}, it's your turn", mention=mentions)
    elif table.deadline:
        words, press = (
            _("{mention}, the next hand is about to be dealt. Press now, or sit it out", mention=mentions),
            deal(table),
        )
    else:
        words = dots(mentions, _("That hand is over."))
    return _pinging(
        people, card(dots(words, table_number(table), time_left(table)), row(press, my_hand(table)))
    )


def restart_notice(people: Sequence[Person]) -> Content:
    words = _("{mention}: I had to restart. Press **My hand** to play on.", mention=_mentions(people))
    return _pinging(people, card(words, row(my_hand())))


def _mentions(people: Sequence[Person]) -> str:
    return " ".join(f"<@{person.user_id}>" for person in people)


def _pinging(people: Sequence[Person], content: Content) -> Content:
    return content._replace(pings=[person.user_id for person in people if person.preferences.turn_mentions])


def _lobby(drawing: Drawing) -> Blocks:
    table, ui = drawing.table, drawing.ui
    people = len(people_in(table.seats))
    free = max(ui.game.seats) - len(table.seats)
    short = (people if ui.game.teams else len(table.seats)) < min(ui.game.seats)
    removable = not ui.game.teams and people < len(table.seats)
    host_is_alone = people + len(table.bench) == 1
    return [
        lines(drawing.heading(), next_deal.terms(drawing)),
        house_rules.mode_menu(control_id("rule", table.id, MODE), ui, table.choices)
        if host_is_alone
        else None,
        lines(
            teams.line_up(drawing) or _seated(drawing, free),
            next_deal.changes(drawing),
            next_deal.status(drawing),
        ),
        lines(
            small(_("Start now, and computers take the empty seats.") if short else ""),
            small(_(_MATCH_TERMS) if table.choices.get(MATCH_HANDS.name) else ""),
            next_deal.promise(table),
        ),
        row(*teams.join_buttons(drawing)),
        row(None if ui.game.teams else join(table), deal(table), leave(table), teams.change_partners(table)),
        row(
            my_hand(table),
            button(_("Add a computer"), control_id("add", table.id)) if free else None,
            button(_("Remove a computer"), control_id("remove", table.id)) if removable else None,
            next_deal.proof_button(table),
        ),
    ]


def _seated(drawing: Drawing, free: int) -> str:
    return lines(
        *(
            dots(f"👤 **{name}**", chips(seat.balance)) if seat.person else dots(name, _("computer"))
            for name, seat in zip(drawing.names, drawing.table.seats, strict=True)
        ),
        "🪑 " + ngettext("{count} free seat", "{count} free seats", free) if free else "",
    )


def _in_play(drawing: Drawing, hand: HandSnapshot) -> Blocks:
    table, seats = drawing.table, drawing.seats
    if drawing.image:
        marked = zip(drawing.names, seats.marks, strict=True)
        picture, summary = drawing.pictured()
        shown: Blocks = [
            picture,
            dots(*(f"{name} *({mark})*" if mark else name for name, mark in marked)),
            summary,
        ]
    elif table.dealing:
        dealt = drawing.ui.cards_dealt * (DEALING_FRAMES + 1 - table.dealing) // (DEALING_FRAMES + 1)
        shown = [lines(*(f"**{name}**\n{drawing.faces.backs(dealt)}" for name in seats.names))]
    else:
        shown = drawing.ui.table(seats, hand.public)
    return [
        lines(
            drawing.heading(),
            small("" if table.arrangement else house_rules.brief(table, drawing.ui)),
            match.standing(drawing),
        ),
        *shown,
        lines(
            quick_chat.said(table),
            _("Dealing…") if table.dealing else drawing.turn_line(),
            next_deal.changes(drawing),
            next_deal.promise(table),  # now, since the result may be gone before anyone has read it
        ),
        row(my_hand(table), join(table), next_deal.proof_button(table)),
    ]


def _result(drawing: Drawing, hand: HandSnapshot) -> Blocks:
    return [
        lines(drawing.heading(), small(_("Hand #{number}", number=hand.id))),
        *(drawing.pictured() or [*drawing.ui.result(drawing.seats, hand.public), divider()]),
        result.scores(drawing, hand),
        match.standing(drawing),
    ]


def _what_next(drawing: Drawing, hand: HandSnapshot) -> Blocks:
    table = drawing.table
    return [
        lines(
            quick_chat.said(table),
            teams.line_up(drawing),
            next_deal.changes(drawing),
            next_deal.status(drawing),
            next_deal.terms(drawing),
            next_deal.promise(table),
        ),
        row(deal(table), join(table), leave(table), teams.change_partners(table)),
        row(my_hand(table), result.review(drawing, hand), next_deal.proof_button(table)),
    ]


def _totals(drawing: Drawing, hand: HandSnapshot) -> str:
    if (played := drawing.table.hands_played) <= 1:
        return lines(small(_("Hand #{number}", number=hand.id)), result.scores(drawing, hand))
    heading = ngettext("Totals after {count} hand", "Totals after {count} hands", played)
    shown = match.in_a_row if drawing.ui.game.teams else match.places  # medals would rival the winning team
    return lines(f"**{heading}**", shown(drawing.names, [seat.total for seat in hand.seats]))
