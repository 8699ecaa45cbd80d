"""The three ways that a hand ends, and who gets which chips."""

from engine.cards import Cards
from engine.zhajinhua.hands import best_of
from engine.zhajinhua.view import Ending, PublicView, Result


def last_left(table: PublicView) -> PublicView:
    return _ended(table, Ending.LAST_LEFT, table.live, {table.live[0]: table.pot}, {})


def all_in_prize(loser_paid: int, winner_paid: int) -> int:
    """What a winning all-in takes from one opponent."""
    return min(loser_paid, 2 * winner_paid)


def all_in_won(table: PublicView, winner: int) -> PublicView:
    risked = table.seats[winner].paid
    takings = {n: seat.paid - all_in_prize(seat.paid, risked) for n, seat in enumerate(table.seats)}
    takings[winner] = table.pot - sum(takings.values())
    return _ended(table, Ending.ALL_IN, (winner,), takings, {})


def showdown(table: PublicView, hands: tuple[Cards, ...]) -> PublicView:
    shown = {seat: hands[seat] for seat in table.live}
    winners = best_of(shown, table.rules.two_three_five)
    share, odd_chips = divmod(table.pot, len(winners))
    takings = {seat: share + (place < odd_chips) for place, seat in enumerate(winners)}
    return _ended(table, Ending.SHOWDOWN, winners, takings, shown)


def _ended(
    table: PublicView,
    ending: Ending,
    winners: tuple[int, ...],
    takings: dict[int, int],
    shown: dict[int, Cards],
) -> PublicView:
    seats = range(len(table.seats))
    result = Result(
        ending,
        winners,
        takings=tuple(takings.get(seat, 0) for seat in seats),
        chips=tuple(takings.get(seat, 0) - table.seats[seat].paid for seat in seats),
        shown=tuple(shown.get(seat, ()) for seat in seats),
    )
    return table._replace(turn=None, result=result)
