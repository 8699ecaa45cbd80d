"""Why a bid, a play or some typed text was turned down."""

from typing import Any

from bot.games.doudizhu.conceding import amount
from bot.games.doudizhu.words import play_name, ranks_text
from bot.games.trick_words import rank_word
from bot.games.unread_text import TEXT_WORDS, quoted
from bot.locales import N_, _
from bot.messages.kit.card_text import card_text
from bot.messages.kit.seat_names import SeatNames
from engine.doudizhu.puzzles.reasons import PositionReason
from engine.doudizhu.reasons import DouDizhuReason
from engine.refusal import Reason, Refusal

WORDS: dict[Reason, str] = {
    **TEXT_WORDS,
    DouDizhuReason.ALREADY_ASKED: N_("Your side has just been asked about conceding. Play a round first."),
    DouDizhuReason.ALREADY_CHOSEN: N_("You have already chosen. The others have yet to."),
    DouDizhuReason.AMBIGUOUS_PLAY: N_("These cards can be played in more than one way. Which do you mean?"),
    DouDizhuReason.BAD_RANGE: N_("“{part}” is no straight: those run upwards, from 3 to ace at most."),
    DouDizhuReason.BID_TOO_LOW: N_("A bid must be higher than {highest}."),
    DouDizhuReason.CANNOT_OPEN_HAND: N_(
        "Only the landlord can open their hand, and only before the first lead."
    ),
    DouDizhuReason.CARDS_NOT_HELD: N_("You do not hold those cards. Missing: {missing}."),
    DouDizhuReason.COST_CHANGED: N_(
        "You have not conceded, because the least that it costs has changed to {cost}."
    ),
    DouDizhuReason.KICKERS_FORBIDDEN: N_("Tournament rules do not allow those kickers: {ranks}."),
    DouDizhuReason.MUST_LEAD: N_("You lead, so you cannot pass. Play anything."),
    DouDizhuReason.NAME_THE_POINTS: N_("This table bids points. Say how many: 1, 2 or 3."),
    DouDizhuReason.NAME_THE_WILD: N_(
        "You do not hold those cards. Missing: {missing}. To use a wild card, type its own rank: {wild}."
    ),
    DouDizhuReason.NO_CARDS: N_("Name the cards to play, such as 33 or 3 to 7."),
    DouDizhuReason.NO_POINTS_HERE: N_("This table does not bid points. Call or grab the landlord, or pass."),
    DouDizhuReason.NO_SUCH_BID: N_("The highest bid at this table is {most}."),
    DouDizhuReason.NO_SUPER_DOUBLE: N_("This table has no super double. Double, or pass."),
    DouDizhuReason.NO_WILD_CARDS: N_("No card is wild now."),
    DouDizhuReason.NOT_ASKED: N_("Your partner is no longer asking to concede."),
    DouDizhuReason.NOT_A_BID: N_("I did not understand “{part}”. Choose one of the bids offered."),
    DouDizhuReason.NOT_A_PLAY: N_("These cards make no play: {ranks}."),
    DouDizhuReason.SHAPE_WITHOUT_CARDS: N_(
        "“{part}” names a shape but no cards. Add the cards, as in 333 4."
    ),
    DouDizhuReason.SUIT_NOT_HELD: N_("You do not hold {card}. Leave out the suit to play another."),
    DouDizhuReason.TOO_LOW: N_("Your **{play}** does not beat **{over}** from {name}. It must be higher."),
    DouDizhuReason.TOO_MANY_OF_RANK: N_("One deck does not hold that many: {ranks}."),
    DouDizhuReason.WEAKER_BOMB: N_(
        "Your **{play}** does not beat **{over}** from {name}. "
        "A bomb with no wild card beats any soft bomb, and four wild cards beat both."
    ),
    DouDizhuReason.WRONG_NAME: N_("“{part}” does not fit these cards: {ranks}."),
    DouDizhuReason.WRONG_SHAPE: N_(
        "Your **{play}** cannot follow **{over}** from {name}. Match its shape and length, or play a bomb."
    ),
    PositionReason.CANNOT_BE_WON: N_("That position cannot be won: perfect defence beats every move."),
    PositionReason.EMPTY_HAND: N_("One of the hands has no cards. Write each name before its cards."),
    PositionReason.HAND_COUNT: N_(
        "Give two or three hands with / between them, yours first: 3 3 9 K / 4 4 A."
    ),
    PositionReason.HAND_TOO_LARGE: N_(
        "A hand holds at most {limit} cards. Is a / missing between two hands?"
    ),
    PositionReason.TEXT_TOO_LONG: N_("That is too long: a position takes at most {limit} characters."),
    PositionReason.TOO_HARD: N_(
        "That position has too many lines for me to defend perfectly at once. Try it a few plays later."
    ),
    PositionReason.TOO_MANY_CARDS: N_("A puzzle has at most {limit} cards in all."),
    PositionReason.UNCLEAR_SEATS: N_(
        "I cannot tell whose hand is whose. Give them in the order of play, yours first, and name the "
        "landlord if that is not you: 3 3 9 K / landlord 4 4 A / 5 Q."
    ),
}
_WRONG_PHASE = {
    "bidding": N_("The bidding is still going on."),
    "doubling": N_("The doubling is still going on."),
    "playing": N_("The bidding is over."),
}


def explain(seats: SeatNames, refusal: Refusal) -> str | None:
    if refusal.reason is DouDizhuReason.WRONG_PHASE:
        return _(_WRONG_PHASE[refusal.details["phase"]])
    words = WORDS.get(refusal.reason)
    return words and _(words, **_readable(seats, refusal.details))


def _readable(seats: SeatNames, details: dict[str, Any]) -> dict[str, Any]:
    wild = details.get("wild", "")
    readable = details | {
        key: ranks_text(details[key], wild) for key in ("ranks", "missing") if key in details
    }
    if wild:
        readable["wild"] = rank_word(wild)
    if "cost" in details:
        readable["cost"] = amount(seats, details["cost"])
    if "part" in details:
        readable["part"] = quoted(details["part"])
    if "card" in details:
        readable["card"] = card_text(details["card"])
    if "over" in details:
        play, over, name = details["play"], details["over"], seats.names[details["seat"]]
        readable |= {"play": play_name(play), "over": play_name(over), "name": name}
    return readable
