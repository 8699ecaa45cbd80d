"""The words and the chart of Review my hand."""

from collections.abc import Sequence

from bot.games.doudizhu.review_reasons import why_bet, why_play
from bot.games.doudizhu.table import play_faces
from bot.games.doudizhu.wild_faces import held
from bot.games.doudizhu.words import bid_label, double_label, role_sign
from bot.games.trick_review import chances_in_words, mistake_told, not_reviewed
from bot.locales import N_, _
from bot.messages.images.chance_chart import chart
from bot.messages.kit.markdown import lines
from bot.messages.kit.seat_names import SeatNames
from engine.doudizhu.actions import Action, Bid, Double
from engine.doudizhu.computer.review.findings import BadBet, Hindsight, Mistake, Proof, Review, turn_of
from engine.doudizhu.computer.review.mistakes import review
from engine.doudizhu.view import SEATS, PublicView, SeatView

POOR_CARDS = 0.25  # the share of replays won, at most


class DouDizhuCoach:
    def review(self, turns: Sequence[tuple[SeatView, Action | None]], end: SeatView) -> Review:
        return review(turns, end)

    def sections(self, seats: SeatNames, found: Review) -> list[str]:
        return [
            lines(_verdict(found), not_reviewed(found.not_their_own)),
            *(_bad_bet(seats, bet) for bet in found.bad_bets),
            *(_mistake(seats, mistake) for mistake in found.mistakes),
            *([_hindsight(seats, found.hindsight, len(found.chances))] if found.hindsight else ()),
        ]

    def draw(self, found: Review) -> bytes | None:
        better = {turn_of(mistake.view): mistake.chance_better for mistake in found.mistakes}
        return chart([*found.chances, found.won], better) if found.chances else None

    def describe(self, found: Review) -> str:
        return chances_in_words(found.chances, {turn_of(mistake.view) for mistake in found.mistakes})


def _verdict(found: Review) -> str:
    if found.well_played:
        return _("Well played: I found no move that would clearly have done better.")
    if found.only_passed:
        return _("You passed every time that you could have beaten a play.")
    if found.mistakes or found.bad_bets:
        return _("Here is what cost you most.")
    if not found.choices:
        return _("You made no choice of cards for me to judge.")
    return _("No single move of yours was clearly a mistake.")


def _bad_bet(seats: SeatNames, bet: BadBet) -> str:
    public = bet.view.public
    cost = N_("Bidding: about {cost:.1f}× the stake lost on average")
    if isinstance(bet.made, Double):
        cost = N_("Doubling: about {cost:.1f}× the stake lost on average")
    return lines(
        f"**{_(cost, cost=bet.cost)}**",
        _("You held {cards}", cards=seats.faces.cards(held(bet.view.hand, public.wild))),
        f"❌ {_bet_label(public, bet.made)}",
        f"✅ {_bet_label(public, bet.better)}",
        f"💡 {why_bet(bet)}",
    )


def _bet_label(public: PublicView, bet: Bid | Double) -> str:
    if isinstance(bet, Bid):
        return bid_label(public.rules.bidding, public.bids, bet.value)
    return double_label(bet.doubles)


def _mistake(seats: SeatNames, mistake: Mistake) -> str:
    public, seat = mistake.view.public, mistake.view.seat
    others = (other for other in SEATS if other != seat)
    return mistake_told(
        turn_of(mistake.view),
        chances=(mistake.chance_better, mistake.chance_played),
        others=(
            (f"{role_sign(public, other)} {seats.names[other]}", public.counts[other]) for other in others
        ),
        held=seats.faces.cards(held(mistake.view.hand, public.wild)),
        to_beat=to_beat(seats, public),
        played=play_faces(seats, mistake.played),
        better=play_faces(seats, mistake.better),
        why=why_play(seats, mistake.reason),
    )


def _hindsight(seats: SeatNames, hindsight: Hindsight, turns: int) -> str:
    poor = hindsight.replays_won <= POOR_CARDS * hindsight.replays
    replays = _(
        "Computers played this deal {count} times, and your side won {won}.",
        count=hindsight.replays,
        won=hindsight.replays_won,
    )
    return lines(
        f"**{_('Could it have been won?')}**",
        _("The cards were against you.") if poor else "",
        replays,
        _proof(seats, hindsight.proof) if turns and hindsight.proof else "",
    )


def _proof(seats: SeatNames, proof: Proof) -> str:
    if proof.lost_from == 1:
        return _("With all cards face up, nothing that you could play would win against perfect play.")
    if proof.last_chance:
        cards = play_faces(seats, proof.last_chance)
        move = _("playing {cards}", cards=cards) if cards else _("passing")
        return _(
            "With all cards face up, your last chance to force a win was turn {turn}, by {move}.",
            move=move,
            turn=proof.lost_from - 1,
        )
    if proof.partner_missed:
        return _(
            "With all cards face up, your side could still force a win after your turn {turn}, "
            "but it was for your partner to find.",
            turn=proof.lost_from - 1,
        )
    return _(
        "With all cards face up, nothing would win against perfect play from turn {turn} on. "
        "I could not work out the turns before.",
        turn=proof.lost_from,
    )


def to_beat(seats: SeatNames, public: PublicView) -> str:
    if (move := public.to_beat) is None:
        return ""
    return _("To beat: {cards} from {name}", cards=play_faces(seats, move), name=seats.names[move.seat])
