"""Guandan for someone who knows only Dou Dizhu."""

from bot.games.guandan.words import as_held
from bot.locales import N_, _
from bot.messages.game_ui import Lesson
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.markdown import lines, small
from engine.cards import Cards, read_cards

_LEVEL = "5"  # of every example

_PLAYS = (
    (N_("**Single**, **pair** or **trio**"), "8s 8h 8c"),
    (N_("**Full house**: a trio with a pair, never with a single"), "Js Jh Jd 4c 4d"),
    (N_("**Straight** of exactly five"), "As 2d 3c 4s 5d"),
    (N_("**Tube**: exactly three pairs in a row"), "7s 7h 8c 8d 9s 9h"),
    (N_("**Plate**: exactly two trios in a row"), "9s 9h 9c Ts Th Td"),
)
_BOMBS = (
    (N_("**Four** of a rank"), "Ks Kh Kc Kd"),
    (N_("**Five** of a rank"), "3s 3s 3h 3c 3d"),
    (N_("**Straight flush**: a straight of one suit"), "6c 7c 8c 9c Tc"),
    (N_("**Six** of a rank, then seven, and so on up to ten"), "2s 2s 2h 2h 2c 2d"),
    (N_("🚀 **Four jokers**: beats everything"), "B B R R"),
)


def _cards(text: str) -> Cards:
    return tuple(as_held(read_cards(text), _LEVEL))


def _examples(faces: CardFaces, examples: tuple[tuple[str, str], ...]) -> str:
    return lines(*(f"{_(name)}\n{faces.cards(_cards(cards))}" for name, cards in examples))


def _goal(faces: CardFaces) -> str:
    return _(
        "Four play in **two teams**, partners opposite. There is no landlord and no bidding.\n"
        "1. Two decks are dealt, **27 cards** each.\n"
        "2. As in Dou Dizhu, one player **leads**, and the others in turn **beat** it with a higher play "
        "of the same shape, or **pass**. {high} beats {low}.\n"
        "3. When all the others pass, whoever played last leads. If that was their last card, "
        "**their partner leads**.\n"
        "4. **The team of the first one out wins**, but play goes on: the sooner their partner is out too, "
        "the bigger the win.",
        high=faces.cards(_cards("Ks Kh")),
        low=faces.cards(_cards("7c 7d")),
    )


def _levels(faces: CardFaces) -> str:
    return _(
        "Each hand has a **level**: a rank that is lifted above the ace. It starts at 2 and climbs. "
        "At any other level, a 2 is the lowest card.\n\n"
        "The two **hearts** of that rank are **wild**, and are drawn in gold. Each stands for any card "
        "but a joker. At level 5, {pair} is a pair of 9s, and {straight} is a straight. "
        "Once played, a wild card shows the rank that it stands for.",
        pair=faces.cards(_cards("9c 5h")),
        straight=faces.cards(_cards("8s 9d 5h Js Qc")),
    )


def _plays(faces: CardFaces) -> str:
    return lines(
        _examples(faces, _PLAYS),
        _(
            "In a run every card has its natural place, even a 2 or a level card, and an ace is low or high. "
            "There are no airplanes with wings, and no fours with kickers."
        ),
    )


def _bombs(faces: CardFaces) -> str:
    return lines(
        _("A 💣 bomb beats any other shape, and does not double the score. From the lowest:"),
        _examples(faces, _BOMBS),
        small(_("A small joker with a big one is no play. Two of a kind are a pair.")),
    )


def _score(faces: CardFaces) -> str:
    return _(
        "The winners go up **3 levels** if they were out first and second, **2** if first and third, "
        "and **1** if first and last. Each loser pays the stake times that number. "
        "The next hand is played at the winners' new level.\n\n"
        "The host chooses how long a match is:\n"
        "- **Four hands**: the higher level wins, or if they are equal, the winners of the last hand.\n"
        "- **To the ace**: win a hand that leaves you at level A, "
        "then win the next with neither of you last.\n"
        "- **One hand**, at a random level."
    )


def _tribute(faces: CardFaces) -> str:
    return _(
        "After each deal but a match's first:\n"
        "1. Whoever was **last** pays the **first** their highest card, wild cards aside, "
        "even if they are partners.\n"
        "2. The first gives back any card from 2 to 10 that is not a level card.\n"
        "3. The payer leads.\n\n"
        "If the winners were first and second, **both** losers pay. The first takes the higher card, "
        "and its payer leads.\n\n"
        "If those who owe it hold {jokers} between them, **nobody pays**, and the first leads.",
        jokers=faces.cards(_cards("R R")),
    )


def _controls(faces: CardFaces) -> str:
    return _(
        "- The **green and red buttons** are the likeliest plays. One tap plays one. ★ is a wild card.\n"
        "- The **menu** lists the rest by shape. I choose suits that spoil no straight flush.\n"
        "- **Pick cards** lets you choose every card, even before your turn. **Hint** steps through plays.\n"
        "- **Arrange** groups your hand into bombs and other plays, until you press **By rank**.\n"
        "- Or type: /play takes `33`, `99944`, `3 to 7`, or `88W` with W for a wild card. "
        "There is /pass too.\n"
        "- The **counter** under your hand shows how many of each rank are unseen.\n"
        "- 🤝 marks your partner. Let their play stand, unless you have a reason to take the lead."
    )


LESSONS = (
    Lesson(N_("The goal"), _goal),
    Lesson(
        N_("Levels and wild cards"),
        _levels,
        (_cards("2s 3h 4c 6d 7s 8h 9c Td"), _cards("Js Qh Kc Ad 5s 5h B R")),
        N_("From the lowest card to the highest, at level 5. Alone, a wild card is a 5."),
    ),
    Lesson(N_("The plays"), _plays),
    Lesson(N_("Bombs"), _bombs),
    Lesson(N_("The score"), _score),
    Lesson(N_("Tribute"), _tribute),
    Lesson(N_("Your turn"), _controls),
)
