"""What each action costs, or why it is not allowed. Buttons and the referee both ask here."""

from engine.refusal import MoveReason, Refusal
from engine.zhajinhua.actions import RAISES, Action, AllIn, Call, Compare, Fold, Look, Raise
from engine.zhajinhua.reasons import ZhaJinHuaReason
from engine.zhajinhua.view import PublicView, SeatView

FIRST_COMPARE_ROUND = 2


def prices(view: SeatView) -> dict[Action, int]:
    """Every play that the seat may take now, in or out of turn, with its price."""
    table, offers = view.public, dict[Action, int]()
    bets: list[Action] = [Call(), *RAISES, *map(Compare, sorted(table.opponents(view.seat))), AllIn()]
    plays: list[Action] = [Look(), *(bets if table.turn == view.seat else ()), Fold()]
    for action in plays:
        try:
            offers[action] = price_of(table, view.seat, action)
        except Refusal:
            continue
    return offers


def allows(view: SeatView, action: Action) -> bool:
    try:
        price_of(view.public, view.seat, action)
    except Refusal:
        return False
    return True


def price_of(table: PublicView, seat: int, action: Action) -> int:
    if table.turn is None:
        raise Refusal(MoveReason.HAND_OVER)
    if seat not in table.live:
        raise Refusal(ZhaJinHuaReason.NOT_IN_HAND)
    if isinstance(action, Look) and table.seats[seat].looked:
        raise Refusal(ZhaJinHuaReason.ALREADY_LOOKED)
    if isinstance(action, Look | Fold):
        return 0
    if seat != table.turn:
        raise Refusal(MoveReason.NOT_YOUR_TURN, turn=table.turn)
    price, stack = _price_in_turn(table, seat, action), table.seats[seat].stack
    if price > stack:
        raise Refusal(ZhaJinHuaReason.CANNOT_AFFORD, price=price, stack=stack)
    return price


def calls_by_order(view: SeatView) -> bool:
    """Whether the seat's order to call still stands. Prices only rise, so one that has lapsed stays so."""
    table, seat = view.public, view.seat
    in_play = table.turn is not None and seat in table.live
    return in_play and view.order == call_price(table, seat) <= table.seats[seat].stack


def may_show(table: PublicView, seat: int) -> bool:
    result = table.result
    if result is None or result.shown[seat]:
        return False
    return table.live == (seat,) and table.events[-1].action == Fold()


def call_price(table: PublicView, seat: int) -> int:
    return _price_of_bet(table, seat, table.bet)


def _price_of_bet(table: PublicView, seat: int, bet: int) -> int:
    return 2 * bet if table.seats[seat].looked else bet


def _price_in_turn(table: PublicView, seat: int, action: Action) -> int:
    match action:
        case Call():
            return call_price(table, seat)
        case Compare(defender):
            return _compare_price(table, seat, defender)
        case Raise(antes) if action in RAISES:
            return _raise_price(table, seat, antes * table.ante)
        case AllIn():
            return _all_in_price(table, seat)
    raise Refusal(MoveReason.UNKNOWN_ACTION)


def _raise_price(table: PublicView, seat: int, bet: int) -> int:
    if bet <= table.bet:
        raise Refusal(ZhaJinHuaReason.RAISE_TOO_LOW, bet=table.bet)
    return _price_of_bet(table, seat, bet)


def _compare_price(table: PublicView, seat: int, defender: int) -> int:
    if defender == seat or defender not in table.live:
        raise Refusal(ZhaJinHuaReason.NO_SUCH_OPPONENT)
    if table.round < FIRST_COMPARE_ROUND and len(table.live) > 2:
        raise Refusal(ZhaJinHuaReason.COMPARE_TOO_EARLY, round=FIRST_COMPARE_ROUND)
    return 2 * call_price(table, seat)


def _all_in_price(table: PublicView, seat: int) -> int:
    price, stack = call_price(table, seat), table.seats[seat].stack
    if price <= stack:
        raise Refusal(ZhaJinHuaReason.CAN_STILL_CALL, price=price, stack=stack)
    return stack
