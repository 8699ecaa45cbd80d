"""The house rules that a table plays by, and the modes that set several at once."""

from collections.abc import Iterable
from functools import lru_cache

from bot.tables.reasons import TableReason
from engine.game import AnyGame, HouseRule, RuleValue, RuleValues
from engine.games import RULES
from engine.refusal import MoveReason, Refusal

TURN_SECONDS = HouseRule("turn_seconds", 60, range(15, 601))
MATCH_HANDS = HouseRule("hands", 0, (0, 3, 6, 9, 12))  # 0 plays on for as long as people like
MODE = "mode"  # it is chosen like a rule, but only the rules that it sets are kept
STAKES = range(101)
DEFAULT_STAKE = 10
STAKES_TO_SIT = 20


def house_rules(game: AnyGame) -> tuple[HouseRule, ...]:
    return (*game.house_rules, TURN_SECONDS, *(() if game.ends_matches else (MATCH_HANDS,)))


def in_force(rules: Iterable[HouseRule], stored: RuleValues) -> dict[str, RuleValue]:
    """A table or a hand may be older than a rule, and then goes by its default."""
    return {rule.name: stored.get(rule.name, rule.default) for rule in rules}


def rules_of_mode(game: AnyGame, mode: str) -> dict[str, RuleValue]:
    """A value for every rule in which any two of the game's modes differ."""
    named = {name for rules in game.modes.values() for name in rules}
    return in_force((rule for rule in game.house_rules if rule.name in named), game.modes.get(mode, {}))


def mode_of(game: AnyGame, stored: RuleValues) -> str:
    """The nearest of those that are rated with these rules. Empty for a game without modes."""
    return _nearest_mode(game.name, game.version, tuple(in_force(game.house_rules, stored).items()))


@lru_cache(maxsize=256)  # every drawing of a table asks
def _nearest_mode(name: str, version: int, values: tuple[tuple[str, RuleValue], ...]) -> str:
    game, rules = RULES[name, version], dict(values)

    def distance(mode: str) -> tuple[bool, int]:
        own = rules_of_mode(game, mode)
        return game.rating_pool(rules | own) != game.rating_pool(rules), len(own.items() - rules.items())

    return min(game.modes, key=distance, default="")


def with_choice(game: AnyGame, rules: RuleValues, name: str, value: RuleValue) -> dict[str, RuleValue]:
    """Of a mode, or of one rule."""
    if name == MODE and value in game.modes:
        return {**rules, **rules_of_mode(game, str(value))}
    if any(rule.name == name and value in rule.allowed for rule in house_rules(game)):
        return {**rules, name: value}
    raise Refusal(TableReason.NO_SUCH_MODE if name == MODE else MoveReason.UNKNOWN_ACTION)
