"""Zha Jin Hua as the table's messages see it."""

from collections.abc import Mapping, Sequence

from bot.games.zhajinhua import panel, picture, table
from bot.games.zhajinhua.help import LESSONS
from bot.games.zhajinhua.history import ZhaJinHuaHistory
from bot.locales import N_, _
from bot.messages.game_ui import Blocks, Controls, Lesson, PanelSections, RuleWords, UsualUi
from bot.messages.kit.seat_names import SeatNames
from engine.game import RuleValue
from engine.games import GAMES
from engine.refusal import Reason, Refusal
from engine.zhajinhua.reasons import ZhaJinHuaReason
from engine.zhajinhua.view import PublicView, SeatView

LEVELS: dict[RuleValue, str] = {"easy": N_("Easy (practice)"), "hard": N_("Hard")}
TITLES = (
    N_("Greenhorn"),
    N_("Apprentice"),
    N_("Regular"),
    N_("Old Hand"),
    N_("Expert"),
    N_("Card Knight"),
    N_("Card King"),
    N_("Card Sage"),
    N_("God of Cards"),
)
RULES = {
    "two_three_five": RuleWords(
        N_("2-3-5 beats"),
        {"trips": N_("any three of a kind"), "aces": N_("three aces"), "off": N_("nothing")},
    ),
    "rounds": RuleWords(N_("Rounds"), dict.fromkeys((5, 10, 15, 20, 30), "")),
    "bonus": RuleWords(N_("Bonus for a big hand"), {False: N_("off"), True: N_("on")}),
}
REFUSALS: dict[Reason, str] = {
    ZhaJinHuaReason.ALREADY_LOOKED: N_("You have already looked."),
    ZhaJinHuaReason.CAN_STILL_CALL: N_("You can go all in only when you cannot pay to call."),
    ZhaJinHuaReason.CANNOT_AFFORD: N_("That costs {price:,}, and you have {stack:,} left."),
    ZhaJinHuaReason.COMPARE_TOO_EARLY: N_(
        "You can compare from round {round}, or once only two players are left."
    ),
    ZhaJinHuaReason.NO_SUCH_OPPONENT: N_("That player is out of this hand."),
    ZhaJinHuaReason.NOT_CALLING: N_("Call to the end has already stopped."),
    ZhaJinHuaReason.NOT_IN_HAND: N_("You are out of this hand."),
    ZhaJinHuaReason.RAISE_TOO_LOW: N_("A raise must go above the bet of {bet:,}."),
}


class ZhaJinHuaUi(UsualUi):
    game = GAMES["zhajinhua"]
    levels: Mapping[RuleValue, str] = LEVELS
    title = N_("Zha Jin Hua")
    emoji = "🌼"
    cards_dealt = 3
    rules: Mapping[str, RuleWords] = RULES
    lessons: Sequence[Lesson] = LESSONS
    titles: Sequence[str] = TITLES
    history = ZhaJinHuaHistory()

    afterwards = staticmethod(panel.afterwards)
    draw = staticmethod(picture.draw)
    describe = staticmethod(picture.describe)
    summary = staticmethod(table.summary)

    def table(self, seats: SeatNames, view: PublicView) -> Blocks:
        return table.table(seats, view)

    def panel(self, seats: SeatNames, view: SeatView, controls: Controls, draft: str) -> PanelSections:
        return panel.sections(seats, view, controls, draft)

    def result(self, seats: SeatNames, view: PublicView) -> Blocks:
        return table.result(seats, view, view.result) if view.result else ()

    def private_result(self, seats: SeatNames, view: SeatView) -> Blocks:
        return panel.private_result(seats, view)

    def callout(self, seats: SeatNames, view: PublicView) -> str:
        return ""

    def refusal(self, seats: SeatNames, refusal: Refusal) -> str | None:
        words = REFUSALS.get(refusal.reason)
        return words and _(words, **refusal.details)
