"""The host's panel while they choose the terms."""

from bot.locales import _
from bot.messages.game_ui import Blocks, Controls, GameUi
from bot.messages.kit.components import button, control_id, row
from bot.messages.kit.markdown import small
from bot.messages.table import house_rules
from bot.messages.table.drawing import Drawing, deal, how_to_play
from bot.tables.rules import MODE
from bot.tables.snapshot import Reader
from bot.tables.table import Stage

RULES_DRAFT, MORE_RULES_DRAFT = "rules", "more rules"


def page_of(ui: GameUi, name: str) -> str:
    """Most hosts need only the mode, so the game's rules one by one are a page further on."""
    return MORE_RULES_DRAFT if ui.modes and name in ui.rules else RULES_DRAFT


def rule_menus(drawing: Drawing, reader: Reader, page: str, notice: str) -> Blocks:
    table, ui = drawing.table, drawing.ui
    controls = Controls(ui.game, table.id, reader.decision)
    menus = [
        house_rules.mode_menu(control_id("rule", table.id, MODE), ui, table.choices)
        if page == RULES_DRAFT
        else None,
        *(
            house_rules.rule_menu(control_id("rule", table.id, name), words, table.choices[name])
            for name, words in house_rules.on_offer(table, ui).items()
            if name != MODE and page_of(ui, name) == page
        ),
    ]
    if page == MORE_RULES_DRAFT:
        mode = house_rules.in_words(ui, house_rules.notable(ui.game, ui.game.house_rules, table.choices))
        return [small(mode), *menus, notice, row(deal(table), button(_("Back"), controls.draft(RULES_DRAFT)))]
    more = button(_("More rules"), controls.draft(MORE_RULES_DRAFT)) if ui.modes else None
    back = button(_("Back"), controls.draft("back"))
    if table.stage is Stage.LOBBY:
        about = small(_("Once a second person sits down, these are fixed until the first hand is over."))
        return [about, *menus, notice, row(deal(table), more, how_to_play(table), back)]
    about = small(_("After a change, everyone must press Play again afresh."))
    return [
        about,
        *menus,
        notice,
        *(() if ui.game.teams else _computers(drawing)),
        row(deal(table), more, back),
    ]


def _computers(drawing: Drawing) -> Blocks:
    table = drawing.table
    computers = sum(not seat.person for seat in table.seats)
    has_room = len(table.seats) < max(drawing.ui.game.seats)
    return [
        _(
            "People: {people} · Computers: {computers}",
            people=len(table.seats) - computers,
            computers=computers,
        ),
        row(
            button(_("Add a computer"), control_id("add", table.id), enabled=has_room),
            button(_("Remove a computer"), control_id("remove", table.id), enabled=computers > 0),
        ),
    ]
