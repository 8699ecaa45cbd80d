import pytest

from engine.cards import DECK_WITH_JOKERS, STANDARD_DECK, Suit, face_of, read_cards, suit_of, write_cards


def test_a_card_is_its_suit_and_its_face():
    assert read_cards("Kh As B R") == (0x0D, 0x11, 0x41, 0x42)
    assert (suit_of(0x3A), face_of(0x3A)) == (Suit.DIAMONDS, 10)


def test_the_decks_hold_each_card_once():
    assert (len(set(STANDARD_DECK)), len(set(DECK_WITH_JOKERS))) == (52, 54)


def test_cards_read_back_in_any_case():
    text = write_cards(DECK_WITH_JOKERS)
    assert read_cards(text) == read_cards(text.upper()) == DECK_WITH_JOKERS


@pytest.mark.parametrize("text", ["1h", "K", "Kx", "KhAs"])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="not a card"):
        read_cards(text)
