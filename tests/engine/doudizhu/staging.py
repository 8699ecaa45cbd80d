"""Hands set up for tests."""

from random import Random

from engine.cards import DECK_WITH_JOKERS
from engine.doudizhu.actions import Bid, Pass, PlayCards
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.notation.plays import read_play
from engine.doudizhu.plays.ranks import in_hand_order, take
from engine.game import Deal
from engine.refusal import Refusal
from tools.testing import deals

GAME = DouDizhu()


def deal(seed=0, stacks=(5000, 5000, 5000), opener=0, stake=10, **rules):
    rng = Random(seed)
    decks = deals.random_decks(GAME, rng)
    return Deal(decks, rules, stake, stacks, opener)


def bid(state, *values):
    for value in values:
        state = GAME.apply(state, state.turn, Bid(value))
    return state


def holding(state, *hands):
    """The same moment with these ranks in the hands, however few."""
    deck, dealt = DECK_WITH_JOKERS, []
    for ranks in hands:
        dealt.append(in_hand_order(take(deck, ranks)))
        deck = tuple(card for card in deck if card not in dealt[-1])
    return state._replace(hands=tuple(dealt), public=state.public._replace(counts=tuple(map(len, dealt))))


def table(*hands, **options):
    """Seat 0 is landlord at 1, and about to lead."""
    return holding(bid(GAME.deal(deal(**options)), 1, 0, 0), *hands)


def play(state, *typed):
    for text in typed:
        ranks = read_play(text)
        action = PlayCards(take(state.hands[state.turn], ranks)) if ranks else Pass()
        state = GAME.apply(state, state.turn, action)
    return state


def view(state):
    return GAME.seat_view(state, state.turn)


def refusal(function, *arguments):
    try:
        function(*arguments)
    except Refusal as refused:
        return refused
    raise AssertionError("it was accepted")


def random_deal(seed):
    return deals.random_deal(GAME, Random(seed))


def wild_table(*hands, wild="7", **options):
    state = table(*hands, wild_cards=True, **options)
    return state._replace(public=state.public._replace(wild=wild))
