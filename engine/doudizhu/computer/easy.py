"""The computer that plays by rules of thumb. It is also the autopilot."""

from random import Random

from engine.doudizhu.actions import Action, Bid, Double, Pass, action_for_play, answer, is_asked
from engine.doudizhu.advice.combinations import bombs_in, burden_of
from engine.doudizhu.advice.heuristics import choose_play
from engine.doudizhu.bidding import allowed_bids
from engine.doudizhu.plays.ranks import ranks_of, tally_of_cards
from engine.doudizhu.view import SECRET, Phase, SeatView

_USUAL_BOMBS = 2  # in a hand from a deck that was not shuffled
_NEARLY_OUT, _FAR_BEHIND = 4, 9  # cards


def choose(view: SeatView, rng: Random) -> Action:
    """The rules leave nothing to chance; `rng` is taken so that every level is called alike."""
    if is_asked(view):
        return answer(view, _is_lost(view))
    if view.public.phase is Phase.BIDDING:
        return Bid(_bid(view))
    if view.public.phase is Phase.DOUBLING:
        return Double(_doubles(view))
    play = choose_play(view)
    return action_for_play(view, play) if play else Pass()


def _worth(view: SeatView) -> int:
    """The bid that the hand deserves."""
    hand = ranks_of(view.hand)
    big_cards = sum(rank in "2BR" + view.public.wild for rank in hand) - bool(view.public.wild)
    spare_bombs = bombs_in(hand) - _USUAL_BOMBS * view.public.rules.no_shuffle
    if spare_bombs > 0:
        return 3 if big_cards >= 2 else 2
    return max(0, min(2, big_cards - 1) + spare_bombs)


def _bid(view: SeatView) -> int:
    worth, mode, bids = _worth(view), view.public.rules.bidding, view.public.bids
    if mode == "points":
        return worth if worth in allowed_bids(mode, bids) else 0
    # Taking it from someone needs a better hand than calling first.
    return int(worth > min(sum(value for _, value in bids), 2))


def _doubles(view: SeatView) -> int:
    if burden_of(tally_of_cards(view.hand), view.public.wild) >= 1:
        return 0
    return max(0, min(_worth(view) - 1, 2 if view.public.rules.doubling == SECRET else 1))


def _is_lost(view: SeatView) -> bool:
    """The landlord is nearly out and on top, both peasants are far behind, and this one has nothing big."""
    public, hand = view.public, ranks_of(view.hand)
    nearest, *peasants = sorted(public.counts)
    on_top = public.to_beat.seat if public.to_beat else public.turn
    return (
        on_top == public.landlord
        and public.counts[on_top or 0] == nearest <= _NEARLY_OUT
        and min(peasants) >= _FAR_BEHIND
        and not (bombs_in(hand) or any(rank in hand for rank in "2BR" + public.wild))
    )
