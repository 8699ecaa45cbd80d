"""What the options of several commands share."""

from collections.abc import Callable
from inspect import signature
from typing import TypeVar

from discord import app_commands

from bot.locales import N_
from bot.messages.game_ui import GameUi, GameUis
from bot.messages.table.house_rules import words_of
from bot.tables.rules import MATCH_HANDS, MODE, STAKES, TURN_SECONDS

Callback = TypeVar("Callback", bound=Callable[..., object])

MOST_CHOICES = 25  # Discord's limit on suggestions

Stake = app_commands.Range[int, STAKES[0], STAKES[-1]]
TurnSeconds = app_commands.Range[int, TURN_SECONDS.allowed[0], TURN_SECONDS.allowed[-1]]

_ABOUT = {
    MODE: N_("Which way to play"),
    "stake": N_("Chips to play for. 0 is practice"),
    "level": N_("How well the computers play"),
    "turn_seconds": N_("Seconds for each turn"),
    "hands": N_("Play a match of this many hands, in fixed seats"),
}


def table_options(ui: GameUi) -> Callable[[Callback], Callback]:
    """Describes the shared options, and offers the choices of each one that has only a few."""
    choices = {
        name: [app_commands.Choice(name=label, value=value) for value, label in words.offered.items()]
        for name, words in words_of(ui).items()
        if name == MATCH_HANDS.name or all(isinstance(value, str) for value in words.offered)
    }

    def decorate(callback: Callback) -> Callback:
        own = signature(callback).parameters
        describe = app_commands.describe(**{name: _ABOUT[name] for name in own if name in _ABOUT})
        offer = app_commands.choices(**{name: choices[name] for name in own if name in choices})
        return describe(offer(callback))

    return decorate


def shared_choices(games: GameUis) -> dict[str, list[app_commands.Choice[str]]]:
    """For a command that serves every game, by the name of its option."""
    names = {
        "game": {name: ui.title for name, ui in games.items()},
        MODE: {mode: words.name for ui in games.values() for mode, words in ui.modes.items()},
    }
    return {
        option: [
            app_commands.Choice(name=app_commands.locale_str(words), value=value)
            for value, words in each.items()
        ]
        for option, each in names.items()
    }
