"""The computer that plays by rules of thumb. It is also the autopilot."""

from random import Random

from engine.doudizhu.actions import Action, Bid, Double, Pass, action_for_play
from engine.doudizhu.bidding import allowed_bids
from engine.doudizhu.hints import hints
from engine.doudizhu.ranks import ranks_of
from engine.doudizhu.view import Phase, SeatView


def choose(view: SeatView, rng: Random) -> Action:
    public = view.public
    if public.phase is Phase.BIDDING:
        worth = sum(rank in "2BR" for rank in ranks_of(view.hand)) - 1
        return Bid(
            max(bid for bid in allowed_bids(public.rules.bidding, public.bids) if bid <= max(worth, 0))
        )
    if public.phase is Phase.DOUBLING:
        return Double(False)
    plays = hints(view)
    if not plays or (public.to_beat and public.same_side(view.seat, public.to_beat.seat)):
        return Pass()
    return action_for_play(view, plays[0])
