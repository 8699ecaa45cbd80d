"""Dou Dizhu for someone who has never played."""

from bot.locales import N_, _
from bot.messages.game_ui import Lesson, ModeWords
from bot.messages.images.wild import WILD_FACES
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.markdown import lines
from engine.cards import read_cards

MODES = {
    "classic": ModeWords(N_("Classic"), N_("Bid 1, 2 or 3 to be the landlord")),
    "happy": ModeWords(N_("Happy"), N_("Grab the landlord, then double in secret")),
    "tournament": ModeWords(N_("Tournament"), N_("Bid, then double in turn; stricter kickers")),
    "no_shuffle": ModeWords(N_("No shuffle"), N_("As Happy, with five or six bombs a deal")),
    "wild": ModeWords(N_("Wild cards"), N_("As Happy, with four wild cards")),
}
_PLAYS = (
    (N_("**Single**"), "9h"),
    (N_("**Pair**"), "Js Jh"),
    (N_("**Trio**, alone or with a single or a pair"), "8s 8h 8c 4d"),
    (N_("**Straight** of five or more"), "5c 6d 7s 8h 9c"),
    (N_("**Pairs** in a row, three or more"), "3s 3h 4c 4d 5s 5h"),
    (
        N_("**Airplane**: trios in a row, alone or with a single or a pair for each"),
        "9s 9h 9c Ts Th Td 3c 6d",
    ),
    (N_("**Four** with two singles or two pairs"), "7s 7h 7c 7d 3h Ks"),
    (N_("💣 **Bomb**: beats all of the above"), "Qs Qh Qc Qd"),
    (N_("🚀 **Rocket**: beats everything"), "B R"),
)


def _goal(faces: CardFaces) -> str:
    return _(
        "One player, the 👑 **landlord**, takes on two 🌾 **peasants**. "
        "The first to play their last card wins for their side.\n"
        "1. Everyone gets 17 cards, and may **bid** to be the landlord, who takes the 3 bottom cards.\n"
        "2. The landlord **leads** any play.\n"
        "3. In turn, **beat** it with a higher play of the same shape and length, or **pass**. "
        "{high} beats {low}, but {single} does not.\n"
        "4. After two passes, whoever played last leads again.",
        high=faces.cards(read_cards("Ks Kh")),
        low=faces.cards(read_cards("7c 7d")),
        single=faces.cards(read_cards("As")),
    )


def _plays(faces: CardFaces) -> str:
    examples = (f"{_(name)}\n{faces.cards(read_cards(cards))}" for name, cards in _PLAYS)
    return lines(
        *examples, _("Runs stop at the ace: no 2s or jokers. The extra cards, called kickers, never count.")
    )


def _controls(faces: CardFaces) -> str:
    return _(
        "- The **green buttons** are good plays. One tap plays one.\n"
        "- ▶️ marks the play to beat. If you cannot, you **pass** without a tap.\n"
        "- For anything else, **pick cards** from the menu, even before your turn. "
        "**Hint** steps through your plays.\n"
        "- Or type: /play takes `33`, `10JQKA`, `3 to 7` or `pair of 9s`. There are /bid and /pass too.\n"
        "- The **counter** under your hand shows how many of each rank are unseen. "
        "R is the big joker, and B the small one.\n"
        "- **Autopilot** plays for you until you move again. It also starts after two time-outs."
    )


def _score(faces: CardFaces) -> str:
    score = _(
        "Each peasant wins from the landlord, or pays them, **stake × bid**. That doubles for:\n"
        "- each 💣 bomb or 🚀 rocket;\n"
        "- 🌸 **spring**: the peasants never played;\n"
        "- 🌸 **anti-spring**: the landlord made only the first play;\n"
        "- an **open hand**: the landlord showed their cards before leading.\n\n"
        "With a stake of 10, a bid of 2 and one bomb, each peasant wins or pays 40, and the landlord 80. "
        "The multiplier has a cap, usually ×64, and you never lose more chips than you have."
    )
    conceding = _(
        "🏳️ **Concede** gives the hand up; a peasant's partner must agree. It saves time, not chips: "
        "the bombs and rockets that the winners still hold count, as does a spring that is still possible."
    )
    return f"{score}\n\n{conceding}"


def _modes(faces: CardFaces) -> str:
    about = (
        _("{rule}: {choice}", rule=f"**{_(mode.name)}**", choice=_(mode.about)) for mode in MODES.values()
    )
    how = _("Choose one with /doudizhu, or under **House rules**. The last two have ratings of their own.")
    return lines(*(f"- {line}" for line in about)) + f"\n\n{how}"


def _wild_cards(faces: CardFaces) -> str:
    def shown(natural: str, wild: str = "") -> str:
        return faces.cards([*read_cards(natural), *(WILD_FACES[rank] for rank in wild)])

    return _(
        "Once there is a landlord, one rank turns **wild**. Its cards stand for any card but a joker, "
        "and make the highest play that they can. Alone, they keep their own rank.\n"
        "With 7 wild, {held} → {played}\n\n"
        "Any bomb here beats all those above it:\n"
        "- {soft} **soft bomb** ×2\n"
        "- {hard} **bomb** ×4\n"
        "- {wild} **wild bomb** ×4\n"
        "- {rocket} **rocket** ×4\n\n"
        "In /play, type a wild card as its own rank, or as `wild`.",
        held=shown("Ks", "7"),
        played=shown("Ks", "K"),
        soft=shown("As Ah Ac", "A"),
        hard=shown("3s 3h 3c 3d"),
        wild=shown("", "7777"),
        rocket=shown("B R"),
    )


def _house_rules(faces: CardFaces) -> str:
    return _(
        "- **Bidding**: with *points*, the highest bid of 1, 2 or 3 is landlord. "
        "With *call*, the last to call is. With *call and grab*, each grab takes the role "
        "and doubles the score.\n"
        "- **Kickers**: *tournament* forbids a few rare ones, such as both jokers.\n"
        "- **Doubling** lets each player double their score before the first lead. "
        "If it is *secret*, all three choose at once, and may super double for ×4.\n"
        "- **Cap** is the highest that the multiplier can go.\n"
        "If nobody bids in three deals, the next first bidder has to be the landlord, at 1."
    )


LESSONS = (
    Lesson(
        N_("The goal"),
        _goal,
        (read_cards("3s 4h 5c 6d 7s 8h 9c Td"), read_cards("Js Qh Kc Ad 2s B R")),
        N_("From the lowest card to the highest. Suits never matter."),
    ),
    Lesson(N_("The plays"), _plays),
    Lesson(N_("Your turn"), _controls),
    Lesson(N_("The score"), _score),
    Lesson(N_("House rules"), _house_rules),
    Lesson(N_("Modes"), _modes),
    Lesson(N_("Wild cards"), _wild_cards),
)
