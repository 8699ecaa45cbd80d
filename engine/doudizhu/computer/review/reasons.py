"""Why one move is worse than another, as a player would put it.

The search decides which is worse. A reason is a fact that holds of that move and not of the better one.
"""

from collections.abc import Iterator, Sequence

from engine.doudizhu.advice.combinations import arrange, natural_plays
from engine.doudizhu.advice.wild_cards import thrifty_plays, wilds_in
from engine.doudizhu.computer.review.findings import Fault, Reason
from engine.doudizhu.plays.catalogue import Play, Shape, beats
from engine.doudizhu.plays.ranks import STRENGTH, Tally, holds, ranks_in, tally_of_cards
from engine.doudizhu.view import SEATS, SeatView, after

_NEARLY_OUT = 2  # cards
_LIKELIER = 0.15  # the least gap between two chances that is worth naming

Hands = Sequence[Tally]  # by seat


def reason_for(view: SeatView, played: Play | None, better: Play | None, deals: Sequence[Hands]) -> Reason:
    """The most telling one. `deals` are ways in which the cards could lie, for all that the player knew."""
    return next(_Comparison(view, deals).reasons(played, better), Reason(Fault.UNEXPLAINED))


class _Comparison:
    def __init__(self, view: SeatView, deals: Sequence[Hands]) -> None:
        self.public, self.deals, self.hand = view.public, deals, tally_of_cards(view.hand)
        self.enemies = [seat for seat in SEATS if not view.public.same_side(seat, view.seat)]
        self.partner = next((seat for seat in SEATS if seat not in (view.seat, *self.enemies)), None)
        self.next_seat = after(view.seat)
        self.leader = view.public.to_beat.seat if view.public.to_beat else None

    def reasons(self, played: Play | None, better: Play | None) -> Iterator[Reason]:
        for enemy in self.enemies:
            if self.goes_out(enemy, played) - self.goes_out(enemy, better) > _LIKELIER:
                yield Reason(Fault.LET_ENEMY_OUT, enemy)
        partner = self.partner
        if (
            partner is not None
            and self.goes_out(partner, better) - self.goes_out(partner, played) > _LIKELIER
        ):
            yield Reason(Fault.DID_NOT_FEED_PARTNER, partner)
        over_partner = partner is not None and self.leader == partner
        if over_partner and not better:
            yield Reason(Fault.OVERTOOK_PARTNER, partner)
        if _is_bomb(played) != _is_bomb(better):
            yield Reason(Fault.WASTED_BOMB if _is_bomb(played) else Fault.SAT_ON_BOMB)
        if not played:
            yield Reason(Fault.LEFT_IT_TO_PARTNER if over_partner else Fault.GAVE_UP_LEAD, self.leader)
            return
        if wilds_in(played.tally, self.public.wild) > wilds_in(
            better.tally if better else 0, self.public.wild
        ):
            yield Reason(Fault.WASTED_WILD_CARD)
        broken = [group for group in self.broken_by(played) if group not in self.broken_by(better)]
        yield from (Reason(Fault.BROKE_UP, play=group) for group in broken if not _is_cheap_to_split(group))
        if better:
            yield from self.between_plays(played, better)
        elif played.rank in "2BR" and played.rank == ranks_in(self.hand)[-1]:
            yield Reason(Fault.SPENT_TOP_CARD)
        else:
            yield Reason(Fault.SHOULD_HAVE_WAITED)
        yield from (Reason(Fault.BROKE_UP, play=group) for group in broken)

    def between_plays(self, played: Play, better: Play) -> Iterator[Reason]:
        if played.body == better.body and played.shape is better.shape:
            yield Reason(Fault.WRONG_KICKERS)
        left = self.plays_left(played), self.plays_left(better)
        if left[0] > left[1]:
            yield Reason(Fault.MORE_PLAYS_LEFT, figures=left)
        if self.leader is not None and beats(played, better):
            yield Reason(Fault.SPENT_HIGH_CARDS)
        risks = self.risk(played), self.risk(better)
        if risks[0] - risks[1] > _LIKELIER:
            yield Reason(Fault.EASY_TO_BEAT, figures=risks)
        if self.leader is None and self.has_way_back(better) and not self.has_way_back(played):
            yield Reason(Fault.NO_WAY_BACK)
        if self.leader is None and STRENGTH[better.rank] < STRENGTH[played.rank]:
            yield Reason(Fault.KEPT_LOW_CARDS)

    def answers(self, hand: Tally, play: Play) -> Sequence[Play]:
        return thrifty_plays(hand, play, self.public.rules.kickers, self.public.wild)

    def goes_out(self, seat: int, move: Play | None) -> float:
        """The chance that a seat with a card or two could put them on the table as this move leaves it."""
        top = move or self.public.over
        if top is None or self.public.counts[seat] > _NEARLY_OUT:
            return 0
        if not move and seat == self.leader:
            return self.public.counts[seat] == 1
        if not move and seat != self.next_seat:
            return 0  # it has passed on this play already
        hands = [deal[seat] for deal in self.deals]
        return sum(any(play.tally == hand for play in self.answers(hand, top)) for hand in hands) / len(hands)

    def risk(self, play: Play) -> float:
        """The chance that an enemy can beat it."""
        beaten = (any(self.answers(deal[enemy], play) for enemy in self.enemies) for deal in self.deals)
        return sum(beaten) / len(self.deals)

    def broken_by(self, move: Play | None) -> list[Play]:
        """The hand's combinations that the move neither plays whole nor leaves whole, the largest first."""
        if not move:
            return []
        groups = sorted(
            arrange(self.hand, self.public.wild).groups,
            key=lambda group: (not group.is_bomb, -len(group.ranks)),
        )
        return [
            group
            for group in groups
            if not holds(self.hand - move.tally, group.tally)
            and not (move == group if group.is_bomb else holds(move.tally, group.tally))
            and not _same_kind_of_chain(move, group)
        ]

    def plays_left(self, play: Play) -> int:
        return len(natural_plays(self.hand - play.tally, self.public.rules.kickers, self.public.wild))

    def has_way_back(self, play: Play) -> bool:
        return any(not answer.is_bomb for answer in self.answers(self.hand - play.tally, play))


def _is_bomb(move: Play | None) -> bool:
    return move is not None and move.is_bomb


def _is_cheap_to_split(group: Play) -> bool:
    """Aces and twos are often played one by one."""
    return group.rank in "A2" and not group.is_bomb


def _same_kind_of_chain(move: Play, group: Play) -> bool:
    """To play a straight a card short is not what players call breaking it up."""
    return move.length > 1 and group.length > 1 and move.shape is group.shape is not Shape.TRIO
