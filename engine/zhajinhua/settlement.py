"""The three ways that a hand ends, and who gets which chips."""

from collections import Counter

from engine.cards import Cards
from engine.zhajinhua.hands import Category, best_of, category
from engine.zhajinhua.view import Ending, PublicView, Result

BONUS_ANTES = {Category.TRIPS: 10, Category.STRAIGHT_FLUSH: 5}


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
    return _ended(table, Ending.SHOWDOWN, winners, _shared(table.pot, winners), shown)


def with_bonus(table: PublicView, hands: tuple[Cards, ...]) -> PublicView:
    """Winners who share a pot have equal hands, so each is due the same from each loser."""
    result = table.result
    assert result
    if not (antes := BONUS_ANTES.get(category(hands[result.winners[0]]))):
        return table
    due, bonus = antes * table.ante * len(result.winners), Counter[int]()
    for seat, player in enumerate(table.seats):
        if seat not in result.winners:
            bonus[seat] = -min(due, player.stack + result.takings[seat])
    bonus.update(_shared(-bonus.total(), result.winners))
    seats = range(len(table.seats))
    result = result._replace(
        chips=tuple(result.chips[seat] + bonus[seat] for seat in seats),
        bonus=tuple(bonus[seat] for seat in seats),
    )
    return showing(table._replace(result=result), hands)


def showing(table: PublicView, hands: tuple[Cards, ...]) -> PublicView:
    """With the winners' cards face up."""
    result = table.result
    assert result
    shown = (hands[seat] if seat in result.winners else cards for seat, cards in enumerate(result.shown))
    return table._replace(result=result._replace(shown=tuple(shown)))


def _shared(chips: int, winners: tuple[int, ...]) -> dict[int, int]:
    share, odd_chips = divmod(chips, len(winners))
    return {seat: share + (place < odd_chips) for place, seat in enumerate(winners)}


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
