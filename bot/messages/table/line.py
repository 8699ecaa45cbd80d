"""The line that a table in a thread leaves in its channel."""

from bot.content import Content
from bot.locales import N_, _, listed
from bot.messages.kit.components import card, link_button, row
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.names import safe_name
from bot.messages.refusals import link_to
from bot.messages.table import house_rules, match, public
from bot.messages.table.drawing import Drawing, join, table_number
from bot.tables.people import people_in
from bot.tables.table import Stage

_STAGES = {
    Stage.LOBBY: N_("Waiting to start"),
    Stage.PLAYING: N_("A hand is being played"),
    Stage.RESULT: N_("Between hands"),
}


def line_message(drawing: Drawing) -> Content:
    table = drawing.table
    if table.stage is Stage.CLOSED:
        return card(*public.last_words(drawing))
    people = listed(safe_name(person.name) for person in people_in(table.seats + table.bench))
    about = dots(match.progress(drawing) or _(_STAGES[table.stage]), house_rules.brief(table, drawing.ui))
    watch = link_button(_("Watch"), link_to(table.venue, None)) if table.venue.parent_id else None
    return card(lines(dots(f"**{drawing.title()}**", people), small(about)), row(join(table), watch))


def thread_name(drawing: Drawing) -> str:
    return dots(_(drawing.ui.title), table_number(drawing.table))
