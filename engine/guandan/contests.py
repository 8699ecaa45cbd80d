"""Team against team, measured against what their cards should have done once tribute was given.

A hand counts for as much as the levels that it gained.
"""

from engine.cards import Cards
from engine.contest import Contest
from engine.guandan import computer
from engine.guandan.cards import JOKERS, WILD, in_hand_order, ranks_of
from engine.guandan.match import SEATS, TEAM_SEATS
from engine.guandan.rules import State

USUAL_GAIN = 2  # levels


def contests(state: State) -> list[Contest]:
    public, score = state.public, state.public.score
    assert score
    hands = [_at_first_lead(state, seat) for seat in SEATS]
    # With hands weighed by levels, the critic's log-odds fit play between `easy` and `normal` as they are.
    odds = computer.appraise(hands, public.level, public.history[0].seat)
    holds = [_holdings([ranks_of(hands[seat], public.level) for seat in seats]) for seats in TEAM_SEATS]
    return [
        Contest(
            side=TEAM_SEATS[team],
            rivals=TEAM_SEATS[1 - team],
            score=float(score.winners == team),
            par=its_odds,
            traits={"odds": 0.3 * its_odds}
            | {name: n - holds[1 - team][name] for name, n in holds[team].items()},
            weight=score.gained / USUAL_GAIN,
        )
        for team, its_odds in enumerate((odds, -odds))
    ]


def _holdings(hands: list[str]) -> dict[str, float]:
    """A team's, each scaled to how much its effect may differ between players."""
    return {
        "bombs": 0.1 * sum(hand.count(rank) >= 4 for hand in hands for rank in {*hand}),
        "wild cards": 0.1 * sum(hand.count(WILD) for hand in hands),
        "jokers": 0.05 * sum(hand.count(joker) for hand in hands for joker in JOKERS),
    }


def _at_first_lead(state: State, seat: int) -> Cards:
    played = (card for by, play in state.public.history if play and by == seat for card in play.cards)
    return in_hand_order((*state.hands[seat], *played), state.public.level)
