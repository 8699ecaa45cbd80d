"""What a finished hand is worth, and who pays whom."""

from collections.abc import Sequence

from engine.doudizhu.view import SEATS, PublicView, Score, Settlement


def score(public: PublicView, stacks: Sequence[int]) -> Score:
    """The score of a hand whose last move emptied somebody's cards."""
    landlord = public.history[0].seat
    landlord_won = public.history[-1].seat == landlord
    by_landlord = [move.seat == landlord for move in public.history if move.play]
    spring, anti_spring = all(by_landlord), not landlord_won and sum(by_landlord) == 1
    bombs = public.bombs
    multiplier = public.bid << bombs + spring + anti_spring + public.open_hand
    owed = [_settle(public, multiplier, seat, stacks[seat]) for seat in SEATS if seat != landlord]
    settlements = _within(owed, stacks[landlord])
    to_landlord = 1 if landlord_won else -1
    chips = {paid.peasant: -to_landlord * paid.chips for paid in settlements}
    chips[landlord] = -sum(chips.values())
    return Score(
        landlord_won=landlord_won,
        bid=public.bid,
        bombs=bombs,
        spring=spring,
        anti_spring=anti_spring,
        open_hand=public.open_hand,
        multiplier=multiplier,
        settlements=settlements,
        chips=tuple(chips[seat] for seat in SEATS),
    )


def _settle(public: PublicView, multiplier: int, peasant: int, stack: int) -> Settlement:
    doubles = sum(doubled for seat, doubled in public.doubles if seat in (peasant, public.landlord))
    full = multiplier << doubles
    capped = min(full, public.rules.cap)
    return Settlement(peasant, doubles, capped, capped < full, min(public.stake * capped, stack))


def _within(settlements: Sequence[Settlement], stack: int) -> tuple[Settlement, ...]:
    """Shrink both in proportion to fit the landlord's stack. Rounding down treats the peasants alike."""
    total = sum(owed.chips for owed in settlements)
    if total <= stack:
        return tuple(settlements)
    return tuple(owed._replace(chips=owed.chips * stack // total) for owed in settlements)
