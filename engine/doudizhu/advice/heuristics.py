"""The play that a sensible beginner would choose."""

from engine.doudizhu.advice.combinations import burden_of, damage, natural_plays, strength
from engine.doudizhu.advice.seen_cards import plays_to_stop_spring
from engine.doudizhu.advice.sure_wins import best_sure_win
from engine.doudizhu.advice.wild_cards import possible_answers, thrifty_plays
from engine.doudizhu.plays.catalogue import Play
from engine.doudizhu.plays.ranks import STRENGTH, tally_of, tally_of_cards
from engine.doudizhu.view import SEATS, Move, SeatView, after

_BADLY_BROKEN = 1.1  # turns lost
_NEARLY_OUT = 2  # cards
_CLOSING_IN = 6  # cards


def choose_play(view: SeatView) -> Play | None:
    """None is a pass."""
    habit = play_by_habit(view)
    return best_sure_win(view, [habit]) or habit


def play_by_habit(view: SeatView) -> Play | None:
    """By rules of thumb alone. It never searches, so it is quick enough for drawing buttons."""
    turn = _Turn(view)
    return turn.going_out() or (turn.follow(view.public.to_beat) if view.public.to_beat else turn.lead())


class _Turn:
    def __init__(self, view: SeatView) -> None:
        public = self.public = view.public
        self.seat, self.kickers, self.wild = view.seat, public.rules.kickers, public.wild
        self.hand = tally_of_cards(view.hand)
        self.plays = thrifty_plays(self.hand, public.over, self.kickers, self.wild)
        opponents = [seat for seat in SEATS if not public.same_side(seat, view.seat)]
        self.partner = next((seat for seat in SEATS if seat != view.seat and seat not in opponents), None)
        self.opponent_counts = [public.counts[seat] for seat in opponents]
        # The cards that opponents may hold: known exactly when the landlord plays an open hand.
        self.against = tally_of_cards(public.shown[opponents[0]]) or tally_of(view.unseen)

    def going_out(self) -> Play | None:
        last = (play for play in self.plays if play.tally == self.hand)
        return max(last, key=lambda play: play.is_bomb, default=None)

    def lead(self) -> Play:
        natural = natural_plays(self.hand, self.kickers, self.wild)
        sure = [play for play in natural if not self.can_be_beaten(play)]
        if sure and len(natural) - len(sure) <= 1:
            return sure[0]
        return self.feed_partner() or self.safe_lead(natural)

    def feed_partner(self) -> Play | None:
        """A low play of the size that would take the partner out."""
        if self.partner is None or (needs := self.public.counts[self.partner]) > _NEARLY_OUT:
            return None
        partner_is_next = self.partner == after(self.seat)
        low = [
            play
            for play in self.plays
            if len(play.ranks) == needs
            and STRENGTH[play.rank] < STRENGTH["Q"]
            and (partner_is_next or not self.lets_opponent_out(play))
            and ((partner_is_next and needs == 1) or self.damage(play) < _BADLY_BROKEN)
        ]
        return min(low, key=strength, default=None)

    def safe_lead(self, natural: list[Play]) -> Play:
        """The first natural play that no opponent can go out on, or failing that the likeliest block."""
        ordinary = [play for play in natural if not play.is_bomb] or natural
        for play in ordinary:
            if len(play.ranks) > _NEARLY_OUT or not self.lets_opponent_out(play):
                return play
        if 1 not in self.opponent_counts:  # only pairs are left, and an opponent may hold one
            singles = (play for play in self.plays if len(play.ranks) == 1)
            return min(singles, key=lambda play: (play.wild, strength(play)))
        return max(ordinary, key=lambda play: (len(play.ranks), strength(play)))

    def follow(self, last: Move) -> Play | None:
        answers = sorted((play for play in self.plays if not play.is_bomb), key=self.cost)
        if last.seat == self.partner:
            return self.after_partner(last, answers)
        bombs = sorted((play for play in self.plays if play.is_bomb), key=strength)
        for play in answers + bombs:
            if self.wins_from_here(play):
                return play
        cards_left = self.public.counts[last.seat]
        if answers and self.lets_opponent_out(answers[0]):
            return self.block(answers)
        if cards_left <= _NEARLY_OUT:
            return next(iter(answers + bombs), None)
        if answers and cards_left <= _CLOSING_IN and plays_to_stop_spring(self.public, last.seat):
            return answers[0]
        bearable = _BADLY_BROKEN * (2 if cards_left <= _CLOSING_IN else 1)
        whole = [play for play in answers if self.damage(play) < bearable]
        whole += [play for play in bombs if self.turns_after(play) <= 2]
        return next(iter(whole), None)

    def after_partner(self, last: Move, answers: list[Play]) -> Play | None:
        """Leave a winning play alone. One that the landlord has yet to answer may need help."""
        if after(self.seat) != self.public.landlord or last.play is None or not answers:
            return None
        if len(last.cards) <= _NEARLY_OUT and self.lets_opponent_out(last.play):
            block = self.block(answers)
            return block if self.threats(block) < self.threats(last.play) else None
        if self.public.counts[last.seat] <= _NEARLY_OUT and not self.can_be_beaten(last.play):
            return None
        cheap = answers[0]
        low = len(last.cards) <= 2 and strength(last.play) < STRENGTH["J"] and strength(cheap) < STRENGTH["A"]
        return cheap if low and self.damage(cheap) < _BADLY_BROKEN / 3 else None

    def block(self, answers: list[Play]) -> Play:
        """The cheapest of the plays that the fewest cards beat."""
        return min(answers, key=self.threats)

    def damage(self, play: Play) -> float:
        return damage(self.hand, play, self.wild)

    def cost(self, play: Play) -> float:
        return burden_of(self.hand - play.tally, self.wild) + self.damage(play) / 2

    def threats(self, play: Play) -> int:
        """How many plays of the opponents might beat this one. Bombs are too rare to fear."""
        answers = possible_answers(self.against, play, self.kickers, self.wild)
        most = max(self.opponent_counts)
        return sum(len(answer.ranks) <= most and not answer.is_bomb for answer in answers)

    def can_be_beaten(self, play: Play) -> bool:
        return self.threats(play) > 0

    def lets_opponent_out(self, play: Play) -> bool:
        return len(play.ranks) in self.opponent_counts and self.can_be_beaten(play)

    def turns_after(self, play: Play) -> int:
        """How many of the plays that this one leaves might lose the lead."""
        return sum(map(self.can_be_beaten, natural_plays(self.hand - play.tally, self.kickers, self.wild)))

    def wins_from_here(self, play: Play) -> bool:
        return not self.can_be_beaten(play) and self.turns_after(play) <= 1
