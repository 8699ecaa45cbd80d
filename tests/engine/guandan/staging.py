"""Positions written as short text."""

from engine.cards import read_cards, write_cards
from engine.game import Deal
from engine.guandan.actions import Give, Pass, judge
from engine.guandan.cards import DECK, HAND_SIZE, in_hand_order, without
from engine.guandan.game import Guandan

GAME = Guandan()


def deal(*hands, level="5", stacks=(30,) * 4, opener=0, **rules):
    """Each hand starts with the cards given, and is filled up with others, lowest first."""
    given = [read_cards(hand) for hand in (*hands, "", "", "", "")[:4]]
    spare = iter(reversed(in_hand_order(without(DECK, sum(given, ())), level)))
    deck = [
        card for cards in given for card in (*cards, *(next(spare) for _ in range(HAND_SIZE - len(cards))))
    ]
    return GAME.deal(Deal((tuple(deck),), {"levels": level * 2} | rules, 10, stacks, opener))


def table(*hands, **options):
    """Play has begun, and each seat holds only what is given."""
    state = deal(**options)
    held = tuple(in_hand_order(read_cards(hand), state.public.level) for hand in (*hands, "B", "B", "R")[:4])
    return state._replace(hands=held, public=state.public._replace(counts=tuple(map(len, held))))


def play(state, *moves):
    """Each move is `p`, or cards in their first reading."""
    for move in moves:
        action = Pass() if move == "p" else judge(state.public, read_cards(move))[0]
        state = GAME.apply(state, state.public.turn, action)
    return state


def give(state, seat, card):
    return GAME.apply(state, seat, Give(*read_cards(card)))


def written(play):
    return f"{write_cards(play.cards)} {play.shape}"
