"""The protocol's refusals, in English for the programmer who sent the request."""

from enum import auto

from engine.cards import write_cards
from engine.doudizhu.reasons import DouDizhuReason
from engine.guandan.plays import Play
from engine.guandan.reasons import GuandanReason
from engine.refusal import MoveReason, Reason, Refusal
from engine.talk.reasons import TextReason


class RequestReason(Reason):
    BAD_FIELD = auto()
    BOTTOM_NOT_HELD = auto()
    CARD_IN_BOTH_HANDS = auto()
    HANDS_EXCEED_A_DECK = auto()
    ILLEGAL_MOVE = auto()
    LEVEL_PEEKS = auto()
    LINE_TOO_LONG = auto()
    MISSPELT_FIELD = auto()
    MORE_THAN_A_DECK = auto()
    MORE_THAN_TWO_DECKS = auto()
    NOT_AN_OBJECT = auto()
    NOT_JSON = auto()
    TOO_MANY_CARDS = auto()
    TOO_MUCH_WORK = auto()
    WRONG_BOTTOM = auto()
    WRONG_CARD_COUNT = auto()
    WRONG_HAND_SIZE = auto()
    WRONG_READING = auto()


WORDS: dict[Reason, str] = {
    # The request
    RequestReason.LINE_TOO_LONG: "a line may be at most {limit} bytes",
    RequestReason.NOT_JSON: "the line is not JSON in UTF-8: {cause}",
    RequestReason.NOT_AN_OBJECT: "a request is a JSON object",
    RequestReason.BAD_FIELD: "'{field}' must be {wanted}",
    RequestReason.MISSPELT_FIELD: "there is no field '{field}'; did you mean '{meant}'?",
    RequestReason.LEVEL_PEEKS: "'{level}' plays by seeing every hand, and a request carries only one",
    RequestReason.CARD_IN_BOTH_HANDS: "the two hands share a card",
    # Typed cards
    TextReason.TEXT_TOO_LONG: "cards may take at most {limit} characters",
    DouDizhuReason.NO_CARDS: "the text names no cards",
    TextReason.NOT_UNDERSTOOD: "'{part}' was not understood",
    TextReason.AMBIGUOUS_X: "'{part}' could be either joker: B is the small one, R the big",
    TextReason.LONE_ONE: "'{part}' could be an ace or a ten: write A or 10",
    TextReason.AMBIGUOUS_RANGE: "'{part}' could be a range or two cards: use 'to', or list the cards",
    TextReason.WHICH_JOKER: "'{part}' could be either joker: B is the small one, R the big",
    DouDizhuReason.BAD_RANGE: "'{part}' is no range: chains run from 3 up to A",
    TextReason.UNCLEAR_COUNT: "'{part}' leaves it unclear how many of each card are meant",
    TextReason.AMBIGUOUS_A: "the 'a' of '{part}' could be an ace or an article",
    TextReason.UNCLEAR_PLURAL: "'{part}' could be several cards or one spade",
    TextReason.UNCLEAR_SUIT: "'{part}' does not go with any one card",
    DouDizhuReason.WRONG_NAME: "'{part}' does not describe {ranks}",
    DouDizhuReason.SHAPE_WITHOUT_CARDS: "'{part}' names a shape but no cards",
    TextReason.PASS_WITH_CARDS: "'{part}' is a pass, and must stand alone",
    DouDizhuReason.TOO_MANY_OF_RANK: "a deck does not hold {ranks}",
    DouDizhuReason.CARDS_NOT_HELD: "the hand lacks {missing} for {ranks}",
    DouDizhuReason.NAME_THE_WILD: "the hand lacks {missing}: write a wild card as {wild}",
    DouDizhuReason.NO_WILD_CARDS: "a wild card can be named only in 'text', and with the field 'wild'",
    # Plays
    DouDizhuReason.NOT_A_PLAY: "{ranks} is not a play",
    DouDizhuReason.KICKERS_FORBIDDEN: "{ranks} is not a play with tournament kickers",
    DouDizhuReason.TOO_LOW: "{play.ranks} does not beat {over.ranks}",
    DouDizhuReason.WRONG_SHAPE: "{play.ranks} is not of the shape and length of {over.ranks}",
    DouDizhuReason.MUST_LEAD: "the leader may not pass",
    MoveReason.HAND_OVER: "the hand is already over",
    # Positions
    RequestReason.ILLEGAL_MOVE: "history[{index}] is illegal: {refusal}",
    RequestReason.WRONG_BOTTOM: "the bottom is 3 cards, not {size}",
    RequestReason.MORE_THAN_A_DECK: "the hand and the history hold {ranks} more than a deck does",
    RequestReason.HANDS_EXCEED_A_DECK: "the hands hold {ranks} more than a deck does",
    RequestReason.TOO_MANY_CARDS: "'solve' takes at most {hand} cards in a hand, and {limit} in all",
    RequestReason.TOO_MUCH_WORK: "the solver gave up at its limit of {limit:,} positions",
    RequestReason.WRONG_CARD_COUNT: "seat {seat} (landlord 0) played and holds {size} cards, not {dealt}",
    RequestReason.BOTTOM_NOT_HELD: "the landlord cannot have held the bottom cards {ranks}",
    RequestReason.MORE_THAN_TWO_DECKS: "that is {extra} more than two decks hold",
    RequestReason.WRONG_HAND_SIZE: "seat {seat} (first leader 0) has {left} cards left, not {size}",
    RequestReason.WRONG_READING: "{cards} can be played only as: {readings}",
}
# Some of these have the same codes as Dou Dizhu's, and other details.
_GUANDAN_WORDS: dict[Reason, str] = {
    GuandanReason.BAD_RANGE: "'{part}' is no range: runs go from A, through 2, up to A",
    GuandanReason.NO_SUCH_FLUSH: "the cards are not of one suit",
    GuandanReason.NOT_A_PLAY: "{cards} is not a play",
    GuandanReason.RANKS_MAKE_NO_PLAY: "{ranks} is not a play",
    GuandanReason.TOO_LOW: "{play} does not beat {over}",
    GuandanReason.WRONG_SHAPE: "{play} is not of the shape of {over}",
}


def in_words(refusal: Refusal) -> str:
    words = WORDS | _GUANDAN_WORDS if isinstance(refusal.reason, GuandanReason) else WORDS
    return words.get(refusal.reason, refusal.reason).format_map(
        {name: _shown(each) for name, each in refusal.details.items()}
    )


def _shown(detail: object) -> object:
    if isinstance(detail, Refusal):
        return in_words(detail)
    if isinstance(detail, Play):
        return write_cards(detail.cards)
    return write_cards(detail) if type(detail) is tuple else detail
