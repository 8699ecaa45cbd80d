"""Plays to offer a person: in order for Hint, and the likeliest few for one-tap buttons."""

from collections.abc import Sequence
from heapq import nsmallest

from engine.doudizhu.advice.combinations import (
    arrange,
    breaks_up,
    damage,
    lead_order,
    natural_plays,
    strength,
)
from engine.doudizhu.advice.heuristics import play_by_habit
from engine.doudizhu.advice.wild_cards import thrifty_plays, wilds_in
from engine.doudizhu.plays.catalogue import Play, Shape, family_key
from engine.doudizhu.plays.ranks import STRENGTH, Tally, tally_of_cards
from engine.doudizhu.view import Phase, SeatView

_KICKER_CHOICES = 4  # for each body: an airplane can have hundreds, and weighing one is slow
_LOW_FIRST = 0.075  # turns of damage that a player accepts to play one rank lower
_FOURS = Shape.FOUR_SINGLES, Shape.FOUR_PAIRS  # they give up a bomb, so one button is enough


def hints(view: SeatView) -> list[Play]:
    """Every answer to the last play that spends no more wild cards than it must.

    On a lead, the hand's natural combinations.
    """
    public, hand = view.public, tally_of_cards(view.hand)
    if public.phase is not Phase.PLAYING:
        return []
    plays = thrifty_plays(hand, public.over, public.rules.kickers, public.wild)
    if public.to_beat:
        return sorted(plays, key=lambda play: _in_hint_order(hand, play, public.wild))
    whole_hand = sorted((play for play in plays if play.tally == hand), key=lambda play: not play.is_bomb)
    groups = sorted(arrange(hand, public.wild).groups, key=lead_order)
    leads = dict.fromkeys([*whole_hand[:1], *natural_plays(hand, public.rules.kickers, public.wild), *groups])
    return sorted(leads, key=lambda play: play.is_bomb and play.tally != hand)


def suggestions(view: SeatView, limit: int) -> list[Play]:
    """The `limit` likeliest plays, laid out as a player would look for them: short and low first."""
    public, hand = view.public, tally_of_cards(view.hand)
    if public.phase is not Phase.PLAYING:
        return []
    plays = thrifty_plays(hand, public.over, public.rules.kickers, public.wild)
    if wilds_in(hand, public.wild):
        plays = _worth_their_wild_cards(hand, plays, leading=public.to_beat is None)
    if len(plays) > limit:
        sensible = play_by_habit(view)
        likeliest = _likeliest_first(hand, plays, limit, public.wild)
        plays = [sensible, *likeliest] if sensible and sensible in plays else likeliest
    return sorted(
        list(dict.fromkeys(plays))[:limit],
        key=lambda play: (play.is_bomb, not play.is_bomb and play.wild, len(play.ranks), *_weakness(play)),
    )


def _worth_their_wild_cards(hand: Tally, plays: Sequence[Play], leading: bool) -> list[Play]:
    """Leaves out any where natural cards make a play of the same kind that is at least as high.

    A chain may still be led, since it is there to shed its own cards.
    """
    natural = {
        (play.shape, play.length): strength(play) for play in sorted(plays, key=strength) if not play.wild
    }

    def is_worth_it(play: Play) -> bool:
        if not play.wild or play.is_bomb or play.tally == hand:
            return True
        if leading and play.shape in _FOURS:
            return False
        return (leading and play.length > 1) or strength(play) > natural.get((play.shape, play.length), -1)

    return list(filter(is_worth_it, plays))


def _likeliest_first(hand: Tally, plays: Sequence[Play], limit: int, wild: str) -> list[Play]:
    by_body: dict[tuple[Shape, int, str], list[Play]] = {}
    for play in plays:
        by_body.setdefault(family_key(play), []).append(play)
    choices = max(_KICKER_CHOICES, limit if len(by_body) < limit else 0)
    likely = [
        play
        for same in by_body.values()
        for play in nsmallest(
            1 if same[0].wild else choices, same, key=lambda play: _in_hint_order(hand, play, wild)
        )
    ]
    likely.sort(key=lambda play: damage(hand, play, wild) + _LOW_FIRST * STRENGTH[play.rank])
    more_fours = [play for play in likely if play.shape in _FOURS][1:]
    with_wilds = [play for play in likely if play.wild]
    more_wild = set(with_wilds[limit // 3 + 1 :])  # many players save them for bombs
    return sorted(likely, key=lambda play: play in more_fours or play in more_wild)


def _in_hint_order(hand: Tally, play: Play, wild: str) -> tuple[bool, int, bool, int, Tally]:
    return play.is_bomb, wilds_in(play.tally, wild), breaks_up(hand, play, wild), *_weakness(play)


def _weakness(play: Play) -> tuple[int, Tally]:
    return strength(play), play.tally
