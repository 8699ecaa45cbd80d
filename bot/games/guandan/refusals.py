"""Why a play, a gift or some typed text was turned down."""

from typing import Any

from bot.games.guandan.words import play_name, ranks_label
from bot.games.trick_words import card_label
from bot.games.unread_text import TEXT_WORDS, quoted
from bot.locales import N_, _
from bot.messages.kit.seat_names import SeatNames
from engine.guandan.reasons import GuandanReason
from engine.guandan.view import Phase
from engine.refusal import Reason, Refusal

_WORDS: dict[Reason, str] = TEXT_WORDS | {
    GuandanReason.ALREADY_CHOSEN: N_("You have already chosen your card."),
    GuandanReason.BAD_RANGE: N_("“{part}” is no run of cards. Write it as in 3 to 7, with no joker."),
    GuandanReason.BAD_RETURN: N_("You cannot give back {card}. Choose one of these: {allowed}."),
    GuandanReason.BAD_TRIBUTE: N_("Tribute is your highest card, wild cards aside: {allowed}."),
    GuandanReason.CARDS_NOT_HELD: N_("You do not hold those cards. Missing: {missing}."),
    GuandanReason.MUST_LEAD: N_("You lead, so you cannot pass. Play anything."),
    GuandanReason.NO_CARDS: N_("Name the cards to play, such as 33 or 3 to 7."),
    GuandanReason.NO_SUCH_FLUSH: N_("You do not hold these cards in one suit: {ranks}."),
    GuandanReason.NOT_A_PLAY: N_("These cards make no play: {cards}."),
    GuandanReason.RANKS_MAKE_NO_PLAY: N_("These cards make no play: {ranks}."),
    GuandanReason.RANKS_NOT_HELD: N_("You do not hold those cards. Missing: {ranks}."),
    GuandanReason.SHAPE_WITHOUT_CARDS: N_(
        "“{part}” names a shape but no cards. Add the cards, as in 333 44."
    ),
    GuandanReason.TOO_LOW: N_("Your **{play}** does not beat **{over}** from {name}. It must be higher."),
    GuandanReason.WRONG_NAME: N_("“{part}” does not fit these cards: {ranks}."),
    GuandanReason.WRONG_SHAPE: N_(
        "Your **{play}** cannot follow **{over}** from {name}. Match its shape, or play a bomb."
    ),
}


def explain(seats: SeatNames, refusal: Refusal) -> str | None:
    if refusal.reason is GuandanReason.WRONG_PHASE:
        playing = refusal.details["phase"] == Phase.PLAYING
        return _("No card is to be given now.") if playing else _("Play starts once tribute is settled.")
    words = _WORDS.get(refusal.reason)
    return words and _(words, **_readable(seats, refusal.details))


def _readable(seats: SeatNames, details: dict[str, Any]) -> dict[str, Any]:
    several = (key for key in ("cards", "missing", "allowed") if key in details)
    readable = details | {key: " ".join(map(card_label, details[key])) for key in several}
    if "ranks" in details:
        readable["ranks"] = " ".join(map(ranks_label, details["ranks"]))
    if "part" in details:
        readable["part"] = quoted(details["part"])
    if "card" in details:
        readable["card"] = card_label(details["card"])
    if "over" in details:
        play, over, name = details["play"], details["over"], seats.names[details["seat"]]
        readable |= {"play": play_name(play), "over": play_name(over), "name": name}
    return readable
