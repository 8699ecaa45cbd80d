"""What everyone sees of a hand in play."""

from collections.abc import Iterable

from bot.games.guandan import tribute
from bot.games.guandan.words import MEDALS, PLACES, play_emoji, play_faces, play_name, seat_name
from bot.games.trick_words import cards_held, out_of_time, rank_word, with_play
from bot.locales import N_, _
from bot.messages.game_ui import TEAMS, Blocks
from bot.messages.images.wild import WILD_FACES
from bot.messages.kit.markdown import dots, lines
from bot.messages.kit.seat_names import SeatNames
from engine.guandan.match import SEATS, partner_of
from engine.guandan.plays import Shape
from engine.guandan.view import Move, PublicView

_BOMB_SHOUTS = {
    Shape.BOMB: N_("Bomb from {name}!"),
    Shape.STRAIGHT_FLUSH: N_("Straight flush from {name}!"),
    Shape.JOKERS: N_("Four jokers from {name}!"),
}


def table(seats: SeatNames, public: PublicView) -> Blocks:
    everyone = seat_lines(seats, public, trick(public), SEATS)
    return [
        lines(level_line(seats, public), tribute.news(seats, public)),
        lines(everyone, _banner(seats, public), partners_lead(seats, public)),
    ]


def summary(seats: SeatNames, public: PublicView) -> str:
    """The news, for beside the picture."""
    move = _banner(seats, public) or _last_move(seats, public)
    return lines(level_line(seats, public), tribute.news(seats, public), move, partners_lead(seats, public))


def level_line(seats: SeatNames, public: PublicView) -> str:
    wild = seats.faces.card(WILD_FACES[public.level])
    return _("Level **{level}** · {card} is wild", level=rank_word(public.level), card=wild)


def team_levels(levels: str) -> str:
    return " ".join(f"{TEAMS[team][0]} **{rank_word(level)}**" for team, level in enumerate(levels))


def trick(public: PublicView) -> dict[int, Move]:
    """Each seat's last move since the lead. Of a trick that has been won, only the winning play stays."""
    moves: dict[int, Move] = {}
    passes: list[Move] = []
    still_in = {seat for seat in SEATS if public.counts[seat]}
    for move in reversed(public.history):
        if move.play is None:
            passes.append(move)
            continue
        still_in.add(move.seat)
        if len(passes) == len(still_in) - 1:
            return moves or {move.seat: move}
        for each in *passes, move:
            moves.setdefault(each.seat, each)
        passes = []
    return moves


def seat_lines(
    seats: SeatNames, public: PublicView, moves: dict[int, Move], shown: Iterable[int], partner: int = -1
) -> str:
    """`moves` are those of the trick."""
    written = []
    for seat in shown:
        move = moves.get(seat)
        about = dots(
            f"{seat_name(seats, seat)} 🤝" if seat == partner else seat_name(seats, seat),
            held(public, seat),
            seats.marks[seat],
            remark(seats, public, seat, move),
        )
        if move and move.play:
            faces = play_faces(seats, move.play, public.level)
            about = with_play(about, faces, move.play.size, move == public.to_beat)
        written.append(about)
    return lines(*written)


def held(public: PublicView, seat: int) -> str:
    if seat not in public.out:
        return cards_held(public.counts[seat])
    place = public.out.index(seat)
    return f"{MEDALS[place]} {_(PLACES[place])}"


def remark(seats: SeatNames, public: PublicView, seat: int, move: Move | None) -> str:
    if seats.timed_out[seat] and public.counts[seat]:
        return f"*{out_of_time()}*"
    return f"*{_('passed')}*" if move and not move.play and seat != public.turn else ""


def to_beat(seats: SeatNames, public: PublicView) -> str:
    if not (move := public.to_beat) or not move.play:
        return ""
    cards = play_faces(seats, move.play, public.level)
    return _("To beat: {cards} from {name}", cards=cards, name=seats.names[move.seat])


def partners_lead(seats: SeatNames, public: PublicView) -> str:
    if not public.partners_lead or (leader := public.turn) is None:
        return ""
    names = {"name": seats.names[leader], "partner": seats.names[partner_of(leader)]}
    return _("Nobody beat {partner}'s last play, so their partner {name} leads.", **names)


def shout(seats: SeatNames, public: PublicView) -> str:
    """For the move just made."""
    if not public.history or not (move := public.history[-1]).play:
        return ""
    name, left = seats.names[move.seat], public.counts[move.seat]
    if not left:
        return _("{name} is out!", name=name)
    if move.play.is_bomb:
        return _(_BOMB_SHOUTS[move.play.shape], name=name)
    return _("{name} has one card left!", name=name) if left == 1 else ""


def _banner(seats: SeatNames, public: PublicView) -> str:
    if not (words := shout(seats, public)) or not (move := public.history[-1]).play:
        return ""
    sign = MEDALS[public.out.index(move.seat)] if move.seat in public.out else play_emoji(move.play)
    return f"### {sign or '🚨'} {words}"


def _last_move(seats: SeatNames, public: PublicView) -> str:
    if not public.history:
        return ""
    seat, play = public.history[-1]
    late = out_of_time() if seats.timed_out[seat] else ""
    move = dots(late, play_name(play)) if play else late or _("passed")
    return _("{name}: {move}", name=seats.names[seat], move=move)
