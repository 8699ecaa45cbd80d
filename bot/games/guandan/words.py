"""Cards, plays and teams, in the words that players use."""

from collections.abc import Iterable
from statistics import mode

from bot.games.trick_words import JOKER_NAMES, rank_word
from bot.locales import N_, _
from bot.messages.game_ui import TEAMS
from bot.messages.images.wild import WILD_FACES
from bot.messages.kit.card_text import SUIT_SIGNS, WILD_SIGN
from bot.messages.kit.seat_names import SeatNames
from engine.cards import Card, suit_of
from engine.guandan.cards import WILD, WILD_CARD, ranks_of
from engine.guandan.match import team_of
from engine.guandan.plays import RUNS, Play, Shape, span_of, stands_for

PLACES = N_("out first"), N_("out second"), N_("out third")
MEDALS = "🥇", "🥈", "🥉"

SHAPES = {
    Shape.SINGLE: N_("Singles"),
    Shape.PAIR: N_("Pairs"),
    Shape.TRIO: N_("Trios"),
    Shape.FULL_HOUSE: N_("Full houses"),
    Shape.STRAIGHT: N_("Straights"),
    Shape.TUBE: N_("Tubes (three pairs in a row)"),
    Shape.PLATE: N_("Plates (two trios in a row)"),
    Shape.BOMB: N_("Bombs"),
    Shape.STRAIGHT_FLUSH: N_("Straight flushes"),
    Shape.JOKERS: N_("The four jokers"),
}
_PLAYS = {
    Shape.SINGLE: N_("single {rank}"),
    Shape.PAIR: N_("pair of {rank}s"),
    Shape.TRIO: N_("three {rank}s"),
    Shape.FULL_HOUSE: N_("full house of {rank}s"),
    Shape.STRAIGHT: N_("straight {rank} to {top}"),
    Shape.TUBE: N_("tube {rank} to {top}"),
    Shape.PLATE: N_("plate {rank} to {top}"),
    Shape.BOMB: N_("{size}-card bomb of {rank}s"),
    Shape.STRAIGHT_FLUSH: N_("straight flush {rank} to {top}"),
    Shape.JOKERS: N_("four jokers"),
}


def play_name(play: Play) -> str:
    if play.shape is Shape.SINGLE and play.rank in JOKER_NAMES:
        return rank_word(play.rank)
    top = span_of(play)[-1] if play.shape in RUNS else play.rank
    return _(_PLAYS[play.shape], rank=rank_word(play.rank), top=rank_word(top), size=play.size)


def play_label(play: Play, level: str) -> str:
    """As short as can be, since several share a row on a phone."""
    ranks = ranks_of(play.cards, level)
    if play.shape is Shape.JOKERS:
        return play_name(play)
    if play.shape is Shape.FULL_HOUSE:
        return f"{ranks_label(ranks[:3])}+{ranks_label(ranks[3:])}"
    return WILD_SIGN + rank_word(level) if ranks == WILD else flush_sign(play) + ranks_label(ranks)


def flush_sign(play: Play) -> str:
    """A straight flush's suit, and nothing for any other play."""
    return SUIT_SIGNS[mode(map(suit_of, play.cards))] if play.shape is Shape.STRAIGHT_FLUSH else ""


def ranks_label(ranks: str) -> str:
    if ranks in ("BB", "RR"):
        return f"{rank_word(ranks[0])}×2"
    apart = " " if {"T", *JOKER_NAMES} & {*ranks} else ""  # since those take several characters
    return apart.join([WILD_SIGN if rank == WILD else rank_word(rank) for rank in ranks])


def play_emoji(play: Play) -> str:
    return "🚀" if play.shape is Shape.JOKERS else "💣" if play.is_bomb else ""


def as_held(cards: Iterable[Card], level: str) -> list[Card]:
    """To be shown, with the wild cards standing out."""
    wild = WILD_CARD[level]
    return [WILD_FACES[level] if card == wild else card for card in cards]


def as_played(play: Play, level: str) -> list[Card]:
    """To be shown, with each wild card as what it stands for."""
    wild, meant = WILD_CARD[level], zip(play.cards, stands_for(play, level), strict=True)
    return [WILD_FACES[rank] if card == wild else card for card, rank in meant]


def play_faces(seats: SeatNames, play: Play, level: str) -> str:
    return f"{seats.faces.cards(as_played(play, level))} {play_emoji(play)}".rstrip()


def team_mark(seat: int) -> str:
    return TEAMS[team_of(seat)][0]


def seat_name(seats: SeatNames, seat: int) -> str:
    return f"{team_mark(seat)} **{seats.names[seat]}**"


def team_name(team: int) -> str:
    mark, name = TEAMS[team]
    return f"{mark} {_(name)}"
