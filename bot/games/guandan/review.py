"""The words and the chart of Review my hand."""

from collections.abc import Sequence

from bot.games.guandan.table import to_beat
from bot.games.guandan.words import as_held, play_faces, play_name, team_mark
from bot.games.trick_review import chances_in_words, mistake_told, not_reviewed
from bot.locales import N_, _
from bot.messages.images.chance_chart import chart
from bot.messages.kit.markdown import lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.guandan.actions import Action, Pass
from engine.guandan.match import SEATS
from engine.guandan.plays import Play
from engine.guandan.review import Fault, Mistake, Review, review, why
from engine.guandan.view import SeatView

_FAULTS = {
    Fault.DID_NOT_GO_OUT: N_("You could have played all your cards at once, and won."),
    Fault.OVERTOOK_PARTNER: N_("You overtook your partner {name}, who was winning the trick."),
    Fault.LEFT_IT_TO_PARTNER: N_("You left the trick to your partner {name}, when it was time to take over."),
    Fault.WASTED_BOMB: N_("You spent a bomb that you did not need yet."),
    Fault.SAT_ON_BOMB: N_("You sat on a bomb when it was time to use it."),
    Fault.GAVE_UP_LEAD: N_("You could beat that play from {name}, but gave up the fight for the lead."),
    Fault.BROKE_UP: N_("You broke up your {play}."),
    Fault.SPENT_WILD_CARD: N_("You spent a wild card that was worth more in your hand."),
    Fault.SHOULD_HAVE_WAITED: N_("You need not beat every play. Those cards were worth more in your hand."),
    Fault.LET_ENEMY_OUT: N_("{name} was nearly out, and you made it easier for them to finish."),
    Fault.DID_NOT_FEED_PARTNER: N_("Your partner {name} was nearly out. Give them a chance to finish."),
    Fault.SPENT_HIGH_CARDS: N_("You played higher than you had to. Keep high cards to win the lead later."),
    Fault.UNEXPLAINED: N_("I see no simple rule here: the other play just won more often when I tried both."),
}


class GuandanCoach:
    def review(self, turns: Sequence[tuple[SeatView, Action | None]], end: SeatView) -> Review:
        return review(turns, end)

    def sections(self, seats: SeatNames, found: Review) -> list[str]:
        scope = small(_("I judge your plays until the first player is out, which decides who wins."))
        return [
            lines(_verdict(found), not_reviewed(found.not_their_own), scope),
            *(_mistake(seats, mistake) for mistake in found.mistakes),
        ]

    def draw(self, found: Review) -> bytes | None:
        better = {mistake.turn: mistake.chances[0] for mistake in found.mistakes}
        return chart([*found.chances, found.won], better) if found.chances else None

    def describe(self, found: Review) -> str:
        return chances_in_words(found.chances, {mistake.turn for mistake in found.mistakes})


def _verdict(found: Review) -> str:
    if found.mistakes:
        return _("Here is what cost you most.")
    if not found.choices:
        return _("You made no choice of cards for me to judge.")
    return _("No single move of yours was clearly a mistake.")


def _mistake(seats: SeatNames, mistake: Mistake) -> str:
    view, (fault, about, broken) = mistake.view, why(mistake)
    public = view.public

    def faces(move: Play | Pass) -> str:
        return play_faces(seats, move, public.level) if isinstance(move, Play) else ""

    return mistake_told(
        mistake.turn,
        chances=mistake.chances,
        others=[(f"{team_mark(s)} {seats.names[s]}", public.counts[s]) for s in SEATS if s != view.seat],
        held=seats.faces.cards(as_held(view.hand, public.level)),
        to_beat=to_beat(seats, public),
        played=faces(mistake.played),
        better=faces(mistake.better),
        why=_(_FAULTS[fault], name=seats.names[about or 0], play=play_name(broken) if broken else ""),
    )
