"""What everyone sees of a hand, in play and once it is over."""

from bot.games.zhajinhua.words import CATEGORIES, named_hand, narrate, shown_by_choice
from bot.locales import N_, _, listed
from bot.messages.game_ui import Blocks
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.zhajinhua.actions import Fold
from engine.zhajinhua.hands import category
from engine.zhajinhua.settlement import BONUS_ANTES
from engine.zhajinhua.view import Ending, PublicView, Result, Status

EVENTS_SHOWN = 3
LINES_ON_A_PANEL = 7  # for the seats and the recent moves together

STATUSES = {
    Status.BLIND: ("🙈", N_("blind")),
    Status.SEEN: ("👀", N_("seen")),
    Status.FOLDED: ("🏳️", N_("folded")),
    Status.BEATEN: ("💥", N_("beaten")),
}
_BONUS = N_("Each other player pays {chips:,}.")
_SHORT_BONUS = N_("Each other player pays {chips:,}, or all that is left of their stack.")
_OUT_OF_TIME = "⏰", N_("out of time")


def table(seats: SeatNames, public: PublicView, brief: bool = False) -> Blocks:
    pot = dots(
        f"💰 **{_('Pot {chips:,}', chips=public.pot)}**",
        _("bet {chips:,}", chips=public.bet),
        _("round {round} of {rounds}", round=public.round, rounds=public.rules.rounds),
    )
    players = [_seat(seats, public, seat) for seat in range(len(public.seats))]
    count = min(EVENTS_SHOWN, LINES_ON_A_PANEL - len(players)) if brief else EVENTS_SHOWN
    return [lines(pot, *players, _recent(seats, public, count))]


def result(seats: SeatNames, public: PublicView, ended: Result) -> Blocks:
    shown = (
        f"**{seats.names[seat]}** {named_hand(seats, cards)}"
        for seat, cards in enumerate(ended.shown)
        if cards
    )
    return [lines(_outcome(seats, public, ended), *shown, _bonus(public, ended))]


def summary(seats: SeatNames, view: PublicView) -> str:
    """Beside the picture, which has the cards."""
    if not (ended := view.result):
        return narrate(seats, view, view.events[-1]) if view.events else ""
    winner = ended.winners[0]
    by_choice = ended.shown[winner] and ended.ending is not Ending.SHOWDOWN and not ended.bonus
    shows = shown_by_choice(seats, ended, winner) if by_choice else ""
    return lines(_outcome(seats, view, ended), shows, _bonus(view, ended))


def _outcome(seats: SeatNames, public: PublicView, ended: Result) -> str:
    """Who won, and how."""
    winners = listed(seats.names[seat] for seat in ended.winners)
    taken = sum(ended.takings[seat] for seat in ended.winners)
    words = N_("{name} takes the pot") if len(ended.winners) == 1 else N_("{name} split the pot")
    how = _("The last round is over, so the hands are shown.") if ended.ending is Ending.SHOWDOWN else ""
    # A time-out is told here even if it did not end the hand, since a result has no list of seats.
    late = [event for event in public.events if event.action == Fold() and seats.timed_out[event.seat]]
    told = dict.fromkeys(late if how else [*late, public.events[-1]])
    return lines(
        f"### {_(words, name=winners)} · 💰 {taken:,}",
        *(narrate(seats, public, event) for event in told),
        how,
        small(_sent_back(public, ended, public.pot - taken)),
    )


def _bonus(public: PublicView, ended: Result) -> str:
    if not ended.bonus:
        return ""
    kind = category(ended.shown[ended.winners[0]])
    each, total = BONUS_ANTES[kind] * public.ante, sum(ended.bonus[seat] for seat in ended.winners)
    short = total < each * len(ended.winners) * (len(public.seats) - len(ended.winners))
    return lines(
        "🧧 " + _("{hand}: a bonus of {chips:,}", hand=_(CATEGORIES[kind]), chips=total),
        small(_(_SHORT_BONUS if short else _BONUS, chips=each * len(ended.winners))),
    )


def _sent_back(public: PublicView, ended: Result, chips: int) -> str:
    if not chips:
        return ""
    return _(
        "An all-in wins at most twice its own {paid:,} from each player, so {chips:,} went back.",
        paid=public.seats[ended.winners[0]].paid,
        chips=chips,
    )


def _seat(seats: SeatNames, public: PublicView, seat: int) -> str:
    player = public.seats[seat]
    sign, status = _OUT_OF_TIME if seats.timed_out[seat] else STATUSES[player.status]
    name = f"~~{seats.names[seat]}~~" if player.out else f"**{seats.names[seat]}**"
    return dots(f"{sign} {name}", _(status), _("paid {chips:,}", chips=player.paid), seats.marks[seat])


def _recent(seats: SeatNames, public: PublicView, count: int) -> str:
    """A comparison is news, so it is not in small print."""
    told = ((event, narrate(seats, public, event)) for event in public.events[-count:])
    return lines(*(words if event.defenders else small(words) for event, words in told))
