"""The referee: the only code that holds everyone's cards."""

from typing import NamedTuple

from engine.cards import Cards
from engine.game import Deal, seats_on
from engine.refusal import MoveReason, Refusal
from engine.zhajinhua import settlement
from engine.zhajinhua.actions import (
    Action,
    AllIn,
    Call,
    CallOn,
    Compare,
    Fold,
    Look,
    Play,
    Raise,
    Show,
    StopCalling,
)
from engine.zhajinhua.hands import challenger_wins, in_hand_order
from engine.zhajinhua.prices import call_price, calls_by_order, may_show, price_of
from engine.zhajinhua.reasons import ZhaJinHuaReason
from engine.zhajinhua.view import Event, HouseRules, PublicView, Seat, SeatView, Status

MOST_ANTES_IN_A_STACK = 400


class Order(NamedTuple):
    """A seat's Call to the end, which the others are not told of."""

    price: int = 0  # none, if 0
    calls: int = 0  # that its orders have made in this hand


class State(NamedTuple):
    public: PublicView
    hands: tuple[Cards, ...]
    orders: tuple[Order, ...]
    turn_number: int = 0

    @property
    def turn(self) -> int | None:
        return self.public.turn

    @property
    def waiting(self) -> frozenset[int]:
        return seats_on(self.turn)

    def decision(self, seat: int) -> int:
        """A price is offered only in turn, and then only the seat's own look can change it.

        Calls by order do not count, so that none gets a press of Fold or Stop refused.
        """
        return sum(event.seat == seat for event in self.public.events) - self.orders[seat].calls


def start(deal: Deal) -> State:
    """The antes are in, and seat n holds the nth three cards of the deck."""
    ante, players = deal.stake, len(deal.stacks)
    rules = {**HouseRules()._asdict(), **deal.rules}
    order = tuple((deal.opener + step) % players for step in range(1, players + 1))
    table = PublicView(
        rules=HouseRules(str(rules["two_three_five"]), int(rules["rounds"]), bool(rules["bonus"])),
        ante=ante,
        dealer=order[-1],
        seats=tuple(Seat(ante, min(stack, MOST_ANTES_IN_A_STACK * ante) - ante) for stack in deal.stacks),
        live=order,
        bet=ante,
        round=1,
        turn=order[0],
    )
    hands = tuple(in_hand_order(deal.decks[0][3 * n : 3 * n + 3]) for n in range(players))
    return State(table, hands, (Order(),) * players)


def apply(state: State, seat: int, action: Action) -> State:
    table, order = state.public, state.orders[seat]
    if isinstance(action, Show) and may_show(table, seat):
        return state._replace(public=settlement.showing(table, state.hands))
    if table.result:
        raise Refusal(MoveReason.HAND_OVER)
    match action:
        case Show():
            raise Refusal(MoveReason.UNKNOWN_ACTION)
        case StopCalling() if not order.price:
            raise Refusal(ZhaJinHuaReason.NOT_CALLING)
        case StopCalling():
            return _with_order(state, seat, Order(0, order.calls))
        case CallOn():
            return _with_order(
                _played(state, seat, Call()), seat, Order(call_price(table, seat), order.calls)
            )
    after = _played(state, seat, action)
    if not order.price or isinstance(action, Look):
        return after
    by_order = isinstance(action, Call) and calls_by_order(seat_view(state, seat))
    return _with_order(after, seat, Order(order.price * by_order, order.calls + by_order))


def _with_order(state: State, seat: int, order: Order) -> State:
    return state._replace(orders=(*state.orders[:seat], order, *state.orders[seat + 1 :]))


def _played(state: State, seat: int, action: Play) -> State:
    event = _judged(state, seat, action)
    table = _after(state.public, event)
    ends_turn = seat == state.turn and not isinstance(action, Look)
    if event.won and isinstance(action, AllIn):
        table = settlement.all_in_won(table, seat)
    elif len(table.live) == 1:
        table = settlement.last_left(table)
    elif ends_turn:
        table = _next_turn(table, seat, state.hands)
    if table.result and table.rules.bonus:
        table = settlement.with_bonus(table, state.hands)
    return State(table, state.hands, state.orders, state.turn_number + ends_turn)


def seat_view(state: State, seat: int) -> SeatView:
    table = state.public
    if table.result is None:
        hand = state.hands[seat] if table.seats[seat].looked else ()
        return SeatView(table, seat, hand, order=state.orders[seat].price)
    compared = tuple((other, state.hands[other]) for other in _compared_with(table, seat))
    return SeatView(table, seat, state.hands[seat], compared)


def _compared_with(table: PublicView, seat: int) -> list[int]:
    defenders = {other for event in table.events if event.seat == seat for other in event.defenders}
    challengers = {event.seat for event in table.events if seat in event.defenders}
    return sorted(defenders | challengers)


def _judged(state: State, seat: int, action: Play) -> Event:
    table, hands = state.public, state.hands
    event = Event(seat, action, price_of(table, seat, action), table.round, not table.seats[seat].looked)
    if not isinstance(action, Compare | AllIn):
        return event
    defenders = (action.defender,) if isinstance(action, Compare) else table.opponents(seat)
    won = all(challenger_wins(hands[seat], hands[other], table.rules.two_three_five) for other in defenders)
    return event._replace(defenders=defenders, won=won)


def _after(table: PublicView, event: Event) -> PublicView:
    seat, action, seats = event.seat, event.action, list(table.seats)
    paid, stack, looked, _ = seats[seat]
    seats[seat] = Seat(paid + event.price, stack - event.price, looked or isinstance(action, Look))
    bet = action.antes * table.ante if isinstance(action, Raise) else table.bet
    table = table._replace(seats=tuple(seats), bet=bet, events=(*table.events, event))
    if event.defenders:
        return _without(table, event.defenders if event.won else (seat,), Status.BEATEN)
    return _without(table, (seat,), Status.FOLDED) if isinstance(action, Fold) else table


def _without(table: PublicView, losers: tuple[int, ...], why: Status) -> PublicView:
    return table._replace(
        seats=tuple(seat._replace(out=why) if n in losers else seat for n, seat in enumerate(table.seats)),
        live=tuple(seat for seat in table.live if seat not in losers),
    )


def _next_turn(table: PublicView, seat: int, hands: tuple[Cards, ...]) -> PublicView:
    for other in table.live:
        if table.place(other) > table.place(seat):
            return table._replace(turn=other)
    if table.round == table.rules.rounds:
        return settlement.showdown(table, hands)
    return table._replace(turn=table.live[0], round=table.round + 1)
