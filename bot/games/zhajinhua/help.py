"""Zha Jin Hua for someone who has never played."""

from bot.games.zhajinhua.words import CATEGORIES
from bot.locales import N_, _
from bot.messages.game_ui import Lesson
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.markdown import lines
from engine.cards import read_cards
from engine.zhajinhua.hands import Category, category
from engine.zhajinhua.settlement import BONUS_ANTES

_BEST_FIRST = ("8s 8h 8c", "9h 8h 7h", "Kc 9c 4c", "6s 5d 4h", "Js Jd 3c", "Ad Ts 6h")


def _goal(faces: CardFaces) -> str:
    return _(
        "Everyone pays the stake into the pot and gets **three cards**, face down: {backs}. "
        "The last player left in takes the pot.\n"
        "You start **blind**. You may **Look** at any time, but from then on everything costs you double.\n"
        "On your turn:\n"
        "- **Call**: pay the bet to stay in. It is due again every turn.\n"
        "- **Raise** the bet for everyone.\n"
        "- **Compare** with one player, for twice a call, from round 2 or once two are left. "
        "The worse hand is out, and a tie goes against you.\n"
        "- **Fold**: give up what you have paid.",
        backs=faces.backs(3),
    )


def _hands(faces: CardFaces) -> str:
    hands = [read_cards(cards) for cards in _BEST_FIRST]
    return lines(
        _("From the best to the worst:"),
        *(f"{faces.cards(hand)} **{_(CATEGORIES[category(hand)])}**" for hand in hands),
        _(
            "Aces are high, but A-2-3 is the lowest straight. Suits never rank. "
            "One upset: {upset}, not all of one suit, beats three of a kind and loses to all else.",
            upset=faces.cards(read_cards("2s 3h 5c")),
        ),
    )


def _all_in(faces: CardFaces) -> str:
    return _(
        "Your **stack** for a hand is your balance, up to 400 stakes. You cannot lose more.\n"
        "If it is too small to call, you may go **all in**: pay what is left, and compare with everyone "
        "at once. You must beat them all.\n"
        "An all-in wins from each player at most **twice what you put in**, and the rest goes back to them. "
        "If you put in 200 and they put in 500, you win 400 and they get 100 back."
    )


def _ending(faces: CardFaces) -> str:
    return _(
        "- The last player left in wins unseen, and after a fold may press **Show my cards**.\n"
        "- After the last round, usually the tenth, the hands still in are shown and the best wins.\n"
        "- Otherwise nobody sees your cards, except those you were compared with, once the hand is over.\n"
        "- Running out of time folds, and so does leaving. After two time-outs in a row, you sit out."
    )


def _extras(faces: CardFaces) -> str:
    return _(
        "**Call to the end** calls now, and again on each of your turns at the same price. It stops when "
        "somebody raises, when you look, or when you press **Stop calling**. "
        "The others see plain calls.\n"
        "With the house rule **Bonus for a big hand**, a winner gets {trips} stakes from each other player "
        "for three of a kind, or {straight_flush} for a straight flush, as far as their stack goes. "
        "Those who folded pay too, and the hand is shown.",
        trips=BONUS_ANTES[Category.TRIPS],
        straight_flush=BONUS_ANTES[Category.STRAIGHT_FLUSH],
    )


LESSONS = (
    Lesson(N_("The goal"), _goal),
    Lesson(N_("The hands"), _hands),
    Lesson(N_("Going all in"), _all_in),
    Lesson(N_("How a hand ends"), _ending),
    Lesson(N_("Call to the end, and the bonus"), _extras),
)
