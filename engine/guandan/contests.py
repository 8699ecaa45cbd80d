"""Team against team. A hand counts for as much as the levels that it gained."""

from engine.contest import Contest
from engine.guandan.match import TEAM_SEATS
from engine.guandan.rules import State


def contests(state: State) -> list[Contest]:
    score = state.public.score
    assert score
    return [
        Contest(side, TEAM_SEATS[1 - team], float(team == score.winners), weight=score.gained / 2)
        for team, side in enumerate(TEAM_SEATS)
    ]
