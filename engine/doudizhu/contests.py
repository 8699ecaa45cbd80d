"""The landlord against the peasants, measured against what their cards should have done.

Whoever bids only on fine cards wins most hands as landlord, and whoever always bids loses most.
Neither has shown skill, so a hand counts only for how far its result was from par.
"""

from engine.contest import Contest
from engine.doudizhu import computer
from engine.doudizhu.advice.combinations import bombs_in
from engine.doudizhu.plays.ranks import ranks_of
from engine.doudizhu.rules import State
from engine.doudizhu.view import OpenView, after

# From the critic's log-odds to a first guess at par: most players are less sure of a win than it is.
OFFSET, SLOPE = -0.03, 0.8


def contests(state: State) -> list[Contest]:
    public, first = state.public, state.public.landlord or 0
    won = bool(public.score and public.score.landlord_won)
    landlord, peasants = (first,), (after(first), after(after(first)))
    odds, worth = computer.appraise(OpenView(public, first, state.hands[first], state.hands))
    hand = _at_first_lead(state, first)
    # Each is measured from a usual landlord's, and scaled to how much its effect differs between players.
    traits = {
        "landlord": 0.4,
        "odds": 0.3 * odds,
        "worth": 0.4 * (worth - 0.4),
        "big cards": 0.25 * (sum(rank in "2BR" for rank in hand) - 3),
    }
    if public.wild:
        traits["wild cards"] = 0.25 * (hand.count(public.wild) - 1.5)
    if not public.rules.no_shuffle:  # there, bombs are most of what the odds rest on
        traits["bombs"] = 0.25 * (bombs_in(hand) - 0.5)
        traits["bombs against"] = 0.3 * (
            sum(bombs_in(_at_first_lead(state, seat)) for seat in peasants) - 0.25
        )
    contest = Contest(landlord, peasants, float(won), OFFSET + SLOPE * odds, traits)
    return [contest, _from_the_other_side(contest)]


def _from_the_other_side(contest: Contest) -> Contest:
    traits = {name: -value for name, value in contest.traits.items()}
    return Contest(contest.rivals, contest.side, 1 - contest.score, -contest.par, traits)


def _at_first_lead(state: State, seat: int) -> str:
    played = (card for move in state.public.history if move.seat == seat for card in move.cards)
    return ranks_of([*state.hands[seat], *played])
