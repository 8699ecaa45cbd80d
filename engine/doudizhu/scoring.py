"""What a finished hand is worth, and who pays whom."""

from collections import Counter
from collections.abc import Sequence

from engine.cards import Cards
from engine.doudizhu.plays.ranks import JOKERS, ranks_of
from engine.doudizhu.view import SEATS, PublicView, Score, Settlement


def score(public: PublicView, landlord_won: bool, conceded: bool = False) -> Score:
    """The score of a hand that is over, with every hand shown."""
    spring = is_spring(public, landlord_won)
    winners = [seat for seat in SEATS if conceded and (seat == public.landlord) == landlord_won]
    unplayed = [doublings for seat in winners for doublings in _bombs_in(public.shown[seat], public.wild)]
    multiplier = public.bid << public.bomb_doublings + sum(unplayed) + spring + public.open_hand
    settlements = settle(public, multiplier)
    to_landlord = 1 if landlord_won else -1
    chips = {paid.peasant: -to_landlord * paid.chips for paid in settlements}
    chips[public.landlord or 0] = -sum(chips.values())
    return Score(
        landlord_won=landlord_won,
        bid=public.bid,
        bombs=public.bombs,
        spring=spring and landlord_won,
        anti_spring=spring and not landlord_won,
        open_hand=public.open_hand,
        multiplier=multiplier,
        settlements=settlements,
        chips=tuple(chips[seat] for seat in SEATS),
        conceded=conceded,
        unplayed=tuple(unplayed),
    )


def is_spring(public: PublicView, landlord_wins: bool) -> bool:
    """Whether it is a spring or an anti-spring, if the losers play nothing more."""
    by_landlord = [move.seat == public.landlord for move in public.history if move.play]
    return all(by_landlord) if landlord_wins else sum(by_landlord) <= 1


def settle(public: PublicView, multiplier: int) -> tuple[Settlement, ...]:
    owed = [_owed(public, multiplier, seat) for seat in SEATS if seat != public.landlord]
    return _within(owed, public.stacks[public.landlord or 0])


def _owed(public: PublicView, multiplier: int, peasant: int) -> Settlement:
    doubles = public.doubled(peasant, public.landlord)
    full = multiplier << doubles
    capped = min(full, public.rules.cap)
    return Settlement(
        peasant, doubles, capped, capped < full, min(public.stake * capped, public.stacks[peasant])
    )


def _bombs_in(hand: Cards, wild: str) -> list[int]:
    """The doublings of each bomb in a hand, with its wild cards used so as to give the most."""
    counts = Counter(ranks_of(hand))
    wilds = counts.pop(wild, 0)
    jokers = sum(counts.pop(joker, 0) for joker in JOKERS)
    natural = [2 if wild else 1] * ([*counts.values()].count(4) + (jokers == len(JOKERS)))
    soft, left = [], wilds
    for short in sorted(4 - count for count in counts.values() if count < 4):
        if (left := left - short) >= 0:
            soft.append(1)
    return natural + ([2] if wilds == 4 and len(soft) <= 2 else soft)


def _within(settlements: Sequence[Settlement], stack: int) -> tuple[Settlement, ...]:
    """Shrink both in proportion to fit the landlord's stack. Rounding down treats the peasants alike."""
    total = sum(owed.chips for owed in settlements)
    if total <= stack:
        return tuple(settlements)
    return tuple(owed._replace(chips=owed.chips * stack // total) for owed in settlements)
