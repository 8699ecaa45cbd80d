"""What the cards gave each seat in a hand, apart from how it was played.

A hand changes nothing until it is looked at or compared, and until then it could be any. At that moment it
moves everyone's chance of holding the best, and the move times the pot is luck. However people play,
that averages nothing.
"""

from collections.abc import Collection, Mapping

from engine.zhajinhua.actions import Fold, Look
from engine.zhajinhua.hands import ALL_HANDS, standing
from engine.zhajinhua.rules import State


def luck(state: State) -> list[float]:
    """In chips, by seat."""
    table, seats = state.public, range(len(state.hands))
    live, pot, gifts = set(seats), table.ante * len(seats), [0.0] * len(seats)
    known: dict[int, float] = {}

    def turn_over(hands: Collection[int]) -> None:
        before = _chances(live, known)
        for seat in hands:
            below, level, _ = standing(state.hands[seat])
            known[seat] = (below + level / 2) / ALL_HANDS
        for seat, chance in _chances(live, known).items():
            gifts[seat] += (chance - before[seat]) * pot

    for event in table.events:
        pot += event.price
        if event.action == Look():
            turn_over([event.seat])
        elif event.action == Fold():
            live.remove(event.seat)
        elif event.defenders:
            turn_over([event.seat, *event.defenders])
            live -= set(event.defenders if event.won else [event.seat])
    turn_over(live)
    return gifts


def _chances(live: Collection[int], known: Mapping[int, float]) -> dict[int, float]:
    """Of holding the best live hand. `known` has the share of all hands that some of them beat."""
    blind = [seat for seat in live if seat not in known]
    best = max((known[seat] for seat in live if seat in known), default=0)
    leaders = [seat for seat in live if known.get(seat) == best]
    holds = best ** len(blind)
    return (
        dict.fromkeys(live, 0.0)
        | {seat: holds / len(leaders) for seat in leaders}
        | {seat: (1 - holds) / len(blind) for seat in blind}
    )
