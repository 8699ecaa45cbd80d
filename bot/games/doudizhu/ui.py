"""Dou Dizhu as the table's messages see it."""

from collections.abc import Mapping, Sequence

from bot.games.doudizhu import panel, picture, refusals, result, table
from bot.games.doudizhu.help import LESSONS, MODES
from bot.games.doudizhu.history import DouDizhuHistory
from bot.locales import N_
from bot.messages.game_ui import Blocks, Controls, Lesson, ModeWords, PanelSections, RuleWords, UsualUi
from bot.messages.kit.seat_names import SeatNames
from engine.doudizhu.view import SECRET, PublicView, SeatView
from engine.game import RuleValue
from engine.games import GAMES
from engine.refusal import Refusal

LEVELS: dict[RuleValue, str] = {
    "easy": N_("Easy (practice)"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
    "master": N_("Master"),
    "oracle": N_("Oracle (peeks; practice)"),
}
TITLES = (
    N_("Day Labourer"),
    N_("Farmhand"),
    N_("Tenant Farmer"),
    N_("Smallholder"),
    N_("Yeoman"),
    N_("Rich Farmer"),
    N_("Squire"),
    N_("Magnate"),
    N_("Great Landlord"),
)
RULES = {
    "bidding": RuleWords(
        N_("Bidding"), {"points": N_("points 1-3"), "call": N_("call"), "grab": N_("call and grab")}
    ),
    "kickers": RuleWords(N_("Kickers"), {"classic": N_("classic"), "tournament": N_("tournament")}),
    "doubling": RuleWords(N_("Doubling"), {False: N_("off"), True: N_("on"), SECRET: N_("secret")}),
    "cap": RuleWords(N_("Cap"), dict.fromkeys((8, 16, 32, 64, 128, 256, 1024), ""), "×{value}"),
    "no_shuffle": RuleWords(N_("No shuffle"), {False: N_("off"), True: N_("on")}),
    "wild_cards": RuleWords(N_("Wild cards"), {False: N_("off"), True: N_("on")}),
}


class DouDizhuUi(UsualUi):
    game = GAMES["doudizhu"]
    levels: Mapping[RuleValue, str] = {level: LEVELS[level] for level in game.computers.levels}
    title = N_("Dou Dizhu")
    emoji = "👑"
    cards_dealt = 17
    rules: Mapping[str, RuleWords] = RULES
    modes: Mapping[str, ModeWords] = MODES
    lessons: Sequence[Lesson] = LESSONS
    titles: Sequence[str] = TITLES
    history = DouDizhuHistory()

    draw = staticmethod(picture.draw)
    describe = staticmethod(picture.describe)

    def table(self, seats: SeatNames, view: PublicView) -> Blocks:
        return table.table(seats, view)

    def summary(self, seats: SeatNames, view: PublicView) -> str:
        return result.summary(seats, view, view.score) if view.score else table.summary(seats, view)

    def panel(self, seats: SeatNames, view: SeatView, controls: Controls, draft: str) -> PanelSections:
        return panel.sections(seats, view, controls, draft)

    def result(self, seats: SeatNames, view: PublicView) -> Blocks:
        return result.result(seats, view, view.score) if view.score else ()

    def private_result(self, seats: SeatNames, view: SeatView) -> Blocks:
        return ()

    def callout(self, seats: SeatNames, view: PublicView) -> str:
        return table.shout(seats, view)

    def refusal(self, seats: SeatNames, refusal: Refusal) -> str | None:
        return refusals.explain(seats, refusal)
