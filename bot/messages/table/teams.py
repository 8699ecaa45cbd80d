"""The teams of the next deal, and the buttons that choose them."""

from bot.content import Part
from bot.locales import _, listed
from bot.messages.game_ui import TEAMS
from bot.messages.kit.components import Style, button, control_id
from bot.messages.kit.markdown import lines, small
from bot.messages.kit.seat_names import names_of
from bot.messages.table.drawing import Drawing
from bot.tables.people import people_in
from bot.tables.snapshot import Snapshot


def line_up(drawing: Drawing) -> str:
    """While it may be changed."""
    table = drawing.table
    if not table.line_up:
        return ""
    names = names_of(table.seats, drawing.faces).names
    shown = [
        f"**{name}**" if seat.person else "🪑 " + _("free seat")
        for name, seat in zip(names, table.seats, strict=True)
    ]
    teams = (
        f"{mark} " + _("{team}: {names}", team=_(name), names=listed(shown[place] for place in places))
        for places, (mark, name) in zip(drawing.ui.game.teams, TEAMS, strict=True)
    )
    return lines(small(_("Teams for the next match") if table.hand else ""), *teams)


def join_buttons(drawing: Drawing) -> list[Part]:
    """They also move someone who has a seat."""
    table = drawing.table
    return [
        button(
            _("Join {team}", team=_(name)),
            control_id("join", table.id, table.terms, team),
            Style.GREY,
            mark,
            enabled=any(not table.seats[place].person for place in places),
        )
        for team, (places, (mark, name)) in enumerate(zip(drawing.ui.game.teams, TEAMS, strict=False))
    ]


def change_partners(table: Snapshot) -> Part | None:
    may = table.line_up and len(people_in(table.seats)) > 1
    return button(_("Change partners"), control_id("partners", table.id, table.line_up)) if may else None
