"""Each seat against the rest, by chips less luck. Pots won would rank highest whoever never folds."""

from engine.contest import Contest
from engine.zhajinhua.luck import luck
from engine.zhajinhua.rules import State

ANTES_IN_A_CONTEST = 40
# One huge pot must not decide a season, and gambling for one must cost more than it gains.
MOST_ANTES_WON, MOST_ANTES_LOST = 50, 100


def contests(state: State) -> list[Contest]:
    public = state.public
    assert public.result
    takings = public.result.takings  # without a bonus, which is all luck
    results = [
        chips - seat.paid - gift for chips, seat, gift in zip(takings, public.seats, luck(state), strict=True)
    ]
    return [
        Contest(
            side=(seat,),
            rivals=tuple(n for n in range(len(results)) if n != seat),
            score=float(chips > 0),
            weight=_weight(chips / public.ante),
        )
        for seat, chips in enumerate(results)
    ]


def _weight(antes: float) -> float:
    return min(abs(antes), MOST_ANTES_WON if antes > 0 else MOST_ANTES_LOST) / ANTES_IN_A_CONTEST
