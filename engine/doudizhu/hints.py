"""Plays to offer a person: in order for Hint, and the likeliest few for one-tap buttons."""

from collections import Counter

from engine.doudizhu.actions import plays_open_to
from engine.doudizhu.combinations import arrange, breaks_up, damage, lead_order, natural_plays
from engine.doudizhu.computer.easy import choose_play
from engine.doudizhu.plays import Play
from engine.doudizhu.ranks import STRENGTH, Tally, tally_of_cards
from engine.doudizhu.view import Phase, SeatView

_SAME_BODY_AGAIN = 0.5  # turns of damage, so that one trio's kickers do not fill the buttons


def hints(view: SeatView) -> list[Play]:
    """Every answer to the last play, or on a lead the hand's natural combinations."""
    if view.public.phase is not Phase.PLAYING:
        return []
    hand, plays = tally_of_cards(view.hand), plays_open_to(view)
    if view.public.to_beat:
        return sorted(plays, key=lambda play: (play.is_bomb, breaks_up(hand, play), *_weakness(play)))
    whole_hand = [play for play in plays if play.tally == hand][:1]
    groups = sorted(arrange(hand).groups, key=lead_order)
    leads = dict.fromkeys([*whole_hand, *natural_plays(hand, view.public.rules.kickers), *groups])
    return sorted(leads, key=lambda play: play.is_bomb and play.tally != hand)


def suggestions(view: SeatView, limit: int) -> list[Play]:
    """The `limit` likeliest plays, laid out as a player would look for them: short and low first."""
    if view.public.phase is not Phase.PLAYING:
        return []
    hand, plays = tally_of_cards(view.hand), plays_open_to(view)
    if len(plays) > limit:
        sensible = choose_play(view)
        plays = [*filter(None, [sensible]), *_likeliest_first(hand, plays)]
    return sorted(
        list(dict.fromkeys(plays))[:limit], key=lambda play: (play.is_bomb, len(play.ranks), *_weakness(play))
    )


def _likeliest_first(hand: Tally, plays: list[Play]) -> list[Play]:
    offered: Counter[tuple[str, int, int]] = Counter()
    doubts = {}
    for harm, play in sorted((damage(hand, play), play) for play in plays):
        body = play.rank, play.length, play.ranks.count(play.rank)
        doubts[play] = harm + _SAME_BODY_AGAIN * offered[body]
        offered[body] += 1
    return sorted(doubts, key=doubts.__getitem__)


def _weakness(play: Play) -> tuple[int, Tally]:
    return STRENGTH[play.rank], play.tally
