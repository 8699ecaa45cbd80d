"""The table as a picture, and the same in words for those who cannot see it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.doudizhu.table import move_in_trick, multipliers, said
from bot.games.doudizhu.wild_faces import body_first, held
from bot.games.doudizhu.words import double_made, play_name, ranks_text
from bot.games.trick_picture import PLAY_SIZES, Spot, lay_held, lay_pass, lay_play, lay_turn
from bot.locales import _, listed, ngettext
from bot.messages.images import icons
from bot.messages.images.deck import Size, card_image
from bot.messages.images.decorations import panel
from bot.messages.images.icons import Icon
from bot.messages.images.table import Setting, Spread, TablePicture, description
from bot.messages.images.tags import Part, Tone
from bot.messages.images.wild import WILD_FACES
from engine.doudizhu.plays.catalogue import Shape
from engine.doudizhu.plays.ranks import ranks_of
from engine.doudizhu.view import SEATS, Phase, PublicView, Score

_FEW_CARDS = 2


class _Place(NamedTuple):
    x: int
    y: int
    inward: int  # 1 if the seat's cards are to its right, -1 if to its left
    plays: Spot


# Anticlockwise, as the turn goes.
_PLACES = (
    _Place(318, 484, 1, Spot(360, 346, 36, 684, 1)),
    _Place(634, 104, -1, Spot(530, 232, 366, 694, 2)),
    _Place(86, 104, 1, Spot(190, 232, 26, 354, 2)),
)
_ABOVE_AN_OPEN_HAND = _Place(72, 394, 1, Spot(360, 386, 204, 704, 1))


def draw(setting: Setting, view: PublicView) -> bytes:
    picture = TablePicture(setting, staged=view.score is not None)
    if view.score:
        _result(picture, view, view.score)
    else:
        _in_play(picture, view)
    return picture.encoded()


def _in_play(picture: TablePicture, view: PublicView) -> None:
    places = (_ABOVE_AN_OPEN_HAND, *_PLACES[1:]) if view.open_hand else _PLACES
    for seat in sorted(SEATS, key=lambda seat: view.to_beat is not None and seat == view.to_beat.seat):
        _last_action(picture, view, seat, places[seat].plays)
    _bottom_cards(picture, view, 360, 40, 128)
    picture.tag(*_multiplier(view), x=360, y=120, tone=Tone.PRIZE, height=46, widest=230)
    for seat, place in enumerate(places):
        x, count = place.x + 90 * place.inward, view.counts[seat]
        lay_held(picture, count, x, place.y, count <= _FEW_CARDS)
        _doubles(picture, view, seat, x, place.y - 38)
        picture.seat(seat, place.x, place.y, lit=seat == view.turn, hat=_hat(view, seat))
    if view.open_hand and view.landlord is not None:
        hand = held(view.shown[view.landlord], view.wild)
        picture.put(panel(712, 120), 360, 516)
        picture.icon(icons.crown, 42, 480, 40)
        picture.icon(icons.eye, 42, 515, 46)
        picture.cards(hand, Spread.of(len(hand), 624, [Size.MEDIUM]), 388, 516)


def _result(picture: TablePicture, view: PublicView, score: Score) -> None:
    picture.confetti(360, 50, 370, 70)
    _bottom_cards(picture, view, 188 if view.wild else 226, 37, 120)
    picture.tag(*_multiplier(view), x=480, y=50, tone=Tone.PRIZE, height=56, widest=270)
    for row, seat in enumerate(sorted(SEATS, key=lambda seat: (not _won(view, score, seat), seat))):
        y, won = 172 + 146 * row, _won(view, score, seat)
        picture.put(panel(688, 140, won), 360, y)
        picture.seat(seat, 80, y + 12, lit=won, hat=_hat(view, seat))
        if won:
            picture.icon(icons.trophy, 220, y - 31, 58)
        elif score.conceded:
            picture.icon(icons.white_flag, 220, y - 31, 58)
        picture.gain(score.chips[seat], won, 220, y + 30 * (won or score.conceded), height=56, widest=160)
        _doubles(picture, view, seat, 146, y - 44)
        if left := held(view.shown[seat], view.wild):
            picture.cards(left, Spread.of(len(left), 384, PLAY_SIZES, rows=2), 502, y)
        else:
            last = body_first(view.history[-1])
            spread = Spread.of(len(last), 320, PLAY_SIZES, rows=2)
            picture.cards(last, spread, 474, y)
            picture.icon(icons.finish_flag, 474 + spread.width / 2 + 34, y, 54)


def _bottom_cards(picture: TablePicture, view: PublicView, x: int, y: int, height: int) -> None:
    """With the wild rank beside them, askew."""
    wild = bool(view.wild)
    picture.put(panel(208 + 76 * wild, height), x, y)
    for at, card in enumerate(held(view.bottom, view.wild) or (None, None, None)):
        picture.put(card_image(card, Size.SMALL), x + 62 * (at - 1) - 38 * wild, y + 10)
    if wild:
        picture.put(card_image(WILD_FACES[view.wild], Size.SMALL, tilt=10), x + 98, y + 10)


def _multiplier(view: PublicView) -> list[Part]:
    """With signs for what has raised it."""
    parts: list[Part] = [f"×{_times(view)}"]
    if bombs := view.bombs + len(view.score.unplayed if view.score else ()):
        parts += [icons.bomb] * bombs if bombs < 3 else [icons.bomb, str(bombs)]
    if view.score and (view.score.spring or view.score.anti_spring):
        parts.append(icons.blossom)
    return [*parts, icons.eye] if view.open_hand else parts


def _times(view: PublicView) -> str:
    return "/×".join(map(str, multipliers(view, None)))


def _doubles(picture: TablePicture, view: PublicView, seat: int, x: int, y: int) -> None:
    if doubles := view.doubled(seat):
        picture.tag(f"×{2**doubles}", x=x, y=y, tone=Tone.RED, height=34)


def _last_action(picture: TablePicture, view: PublicView, seat: int, spot: Spot) -> None:
    move = move_in_trick(view, seat)
    if move and move.play:
        sign = icons.rocket if move.play.shape is Shape.ROCKET else icons.bomb if move.play.is_bomb else None
        lay_play(picture, body_first(move), spot, move != view.to_beat, seat == view.turn, sign)
    elif seat == view.turn or view.doubling_in_secret:
        lay_turn(picture, spot)
    elif move:
        lay_pass(picture, spot)
    elif choice := _choice(view, seat):
        tone = Tone.GREY if icons.no in choice else Tone.PRIZE
        picture.tag(*choice, x=spot.x, y=spot.y, tone=tone, height=60)


def _choice(view: PublicView, seat: int) -> tuple[Part, ...]:
    """The seat's latest bid or double, while those are being made."""
    if view.phase is Phase.DOUBLING:
        doubles = dict(view.doubles).get(seat)
        return () if doubles is None else ("×2",) if doubles else (icons.no,)
    made = [at for at, (bidder, _value) in enumerate(view.bids) if bidder == seat]
    if not made or view.phase is not Phase.BIDDING:
        return ()
    at = made[-1]
    if not (value := view.bids[at][1]):
        return (icons.no,)
    if view.rules.bidding == "points":
        return icons.crown, str(value)
    if view.rules.bidding == "grab" and any(bid for _seat, bid in view.bids[:at]):
        return icons.crown, "×2"
    return (icons.crown,)


def _hat(view: PublicView, seat: int) -> Icon | None:
    return None if view.landlord is None else icons.worn_crown if seat == view.landlord else icons.straw_hat


def _won(view: PublicView, score: Score, seat: int) -> bool:
    return (seat == view.landlord) == score.landlord_won


def describe(names: Sequence[str], view: PublicView) -> str:
    bottom = view.bottom and _("Bottom {cards}", cards=ranks_text(ranks_of(view.bottom), view.wild))
    wild = view.wild and _("Wild {card}", card=ranks_text(view.wild, view.wild))
    multiplier = _("Multiplier ×{times}", times=_times(view))
    return description(
        [*(_seat_in_words(names[seat], view, seat) for seat in SEATS), bottom or "", wild, multiplier]
    )


def _seat_in_words(name: str, view: PublicView, seat: int) -> str:
    facts = [name]
    if view.landlord is not None:
        facts.append(_("Landlord") if seat == view.landlord else _("Peasant"))
    facts.append(ngettext("{count} card", "{count} cards", view.counts[seat]))
    if view.shown[seat]:
        facts.append(ranks_text(ranks_of(view.shown[seat]), view.wild))
    if doubles := view.doubled(seat):
        facts.append(double_made(doubles))
    if view.score:
        facts.append(f"{view.score.chips[seat]:+,}")
    elif seat == view.turn:
        facts.append(_("to move"))
    elif (move := move_in_trick(view, seat)) and move.play:
        facts.append(play_name(move.play))
    elif words := said(view, seat):
        facts.append(words)
    return listed(facts)
