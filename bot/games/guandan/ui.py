"""Guandan as the table's messages see it."""

from collections.abc import Mapping, Sequence

from bot.games.guandan import panel, picture, refusals, result, table
from bot.games.guandan.help import LESSONS
from bot.games.guandan.history import GuandanHistory
from bot.locales import N_, _
from bot.messages.game_ui import Blocks, Lesson, RuleWords, UsualUi
from bot.messages.kit.seat_names import SeatNames
from engine.game import RuleValue
from engine.games import GAMES
from engine.guandan.cards import HAND_SIZE
from engine.guandan.view import PublicView, SeatView

LEVELS: dict[RuleValue, str] = {
    "easy": N_("Easy (practice)"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
    "master": N_("Master"),
}
TITLES = (
    N_("Commoner"),
    N_("Scholar"),
    N_("Clerk"),
    N_("Magistrate"),
    N_("Prefect"),
    N_("Governor"),
    N_("Minister"),
    N_("Chancellor"),
    N_("Emperor"),
)
RULES = {
    "length": RuleWords(
        N_("Match"), {"one": N_("one hand"), "four": N_("four hands"), "ace": N_("to the ace")}
    )
}


class GuandanUi(UsualUi):
    game = GAMES["guandan"]
    levels: Mapping[RuleValue, str] = {level: LEVELS[level] for level in game.computers.levels}
    title = N_("Guandan")
    emoji = "🥚"
    cards_dealt = HAND_SIZE
    rules: Mapping[str, RuleWords] = RULES
    lessons: Sequence[Lesson] = LESSONS
    titles: Sequence[str] = TITLES
    history = GuandanHistory()

    draw = staticmethod(picture.draw)
    describe = staticmethod(picture.describe)
    table = staticmethod(table.table)
    panel = staticmethod(panel.sections)
    refusal = staticmethod(refusals.explain)

    def summary(self, seats: SeatNames, view: PublicView) -> str:
        return result.summary(seats, view, view.score) if view.score else table.summary(seats, view)

    def result(self, seats: SeatNames, view: PublicView) -> Blocks:
        return result.result(seats, view, view.score) if view.score else ()

    def private_result(self, seats: SeatNames, view: SeatView) -> Blocks:
        return ()

    def callout(self, seats: SeatNames, view: PublicView) -> str:
        return table.shout(seats, view)

    def match_progress(self, view: PublicView) -> str:
        number = view.standing.played + 1
        if view.length == "four":
            return _("Hand {number} of {hands}", number=number, hands=4)
        return _("Hand {number}, to the ace", number=number) if view.length == "ace" else ""

    def match_standing(self, seats: SeatNames, view: PublicView) -> str:
        levels = (view.score.standing if view.score else view.standing).levels
        return "" if view.length == "one" else _("Levels {levels}", levels=table.team_levels(levels))
