"""What everyone sees of a hand in play."""

from bot.games.doudizhu import conceding
from bot.games.doudizhu.wild_faces import body_first, held
from bot.games.doudizhu.words import bid_made, double_made, play_emoji, play_name, role_sign
from bot.games.trick_words import cards_held, out_of_time, with_play
from bot.locales import _
from bot.messages.game_ui import Blocks
from bot.messages.images.wild import WILD_FACES
from bot.messages.kit.markdown import dots, lines, small
from bot.messages.kit.seat_names import SeatNames
from engine.doudizhu.plays.catalogue import Shape
from engine.doudizhu.rules import MOST_REDEALS
from engine.doudizhu.view import SEATS, SECRET, Move, Phase, PublicView


def table(seats: SeatNames, public: PublicView) -> Blocks:
    everyone = (seat_lines(seats, public, seat) for seat in SEATS)
    return [stakes(seats, public), open_hand(seats, public), lines(*everyone, _banner(seats, public))]


def summary(seats: SeatNames, public: PublicView) -> str:
    """The news, for beside the picture."""
    return lines(_notes(seats, public), _banner(seats, public) or _last_move(seats, public))


def stakes(seats: SeatNames, public: PublicView, reader: int | None = None) -> str:
    bottom = bottom_cards(seats, public) or seats.faces.backs(3)
    multiplier = _("score **×{times}**", times=" / ×".join(map(str, multipliers(public, reader))))
    can_rise = public.rules.cap > 1
    facts = dots(_("Bottom {cards}", cards=bottom), multiplier if can_rise else "")
    return lines(facts, _notes(seats, public, reader))


def bottom_cards(seats: SeatNames, public: PublicView) -> str:
    return seats.faces.cards(held(public.bottom, public.wild))


def wild_rank(seats: SeatNames, public: PublicView) -> str:
    return public.wild and _("Wild {card}", card=seats.faces.card(WILD_FACES[public.wild]))


def open_hand(seats: SeatNames, public: PublicView) -> str:
    """Quoted, and away from the seats, so that nobody takes it for a play."""
    if public.landlord is None or not (cards := public.shown[public.landlord]):
        return ""
    label = _("{name}'s open hand", name=seats.names[public.landlord])
    return f"> {small(label)}\n> {seats.faces.cards(held(cards, public.wild))}"


def seat_lines(seats: SeatNames, public: PublicView, seat: int, reader: int | None = None) -> str:
    move = move_in_trick(public, seat)
    about = dots(
        f"{role_sign(public, seat)} **{seats.names[seat]}**".lstrip(),
        _("partner") if reader is not None and public.landlord not in (None, seat, reader) else "",
        cards_held(public.counts[seat]),
        double_made(doubles) if (doubles := public.doubled(seat)) else "",
        seats.marks[seat],
        remark(seats, public, seat),
    )
    if move is None or move.play is None:
        return about
    return with_play(about, play_faces(seats, move), len(move.cards), move == public.to_beat)


def remark(seats: SeatNames, public: PublicView, seat: int) -> str:
    """The seat's bid or pass, unless the clock made its last move."""
    # While the doubles are secret, a time-out would tell of one.
    words = out_of_time() if seats.timed_out[seat] and not public.doubling_in_secret else said(public, seat)
    return words and f"*{words}*"


def move_in_trick(public: PublicView, seat: int) -> Move | None:
    """The seat's last move since the lead. Of a trick that has been won, only the winning play stays."""
    if public.to_beat is None:
        return public.history[-3] if public.history and seat == public.turn else None
    recent = public.history[-len(SEATS) - 1 :]
    for at in reversed(range(len(recent))):
        if at and not recent[at].play and not recent[at - 1].play:
            break
        if recent[at].seat == seat:
            return recent[at]
    return None


def play_faces(seats: SeatNames, move: Move) -> str:
    return f"{seats.faces.cards(body_first(move))} {play_emoji(move.play)}".rstrip() if move.play else ""


def shout(seats: SeatNames, public: PublicView) -> str:
    """For the move just made."""
    if not public.history or not (move := public.history[-1]).play:
        return ""
    name = seats.names[move.seat]
    if move.play.is_bomb:
        words = _("Rocket from {name}!", name=name)
        return words if move.play.shape is Shape.ROCKET else _("Bomb from {name}!", name=name)
    return _("{name} has one card left!", name=name) if public.counts[move.seat] == 1 else ""


def _banner(seats: SeatNames, public: PublicView) -> str:
    words = shout(seats, public)
    play = public.history[-1].play if words else None
    return f"### {play_emoji(play) or '🚨'} {words}" if play else ""


def _last_move(seats: SeatNames, public: PublicView) -> str:
    if public.history:
        seat, _cards, play = public.history[-1]
        move = play_name(play) if play else _("passed")
    elif public.doubles and public.rules.doubling == SECRET:
        return doubles_shown(seats, public)
    elif public.doubles:
        seat, doubles = public.doubles[-1]
        move = double_made(doubles)
    elif public.landlord is not None:
        return _("{name} is the landlord.", name=seats.names[public.landlord])
    elif public.bids:
        seat = public.bids[-1][0]
        move = said(public, seat)
    else:
        return ""
    if seats.timed_out[seat]:
        move = dots(out_of_time(), move if public.history and public.history[-1].play else "")
    return _("{name}: {move}", name=seats.names[seat], move=move)


def doubles_shown(seats: SeatNames, public: PublicView) -> str:
    return dots(
        *(_("{name}: {move}", name=seats.names[seat], move=double_made(n)) for seat, n in public.doubles)
    )


def said(public: PublicView, seat: int) -> str:
    if public.phase is not Phase.BIDDING:
        move = move_in_trick(public, seat)
        return _("passed") if move and not move.play and seat != public.turn else ""
    made = [at for at, (bidder, _value) in enumerate(public.bids) if bidder == seat]
    return bid_made(public.rules.bidding, public.bids[: made[-1]], public.bids[made[-1]][1]) if made else ""


def multipliers(public: PublicView, reader: int | None) -> list[int]:
    """With the doubles: a peasant's own, and for anyone else both peasants' if they differ."""
    peasants = [seat for seat in SEATS if seat != public.landlord]
    concerned = [reader] if reader in peasants else peasants
    full = (public.multiplier << public.doubled(seat, public.landlord) for seat in concerned)
    return sorted({min(times, public.rules.cap) for times in full})


def _notes(seats: SeatNames, public: PublicView, reader: int | None = None) -> str:
    wild = public.wild and _(
        "{card} is wild: any card but a joker", card=seats.faces.card(WILD_FACES[public.wild])
    )
    offer = conceding.news(seats, public, reader) if public.next_offer else ""
    return lines(wild and small(wild), _redealt(seats, public), offer)


def _redealt(seats: SeatNames, public: PublicView) -> str:
    if public.landlord is None:
        return small(_("Nobody bid, so the cards were dealt again.") if public.redeals else "")
    # For a whole round, since a computer leads before anyone could have read it.
    if public.redeals == MOST_REDEALS and len(public.history) < len(SEATS):
        return small(forced_landlord(seats, public.landlord))
    return ""


def forced_landlord(seats: SeatNames, landlord: int) -> str:
    return _("Nobody bid in three deals, so {name} has to be the landlord.", name=seats.names[landlord])
