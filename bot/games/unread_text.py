"""Why typed text could not be read, in any game."""

from bot.locales import N_
from bot.messages.kit.names import escape
from engine.refusal import Reason
from engine.talk.reasons import TextReason

LONGEST_QUOTE = 40

TEXT_WORDS: dict[Reason, str] = {
    TextReason.AMBIGUOUS_A: N_(
        "“{part}” could include an ace. Write “ace” if it does, or leave out the “a”."
    ),
    TextReason.AMBIGUOUS_RANGE: N_(
        "“{part}” could be a straight or two cards. Write 3 to 7 for a straight, or list the cards."
    ),
    TextReason.AMBIGUOUS_X: N_(
        "“{part}” means different jokers to different people. Write B for the small one, R for the big."
    ),
    TextReason.LONE_ONE: N_("“{part}” is no card. Write A for an ace, or 10 for a ten."),
    TextReason.NOT_UNDERSTOOD: N_("I did not understand “{part}”, so nothing was played."),
    TextReason.PASS_WITH_CARDS: N_("“{part}” means pass, but you also named cards. Do one or the other."),
    TextReason.TEXT_TOO_LONG: N_("That is too long: a play takes at most {limit} characters."),
    TextReason.UNCLEAR_COUNT: N_(
        "I cannot tell how many of each card “{part}” means. Please list the cards."
    ),
    TextReason.UNCLEAR_PLURAL: N_(
        "“{part}” could be several cards or one spade. List the cards, and write ♠ for a spade."
    ),
    TextReason.UNCLEAR_SUIT: N_(
        "I cannot tell which card “{part}” goes with. Put each suit just before its card, as in ♠8."
    ),
    TextReason.WHICH_JOKER: N_("“{part}” could be either joker. Write B for the small one, R for the big."),
}


def quoted(part: str) -> str:
    return escape(part[:LONGEST_QUOTE])
