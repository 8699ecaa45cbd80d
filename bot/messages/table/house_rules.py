"""The stake, the computers' level and the house rules, in words and as menus."""

from collections.abc import Sequence

from bot.content import Part
from bot.locales import N_, _, remembered
from bot.messages.game_ui import GameUi, RuleWords
from bot.messages.kit.components import menu, option
from bot.messages.kit.markdown import dots
from bot.tables.rules import MATCH_HANDS, MODE, TURN_SECONDS, house_rules, in_force, mode_of, rules_of_mode
from bot.tables.snapshot import Snapshot
from bot.tables.table import Stage
from engine.game import AnyGame, HouseRule, RuleValue, RuleValues

_STAKES = 1, 5, 10, 20, 50, 100
_STAKE = RuleWords(N_("Stake"), {0: N_("0 (practice)"), **dict.fromkeys(_STAKES, "")})
_TURN = RuleWords(N_("Turn"), dict.fromkeys((15, 30, 60, 120, 300, 600), ""), N_("{value} s"))
_MATCH = RuleWords(
    N_("Match"), {0: N_("off"), 3: N_("3 hands"), 6: N_("6 hands"), 9: N_("9 hands"), 12: N_("12 hands")}
)


def words_of(ui: GameUi) -> dict[str, RuleWords]:
    """All that a host may choose, by name."""
    levels = RuleWords(N_("Computers"), ui.levels)
    modes = RuleWords(N_("Mode"), {mode: words.name for mode, words in ui.modes.items()})
    return {
        **({MODE: modes} if ui.modes else {}),
        "stake": _STAKE,
        "level": levels,
        **ui.rules,
        TURN_SECONDS.name: _TURN,
        **({} if ui.game.ends_matches else {MATCH_HANDS.name: _MATCH}),
    }


def on_offer(table: Snapshot, ui: GameUi) -> dict[str, RuleWords]:
    """The same, with only the stakes that the server allows."""
    allowed = table.stakes_allowed
    stakes = sorted({0, allowed[0], allowed[-1], *(stake for stake in _STAKES if stake in allowed)})
    return words_of(ui) | {"stake": _STAKE._replace(offered={n: _STAKE.offered.get(n, "") for n in stakes})}


def describe(words: RuleWords, value: RuleValue) -> str:
    chosen = _(words.offered.get(value) or words.other, value=value)
    return _("{rule}: {choice}", rule=_(words.name), choice=chosen)


def summary(ui: GameUi, values: RuleValues) -> str:
    """All of these, but for what goes without saying in their mode."""
    mode = mode_of(ui.game, values)
    implied = rules_of_mode(ui.game, mode)
    return in_words(ui, {MODE: mode} | {name: v for name, v in values.items() if implied.get(name) != v})


def in_words(ui: GameUi, values: RuleValues) -> str:
    words = words_of(ui)
    return dots(*(describe(words[name], value) for name, value in values.items() if name in words))


def notable(game: AnyGame, rules: Sequence[HouseRule], stored: RuleValues) -> dict[str, RuleValue]:
    """The mode, in a game that has any, and each of these rules that differs from what it has."""
    mode = mode_of(game, stored)
    usual = in_force(rules, game.modes.get(mode, {}))
    changed = {name: value for name, value in in_force(rules, stored).items() if value != usual[name]}
    return {MODE: mode, **changed} if mode else changed


def brief(table: Snapshot, ui: GameUi) -> str:
    """The stake, the level if a computer plays, the mode, and any rule that is not its own."""
    in_match = bool(table.match and (table.match_goes_on or table.stage is Stage.PLAYING))
    return _brief(ui, in_match, not all(seat.person for seat in table.seats), *table.choices.items())


@remembered
def _brief(ui: GameUi, in_match: bool, with_computers: bool, *chosen: tuple[str, RuleValue]) -> str:
    choices = dict(chosen)
    rules = notable(ui.game, house_rules(ui.game), choices)
    if in_match:
        rules.pop(MATCH_HANDS.name, None)  # the match tells its own length
    computers = {"level": choices["level"]} if with_computers else {}
    return in_words(ui, {"stake": choices["stake"], **computers, **rules})


def about_mode(ui: GameUi, rules: RuleValues) -> str:
    """Nothing once a rule has been changed alone, since it might no longer be true."""
    mode = mode_of(ui.game, rules)
    return _(ui.modes[mode].about) if mode and _is_whole(ui.game, mode, rules) else ""


def mode_menu(control: str, ui: GameUi, rules: RuleValues) -> Part | None:
    """Once a rule has been changed alone no mode is selected, so that any can be chosen afresh."""
    if not (nearest := mode_of(ui.game, rules)):
        return None
    exact, words = _is_whole(ui.game, nearest, rules), words_of(ui)[MODE]
    options = (
        option(describe(words, mode), mode, exact and mode == nearest) | {"description": _(about)}
        for mode, (_name, about) in ui.modes.items()
    )
    return menu(control, options, _("{mode}, with changes", mode=describe(words, nearest)))


def rule_menu(control: str, words: RuleWords, chosen: RuleValue) -> Part | None:
    values = list(words.offered) if chosen in words.offered else sorted([*words.offered, chosen])
    return menu(control, (option(describe(words, value), value, value == chosen) for value in values))


def read_choice(words: RuleWords, text: str) -> RuleValue | None:
    """The value that a menu's option stands for."""
    return next((value for value in words.offered if str(value) == text), None)


def _is_whole(game: AnyGame, mode: str, rules: RuleValues) -> bool:
    return rules_of_mode(game, mode).items() <= rules.items()
