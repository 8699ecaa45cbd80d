"""Wins that no deal of the unseen cards can stop, and the most that they are certain to score.

In a sure win the player takes back every trick. The enemies are taken to give the strongest answer that
they could hold, and to keep it for the next time. A partner is taken to stand aside.
"""

from collections.abc import Iterable

from engine.doudizhu.advice.combinations import strength
from engine.doudizhu.advice.seen_cards import known_ranks, plays_to_stop_spring
from engine.doudizhu.advice.wild_cards import ONLY_BOMBS_BEAT, possible_answers, thrifty_plays, wilds_in
from engine.doudizhu.plays.catalogue import Play, beats, family_key
from engine.doudizhu.plays.ranks import Tally, ranks_in, tally_of, tally_of_cards, without
from engine.doudizhu.plays.wild import wild_readings
from engine.doudizhu.view import SEATS, SeatView

NO_WIN = -1
_WILD_WORK = 60  # listings of a hand's plays, in a game with wild cards
_WORK_OF_A_WILD = 8  # what one in the hand adds to a listing; more add far more


def best_sure_win(view: SeatView, favourites: Iterable[Play | None]) -> Play | None:
    """The play that starts the sure win with the most bombs and springs. Ties go to the first favourite."""
    runs, hand = _Runs(view), tally_of_cards(view.hand)
    plays = runs.worth_trying(hand, view.public.over)
    if not plays:
        return None
    in_order = dict.fromkeys([*(play for play in favourites if play and play in plays), *plays])
    counts = sum({1 << count for count, _ in runs.enemies})
    return runs.best(in_order, hand, counts, plays_to_stop_spring(view.public, view.seat) > 0)[1]


class _Runs:
    """Bit n of `counts` says that an enemy may be down to n cards. `spring` says that one is still on."""

    def __init__(self, view: SeatView) -> None:
        public = view.public
        self.kickers, self.wild, self.doublings_of = public.rules.kickers, public.wild, public.doublings_of
        self.wild_work_left = _WILD_WORK
        enemies = (seat for seat in SEATS if not public.same_side(seat, view.seat))
        self.enemies = [(public.counts[seat], known_ranks(public, seat)) for seat in enemies]
        open_hand = public.shown[public.landlord or 0] if view.seat != public.landlord else ()
        self.against = tally_of_cards(open_hand) or tally_of(view.unseen)
        self._answers: dict[tuple[object, ...], tuple[Play | None, set[int]]] = {}
        self._doublings: dict[tuple[Tally, Play | None, int, bool], int] = {}
        self._bombs: dict[Tally, list[Play]] = {}
        self.enemy_bomb = self.answers_to(ONLY_BOMBS_BEAT)[0]

    def worth_trying(self, hand: Tally, over: Play | None) -> list[Play]:
        """Against a bomb that the hand cannot beat, the only sure win is to go out at once."""
        if self.wild_work_left <= 0:
            return []
        self.wild_work_left -= bool(self.wild) + _WORK_OF_A_WILD * wilds_in(hand, self.wild) ** 2
        if self.enemy_bomb and not any(beats(bomb, self.enemy_bomb) for bomb in self.bombs_in(hand)):
            fits = not over or len(ranks_in(hand)) in (len(over.ranks), 2, 4)  # or else a bomb's size
            last = wild_readings(hand, self.kickers, self.wild) if fits else ()
            return [play for play in last if not over or beats(play, over)]
        plays = thrifty_plays(hand, over, self.kickers, self.wild)
        return sorted(plays, key=lambda play: (not play.is_bomb, -len(play.ranks)))

    def bombs_in(self, hand: Tally) -> list[Play]:
        if hand not in self._bombs:
            self._bombs[hand] = possible_answers(hand, ONLY_BOMBS_BEAT, self.kickers, self.wild)
        return self._bombs[hand]

    def best(self, plays: Iterable[Play], hand: Tally, counts: int, spring: bool) -> tuple[int, Play | None]:
        """The most doublings that are sure, and the first play that makes sure of them."""
        most = sum(map(self.doublings_of, self.bombs_in(hand))) + spring
        best: tuple[int, Play | None] = NO_WIN, None
        for play in plays:
            later = self.doublings_after(play, hand - play.tally, counts, spring)
            if later != NO_WIN and later + self.doublings_of(play) > best[0]:
                best = later + self.doublings_of(play), play
                if best[0] == most:
                    break
        return best

    def doublings_after(self, play: Play, left: Tally, counts: int, spring: bool) -> int:
        if not left:
            return spring
        strongest, sizes = self.answers_to(play)
        before = counts
        for size in sizes:
            counts |= before >> size
        if counts & 1:
            return NO_WIN
        key = left, strongest, counts, spring and not strongest
        if key not in self._doublings:
            self._doublings[key] = self.best(self.worth_trying(left, strongest), left, *key[2:])[0]
        return self._doublings[key]

    def answers_to(self, play: Play) -> tuple[Play | None, set[int]]:
        """The strongest that an enemy could hold, and the numbers of cards in them all."""
        if (family := family_key(play)) not in self._answers:
            strongest, sizes = None, set()
            answers = possible_answers(self.against, play, self.kickers, self.wild)
            for answer in sorted(answers, key=strength, reverse=True):
                if len(answer.ranks) not in sizes and self.could_be_held(answer):
                    strongest = strongest or answer
                    sizes.add(len(answer.ranks))
            self._answers[family] = strongest, sizes
        return self._answers[family]

    def could_be_held(self, play: Play) -> bool:
        if wilds_in(self.against, self.wild):  # which cards it would be made of is not known
            return any(len(play.ranks) <= count for count, _ in self.enemies)
        return any(len(known) + len(without(play.ranks, known)) <= count for count, known in self.enemies)
