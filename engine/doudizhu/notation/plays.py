"""Plays as people type them. Every character must mean something, and nothing is guessed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import DECK_WITH_JOKERS, Cards
from engine.doudizhu.notation.dialect import DIALECT
from engine.doudizhu.plays.catalogue import Play, Shape
from engine.doudizhu.plays.ranks import (
    JOKERS,
    WHOLE_DECK,
    in_rank_order,
    ranks_of,
    tally_of,
    without,
)
from engine.doudizhu.plays.wild import wild_readings
from engine.doudizhu.reasons import DouDizhuReason
from engine.refusal import Refusal
from engine.talk.hearing import Said, hear
from engine.talk.phrases import Name
from engine.talk.reasons import TextReason
from engine.talk.words import SOME_JOKER, WILD


class TypedPlay(NamedTuple):
    ranks: str  # empty for a pass
    named: Cards = ()  # those of the cards that were given a suit
    shape: Shape | None = None  # if a name leaves only one


def read_play(text: str, hand: str | None = None, wild: str = "") -> str:
    """The ranks that the text names, or "" for a pass. With a hand, they must be in it."""
    return _read(_hear(text, hand, wild), hand, wild).ranks


def read_from_hand(text: str, hand: Cards, wild: str = "") -> TypedPlay:
    """All that the text says of a play from this hand."""
    return _read(_hear(text, ranks_of(hand), wild, hand), ranks_of(hand), wild)


def _hear(text: str, hand: str | None, wild: str, cards: Cards | None = None) -> Said:
    if wild:  # the star that it shows for a suit says nothing more
        text = re.sub(f"★(?={'10|T' if wild == 'T' else wild})", " ", text, flags=re.IGNORECASE)
        hand = hand and hand + WILD * hand.count(wild)
    return hear(text, DIALECT, hand, cards, with_symbols=cards is not None)


def _read(said: Said, hand: str | None, wild: str) -> TypedPlay:
    def readings(ranks: str) -> Sequence[Play]:
        return () if without(ranks, WHOLE_DECK) else wild_readings(tally_of(ranks), "classic", wild)

    if said.is_pass:
        return TypedPlay("", said.named_cards("", DECK_WITH_JOKERS))
    ranks = in_rank_order(_with_jokers_named(said, hand).replace(WILD, _wild_named(said, wild)))
    if not ranks:
        raise (
            Refusal(DouDizhuReason.SHAPE_WITHOUT_CARDS, part=said.names[0][1])
            if said.names
            else Refusal(DouDizhuReason.NO_CARDS)
        )
    if extra := without(ranks, WHOLE_DECK):
        raise Refusal(DouDizhuReason.TOO_MANY_OF_RANK, ranks=extra[0] * ranks.count(extra[0]))
    said.check_articles(hand, lambda aces: bool(readings(ranks + aces)))
    shape = _named_shape(said.names, ranks, readings(ranks)) if said.names else None
    if hand is not None and (missing := without(ranks, hand)):
        if wild and wild in without(hand, ranks) and set(missing).isdisjoint(JOKERS):
            raise Refusal(DouDizhuReason.NAME_THE_WILD, missing=missing, wild=wild)
        raise Refusal(DouDizhuReason.CARDS_NOT_HELD, ranks=ranks, missing=missing)
    return TypedPlay(ranks, said.named_cards(ranks, DECK_WITH_JOKERS), shape)


def _with_jokers_named(said: Said, hand: str | None) -> str:
    ranks = said.ranks.replace(SOME_JOKER * 2, JOKERS)
    if SOME_JOKER not in ranks:
        return ranks
    held = [joker for joker in JOKERS if hand is None or joker in hand]
    if len(held) > 1:
        raise said.which_joker()
    return ranks.replace(SOME_JOKER, held[0] if held else JOKERS[0])


def _wild_named(said: Said, wild: str) -> str:
    if WILD in said.ranks and not wild:
        raise Refusal(DouDizhuReason.NO_WILD_CARDS)
    if WILD in said.ranks and wild in said.ranks:  # "wild 7" is one card or two
        raise Refusal(TextReason.UNCLEAR_COUNT, part=said.text)
    return wild


def _named_shape(names: list[tuple[Name, str]], ranks: str, fitting: Sequence[Play]) -> Shape | None:
    for name, typed in names:
        fitting = [p for p in fitting if p.shape in name.shapes and name.chain in (None, p.length > 1)]
        if not fitting:
            raise Refusal(DouDizhuReason.WRONG_NAME, part=typed, ranks=ranks)
    shapes = {play.shape for play in fitting}
    return shapes.pop() if len(shapes) == 1 else None
