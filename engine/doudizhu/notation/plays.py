"""Plays as people type them. Every character must mean something, and nothing is guessed."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import DECK_WITH_JOKERS, Cards
from engine.doudizhu.notation.dialect import DIALECT
from engine.doudizhu.plays.catalogue import Play, Shape, readings
from engine.doudizhu.plays.ranks import (
    JOKERS,
    WHOLE_DECK,
    in_rank_order,
    ranks_of,
    without,
)
from engine.doudizhu.reasons import DouDizhuReason
from engine.refusal import Refusal
from engine.talk.hearing import Said, hear
from engine.talk.phrases import Name
from engine.talk.words import SOME_JOKER


class TypedPlay(NamedTuple):
    ranks: str  # empty for a pass
    named: Cards = ()  # those of the cards that were given a suit
    shape: Shape | None = None  # if a name leaves only one


def read_play(text: str, hand: str | None = None) -> str:
    """The ranks that the text names, or "" for a pass. With a hand, they must be in it."""
    return _read(hear(text, DIALECT, hand, with_symbols=False), hand).ranks


def read_from_hand(text: str, hand: Cards) -> TypedPlay:
    """All that the text says of a play from this hand."""
    return _read(hear(text, DIALECT, ranks_of(hand), hand), ranks_of(hand))


def _read(said: Said, hand: str | None) -> TypedPlay:
    if said.is_pass:
        return TypedPlay("", said.named_cards("", DECK_WITH_JOKERS))
    ranks = in_rank_order(_with_jokers_named(said, hand))
    if not ranks:
        raise (
            Refusal(DouDizhuReason.SHAPE_WITHOUT_CARDS, part=said.names[0][1])
            if said.names
            else Refusal(DouDizhuReason.NO_CARDS)
        )
    if extra := without(ranks, WHOLE_DECK):
        raise Refusal(DouDizhuReason.TOO_MANY_OF_RANK, ranks=extra[0] * ranks.count(extra[0]))
    said.check_articles(hand, lambda aces: bool(readings(ranks + aces)))
    shape = _named_shape(said.names, ranks)
    if hand is not None and (missing := without(ranks, hand)):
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


def _named_shape(names: list[tuple[Name, str]], ranks: str) -> Shape | None:
    fitting: Sequence[Play] = readings(ranks) if names else ()
    for name, typed in names:
        fitting = [p for p in fitting if p.shape in name.shapes and name.chain in (None, p.length > 1)]
        if not fitting:
            raise Refusal(DouDizhuReason.WRONG_NAME, part=typed, ranks=ranks)
    shapes = {play.shape for play in fitting}
    return shapes.pop() if len(shapes) == 1 else None
