"""Ranks, plays and bids, in the words that players use."""

from collections.abc import Sequence

from bot.games.trick_words import JOKER_NAMES, rank_word
from bot.locales import N_, _
from bot.messages.kit.card_text import WILD_SIGN
from engine.doudizhu.plays.catalogue import Play, Shape
from engine.doudizhu.plays.wild import as_named, stand_ins
from engine.doudizhu.view import PublicView

LANDLORD, PEASANT = "👑", "🌾"

_ONE_RANK = {
    Shape.SINGLE: N_("single {rank}"),
    Shape.PAIR: N_("pair of {rank}s"),
    Shape.TRIO: N_("three {rank}s"),
    Shape.TRIO_SINGLES: N_("three {rank}s with a single"),
    Shape.TRIO_PAIRS: N_("three {rank}s with a pair"),
    Shape.FOUR_SINGLES: N_("four {rank}s with two singles"),
    Shape.FOUR_PAIRS: N_("four {rank}s with two pairs"),
    Shape.BOMB: N_("bomb of {rank}s"),
    Shape.ROCKET: N_("rocket"),
    Shape.SOFT_BOMB: N_("soft bomb of {rank}s"),
    Shape.WILD_BOMB: N_("wild bomb"),
}
_CHAIN = {
    Shape.SINGLE: N_("straight {rank} to {top}"),
    Shape.PAIR: N_("pairs {rank} to {top}"),
    Shape.TRIO: N_("airplane {rank} to {top}"),
    Shape.TRIO_SINGLES: N_("airplane {rank} to {top} with singles"),
    Shape.TRIO_PAIRS: N_("airplane {rank} to {top} with pairs"),
}

_DOUBLE_LABELS = N_("Pass (no double)"), N_("Double"), N_("Super double ×4")
_DOUBLES_MADE = N_("did not double"), N_("doubled"), N_("super doubled")


def ranks_text(ranks: str, wild: str = "") -> str:
    return " ".join(WILD_SIGN * (rank == wild) + rank_word(rank) for rank in ranks)


def play_name(play: Play) -> str:
    if play.shape is Shape.SINGLE and play.rank in JOKER_NAMES:
        return rank_word(play.rank)
    words = _CHAIN if play.length > 1 else _ONE_RANK
    name = _(words[play.shape], rank=rank_word(play.rank), top=rank_word(play.body[-1]))
    return _with_stand_ins(name, stand_ins(play))


def play_label(play: Play) -> str:
    """As short as can be, since several share a row on a phone."""
    if play.shape is Shape.ROCKET:
        return _("rocket")
    body, kickers, wilds = play.body, as_named(play).kickers, stand_ins(play)
    if play.length > 2:
        width = len(body) // play.length
        ends = f"{ranks_text(body[:width])}…{ranks_text(body[-width:])}"
        shown = _with_stand_ins(ends, "".join(rank for rank in wilds if rank in body))
    else:
        shown = _starred(body, wilds)
    return f"{shown} + {_starred(kickers, wilds)}" if kickers else shown


def _starred(ranks: str, wilds: str) -> str:
    """`wilds` are the ranks that wild cards stand for."""
    if not wilds:
        return ranks_text(ranks)
    return " ".join(
        WILD_SIGN * (ranks[at:].count(rank) <= wilds.count(rank)) + rank_word(rank)
        for at, rank in enumerate(ranks)
    )


def _with_stand_ins(words: str, wilds: str) -> str:
    return f"{words} ({_starred(wilds, wilds)})" if wilds else words


def play_emoji(play: Play) -> str:
    return "" if not play.is_bomb else "🚀" if play.shape is Shape.ROCKET else "💣"


def role_sign(public: PublicView, seat: int) -> str:
    return "" if public.landlord is None else LANDLORD if seat == public.landlord else PEASANT


def bid_label(mode: str, earlier: Sequence[tuple[int, int]], value: int) -> str:
    if not value:
        return _("Pass (no grab)") if _is_grab(mode, earlier) else _("Pass (no bid)")
    if mode == "points":
        return _("Bid {value}", value=value)
    return _("Grab landlord ×2") if _is_grab(mode, earlier) else _("Call landlord")


def bid_made(mode: str, earlier: Sequence[tuple[int, int]], value: int) -> str:
    if not value:
        return _("no grab") if _is_grab(mode, earlier) else _("no bid")
    if mode == "points":
        return _("bid {value}", value=value)
    return _("grabbed") if _is_grab(mode, earlier) else _("called landlord")


def double_label(doubles: int) -> str:
    return _(_DOUBLE_LABELS[doubles])


def double_made(doubles: int) -> str:
    return _(_DOUBLES_MADE[doubles])


def _is_grab(mode: str, earlier: Sequence[tuple[int, int]]) -> bool:
    return mode == "grab" and any(value for _seat, value in earlier)
