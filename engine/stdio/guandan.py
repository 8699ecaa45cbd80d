"""The requests about Guandan."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from engine.cards import Card, Cards, suit_of, write_cards
from engine.game import Deal
from engine.guandan import computer
from engine.guandan.actions import Pass
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import DECK, HAND_SIZE, LEVELS, WILD, WILD_CARD, in_hand_order, ranks_of
from engine.guandan.notation.plays import read_play
from engine.guandan.plays import Form, Play, Shape, readings
from engine.guandan.reasons import GuandanReason
from engine.guandan.rules import State, apply, start
from engine.guandan.view import SeatView
from engine.refusal import MoveReason, Refusal
from engine.stdio import fields
from engine.stdio.errors import RequestReason
from engine.stdio.fields import Message

LONGEST_HISTORY = 4 * len(DECK)  # each card played alone, and passed by the three others

_A_PLAY = """a play, such as {"cards": "3s 3h", "shape": "pair", "rank": "3"}"""


def read(request: Message) -> Message:
    level = _level(request)
    ranks, named, forms = read_play(fields.text(request, "text"), level)
    _check_decks(named)
    if extra := Counter(ranks) - Counter(ranks_of(DECK, level)):
        raise Refusal(RequestReason.MORE_THAN_TWO_DECKS, extra="".join(extra.elements()))
    cards = named + (WILD_CARD[level],) * ranks.count(WILD)
    shapes = [form.shape for form in forms]
    found: list[Form] | list[Play]
    if ranks and len(cards) == len(ranks):
        if not (found := [play for play in readings(cards, level) if play.shape in shapes]):
            raise _wrong_reading(cards, level)
    elif shapes == [Shape.STRAIGHT_FLUSH] and len({*map(suit_of, named)}) > 1:
        raise Refusal(GuandanReason.NO_SUCH_FLUSH, ranks=ranks)
    else:  # where suits are left out, they are mixed unless it is called a straight flush
        found = [
            form for form in forms if form.shape is not Shape.STRAIGHT_FLUSH or Shape.STRAIGHT not in shapes
        ]
    return {"readings": [{"shape": each.shape, "rank": each.rank} for each in found]}


def moves(request: Message) -> Message:
    level = _level(request)
    held = best_plan(_hand(request, level), level).holding
    over = _play(request["over"], "over", level) if "over" in request else None
    return {"moves": [_written(held.play(form)) for form in held.forms(over)]}


def choose(request: Message) -> Message:
    level, skill = _level(request), fields.one_of(request, "level", computer.LEVELS, "hard")
    history = request.get("history", [])
    if not isinstance(history, list) or len(history) > LONGEST_HISTORY:
        wanted = f"a list of at most {LONGEST_HISTORY} plays and nulls"
        raise Refusal(RequestReason.BAD_FIELD, field="history", wanted=wanted)
    view = _view_after(history, _hand(request, level), level)
    # Seeded by the position, so that a request always gets one reply but chance differs from move to move.
    action = computer.choose(view, skill, Random(f"{view.hand} {view.unseen} {len(history)}"))
    return {"play": _written(action) if isinstance(action, Play) else None}


def _view_after(history: list[object], hand: Cards, level: str) -> SeatView:
    """The view of whoever is next, in a hand with no tribute that seat 0 led."""
    state = start(Deal((DECK,), {"length": "one", "levels": level * 2}, 1, (1,) * 4, 0))
    for number, move in enumerate(history):
        try:
            state = _after_move(state, None if move is None else _play(move, "history", level))
        except Refusal as refusal:
            raise Refusal(RequestReason.ILLEGAL_MOVE, index=number, refusal=refusal) from None
    public, seat = state.public, _next_seat(state)
    _check_decks([*hand, *(card for move in public.history if move.play for card in move.play.cards)])
    if len(hand) != public.counts[seat]:
        raise Refusal(RequestReason.WRONG_HAND_SIZE, seat=seat, left=public.counts[seat], size=len(hand))
    return SeatView(public, seat, hand)


def _after_move(state: State, play: Play | None) -> State:
    seat, hands = _next_seat(state), [*state.hands]
    if play is None:
        return apply(state, seat, Pass())
    if play.size > len(hands[seat]):
        raise Refusal(RequestReason.WRONG_HAND_SIZE, seat=seat, left=len(hands[seat]), size=play.size)
    # Only the number of a seat's cards is known, so it is handed those that it plays.
    hands[seat] = play.cards + hands[seat][play.size :]
    return apply(state._replace(hands=tuple(hands)), seat, play)


def _next_seat(state: State) -> int:
    if state.public.turn is None:
        raise Refusal(MoveReason.HAND_OVER)
    return state.public.turn


def _level(request: Message) -> str:
    return fields.rank(request, "level_rank", LEVELS)


def _hand(request: Message, level: str) -> Cards:
    hand = fields.suited_cards(request, "hand")
    _check_decks(hand)
    if len(hand) > HAND_SIZE + 1:
        raise Refusal(RequestReason.BAD_FIELD, field="hand", wanted=f"at most {HAND_SIZE + 1} cards")
    return in_hand_order(hand, level)


def _play(given: object, field: str, level: str) -> Play:
    """The shape and the rank may be left out where the cards settle them."""
    if not isinstance(given, dict):
        raise Refusal(RequestReason.BAD_FIELD, field=field, wanted=_A_PLAY)
    cards = fields.suited_cards(given, "cards")
    _check_decks(cards)
    shape, rank = given.get("shape"), given.get("rank")
    found = [
        play for play in readings(cards, level) if shape in (None, play.shape) and rank in (None, play.rank)
    ]
    if len(found) != 1:
        raise _wrong_reading(cards, level)
    return found[0]


def _wrong_reading(cards: Cards, level: str) -> Refusal:
    if found := " or ".join(f"{play.shape} of rank {play.rank}" for play in readings(cards, level)):
        return Refusal(RequestReason.WRONG_READING, cards=cards, readings=found)
    return Refusal(GuandanReason.NOT_A_PLAY, cards=cards) if cards else Refusal(GuandanReason.NO_CARDS)


def _check_decks(cards: Iterable[Card]) -> None:
    if extra := tuple(card for card, copies in Counter(cards).items() for _ in range(copies - 2)):
        raise Refusal(RequestReason.MORE_THAN_TWO_DECKS, extra=extra)


def _written(play: Play) -> Message:
    return {"cards": write_cards(play.cards), "shape": play.shape, "rank": play.rank}
