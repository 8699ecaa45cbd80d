"""What some text says of a play: its ranks, any suits, and the shapes that it may be."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from engine.cards import Cards, read_cards
from engine.guandan.cards import DECK, JOKERS, WILD, WILD_CARD, ranks_of
from engine.guandan.notation.dialect import DIALECT
from engine.guandan.plays import ALL_JOKERS, Form, forms_of, readings
from engine.guandan.reasons import GuandanReason
from engine.refusal import Refusal
from engine.talk.hearing import Said, hear
from engine.talk.reasons import TextReason
from engine.talk.words import SOME_JOKER, normalized


class TypedPlay(NamedTuple):
    ranks: str  # with `WILD` for each wild card that was named; empty for a pass
    named: Cards = ()  # the natural cards that were given a suit
    forms: tuple[Form, ...] = ()  # what the ranks can be, under any name that they were given


def read_play(text: str, level: str, hand: Cards | None = None) -> TypedPlay:
    """A hand settles which joker is meant, and whether `9s` is a spade. It need not hold the play."""
    if cards := _written_exactly(text, level, hand):
        ranks = ranks_of(cards, level)
        return TypedPlay(ranks, _naturals(cards, level), forms_of(ranks, level))
    held = None if hand is None else ranks_of(hand, level)
    said = hear(text, DIALECT, held, hand)
    if said.is_pass:
        return TypedPlay("", said.named_cards("", DECK))
    ranks = _with_jokers_named(said, held)
    if not ranks:
        raise (
            Refusal(GuandanReason.SHAPE_WITHOUT_CARDS, part=said.names[0][1])
            if said.names
            else Refusal(GuandanReason.NO_CARDS)
        )
    _check_bombs(said, held)
    named = said.named_cards(ranks, DECK)
    ranks = ranks.replace(level, WILD, named.count(WILD_CARD[level]))
    said.check_articles(held, lambda aces: bool(forms_of(ranks + aces, level)))
    return TypedPlay(ranks, _naturals(named, level), _named_forms(said, ranks, level))


def _written_exactly(text: str, level: str, hand: Cards | None) -> Cards:
    """In `3s 4s 5s 6s 7s` no s is a plural, nor in `3s 3s`. A lone `3s` may be, if there is a hand to ask."""
    with suppress(ValueError):
        cards = read_cards(normalized(text).replace("10", "T").replace(",", " "))
        if readings(cards, level) and (hand is None or len(cards) > 1):
            return cards
        if cards and hand is None:
            raise Refusal(GuandanReason.NOT_A_PLAY, cards=cards)
    return ()


def _naturals(cards: Cards, level: str) -> Cards:
    return tuple(card for card in cards if card != WILD_CARD[level])


def _with_jokers_named(said: Said, hand: str | None) -> str:
    """Jokers that are played together are all four, or else all of one kind."""
    ranks = said.ranks
    if SOME_JOKER not in ranks:
        return ranks
    jokers = [rank for rank in ranks if rank in SOME_JOKER + JOKERS]
    if len(jokers) == len(ranks) == len(ALL_JOKERS):
        return ALL_JOKERS
    kinds = [kind for kind in JOKERS if kind in jokers]
    kinds = kinds or [kind for kind in JOKERS if hand is None or hand.count(kind) >= len(jokers)]
    if len(kinds) > 1:
        raise said.which_joker()
    if not kinds and hand and all(kind in hand for kind in JOKERS) and len(jokers) == len(JOKERS):
        raise Refusal(GuandanReason.RANKS_MAKE_NO_PLAY, ranks=ranks.replace(SOME_JOKER, "") + JOKERS)
    return ranks.replace(SOME_JOKER, (kinds or JOKERS)[0])


def _check_bombs(said: Said, hand: str | None) -> None:
    """`9炸` was read as four nines. That is a guess if more are held, or if it could be a bomb's size."""
    counts = Counter(hand or "")
    for phrase, ranks in said.parts:
        if phrase.kind == "bomb_of":
            rank, others = ranks[0], [count for held, count in counts.items() if held not in ranks + WILD]
            a_size = rank.isdigit() and 4 <= int(rank) <= max(others, default=0) + counts[WILD]
            if counts[rank] > len(ranks) or (a_size and phrase.words[0].rank):
                raise Refusal(TextReason.UNCLEAR_COUNT, part=phrase.typed)


def _named_forms(said: Said, ranks: str, level: str) -> tuple[Form, ...]:
    if not (forms := forms_of(ranks, level)):
        raise Refusal(GuandanReason.RANKS_MAKE_NO_PLAY, ranks=ranks)
    for name, typed in said.names:
        if not (forms := tuple(form for form in forms if form.shape in name.shapes)):
            raise Refusal(GuandanReason.WRONG_NAME, part=typed, ranks=ranks)
    return forms
