import pytest

from bot.games.doudizhu.review import DouDizhuCoach
from bot.locales import speaking
from bot.messages.history.review import review
from bot.messages.kit.card_text import EMOJI_NAMES, CardFaces
from bot.messages.kit.seat_names import seat_names
from engine.cards import DECK_WITH_JOKERS
from engine.doudizhu.actions import Bid, Double
from engine.doudizhu.computer.review.findings import BadBet, Fault, Hindsight, Mistake, Proof, Reason, Review
from engine.doudizhu.plays import readings
from engine.doudizhu.view import Move, PublicView, Rules, SeatView


@pytest.mark.parametrize("locale", ["en-US", "zh-CN", "zh-TW"])
def test_every_reason_has_words_and_the_longest_review_fits_a_message(locale):
    faces, hand = CardFaces(), tuple(DECK_WITH_JOKERS[:20])
    faces.use(dict.fromkeys(EMOJI_NAMES, 2**62))
    view, all_of_it = (
        SeatView(PublicView(Rules(), 1, 0, landlord=0), 0, hand),
        Move(0, hand, readings("333444555666777888")[0]),
    )
    bets = [BadBet(view, Bid(3), Bid(0), 1), BadBet(view, Double(True), Double(False), 1)]
    for fault in Fault:
        reason = Reason(fault, 1, readings("34567")[0])
        mistakes = [Mistake(view, all_of_it, all_of_it, 0, 1, reason)] * 3
        hindsight = Hindsight(40, 0, Proof(2, all_of_it))
        found = Review(False, [1] * 50, mistakes, bets, 50, False, False, 9, hindsight)
        with speaking(locale):
            seats = seat_names([letter * 32 for letter in "abc"], faces)
            (container,) = review("Review", DouDizhuCoach(), seats, found, None).parts
        text = "".join(part.get("content", "") for part in container["components"])
        assert text.count("💡") == 5 and len(text) <= 4000
