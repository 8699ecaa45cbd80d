"""The end of a hand: who won, what was left, and how the score adds up."""

from bot.games.doudizhu.table import play_faces, wild_rank
from bot.games.doudizhu.wild_faces import held
from bot.games.doudizhu.words import double_made, role_sign
from bot.games.trick_words import out_of_time
from bot.locales import N_, _, ngettext
from bot.messages.game_ui import Blocks
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.doudizhu.view import SEATS, PublicView, Score, Settlement


def result(seats: SeatNames, public: PublicView, score: Score) -> Blocks:
    return [summary(seats, public, score), lines(*(_cards_left(seats, public, seat) for seat in SEATS))]


def summary(seats: SeatNames, public: PublicView, score: Score) -> str:
    landlord = seats.names[public.landlord or 0]
    winner = _("The landlord, {name}, wins", name=landlord) if score.landlord_won else _("The peasants win")
    gave_up = _("The peasants conceded.") if score.landlord_won else _("The landlord conceded.")
    return lines(
        f"### {winner}",
        f"🏳️ {gave_up}" if score.conceded else "",
        *_payments(seats, public, score),
        small(_factors(seats, public, score)),
    )


def _cards_left(seats: SeatNames, public: PublicView, seat: int) -> str:
    name = f"{role_sign(public, seat)} **{seats.names[seat]}**"
    if left := public.shown[seat]:
        count = ngettext("{count} card left", "{count} cards left", len(left))
        return lines(dots(name, count), seats.faces.cards(held(left, public.wild)))
    late = out_of_time() if seats.timed_out[seat] else ""
    return dots(name, f"{_('went out with')} {play_faces(seats, public.history[-1])}", late)


def _factors(seats: SeatNames, public: PublicView, score: Score) -> str:
    """Those that both peasants share."""
    bombs = ngettext("{count} bomb", "{count} bombs", score.bombs)
    unplayed = ngettext("{count} bomb still held", "{count} bombs still held", len(score.unplayed))
    doubled = public.doubled(public.landlord)
    factors = [
        # A table without a stake is dealt a stake of 1, to keep score by.
        not (seats.practice and public.stake == 1) and _("Stake {stake}", stake=public.stake),
        f"{_('bidding')} ×{score.bid}",
        score.bombs and f"💣 {bombs} ×{2**public.bomb_doublings}",
        score.unplayed and f"💣 {unplayed} ×{2 ** sum(score.unplayed)}",
        score.spring and f"🌸 {_('spring')} ×2",
        score.anti_spring and f"🌸 {_('anti-spring')} ×2",
        score.open_hand and f"{_('open hand')} ×2",
        doubled and f"{_('landlord doubled')} ×{2**doubled}",
        wild_rank(seats, public),
    ]
    return dots(*(factor for factor in factors if factor))


def _payments(seats: SeatNames, public: PublicView, score: Score) -> list[str]:
    """One line if the peasants fare alike, or else one for each."""
    first, second = paid = [_paid(seats, public, settlement) for settlement in score.settlements]
    if first == second:
        words = N_("Each peasant pays {amount}") if score.landlord_won else N_("Each peasant wins {amount}")
        return [_(words, amount=first)]
    words = N_("{name} pays {amount}") if score.landlord_won else N_("{name} wins {amount}")
    return [
        _(words, name=seats.names[settlement.peasant], amount=amount)
        for settlement, amount in zip(score.settlements, paid, strict=True)
    ]


def _paid(seats: SeatNames, public: PublicView, settlement: Settlement) -> str:
    """What changed hands, and why if the factors do not come to that."""
    chips, doubled = settlement.chips, public.doubled(settlement.peasant)
    return dots(
        ngettext("**{count:,}** point", "**{count:,}** points", chips)
        if seats.practice
        else f"**{chips:,}**",
        f"{double_made(doubled)} ×{2**doubled}" if doubled else "",
        _("capped at ×{cap}", cap=public.rules.cap) if settlement.capped else "",
        _("limited by the chips held") if chips < public.stake * settlement.multiplier else "",
    )
