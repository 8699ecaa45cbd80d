"""The table as a picture, and the same in words for those who cannot see it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.guandan.result import in_order, last_play
from bot.games.guandan.table import trick
from bot.games.guandan.words import PLACES, as_held, as_played, play_name, ranks_label, team_name
from bot.games.trick_picture import PLAY_SIZES, Spot, lay_held, lay_pass, lay_play, lay_turn
from bot.games.trick_words import rank_word
from bot.locales import _, listed, ngettext
from bot.messages.images import icons
from bot.messages.images.deck import Size, card_image
from bot.messages.images.decorations import panel
from bot.messages.images.pen import INK, WHITE, Paint, Pen
from bot.messages.images.table import Setting, Spread, TablePicture, description
from bot.messages.images.tags import Tone
from bot.messages.images.wild import WILD_FACES
from engine.cards import BIG_JOKER
from engine.guandan.cards import ranks_of
from engine.guandan.match import SEATS, TEAMS, team_of
from engine.guandan.plays import Shape
from engine.guandan.view import Move, PublicView, Score

_FEW_CARDS = 6  # the most that one play, short of a bomb, gets rid of
_TONES = Tone.RED, Tone.BLUE


class _Place(NamedTuple):
    face: tuple[int, int]
    held: tuple[int, int]
    spot: Spot


# Anticlockwise, as the turn goes.
_PLACES = (
    _Place((318, 486), (408, 486), Spot(360, 378, 150, 570, 1)),
    _Place((660, 222), (660, 322), Spot(506, 272, 366, 610, 2)),
    _Place((318, 72), (408, 62), Spot(360, 176, 150, 570, 1)),
    _Place((60, 222), (60, 322), Spot(214, 272, 110, 354, 2)),
)


def _cap(pen: Pen, paint: Paint) -> None:
    pen.edged("M16 68 C16 26 84 26 84 68 Z", paint, INK, 5)
    pen.edged("M12 64 88 64 88 72 12 72 Z", WHITE, INK, 5)
    pen.disc(50, 34, 6, WHITE)


_CAPS = lambda pen: _cap(pen, _TONES[0].value[0]), lambda pen: _cap(pen, _TONES[1].value[0])


def draw(setting: Setting, view: PublicView) -> bytes:
    picture = TablePicture(setting, staged=view.score is not None)
    if view.score:
        _result(picture, view, view.score)
    else:
        _in_play(picture, view)
    return picture.encoded()


def _in_play(picture: TablePicture, view: PublicView) -> None:
    moves = trick(view)
    for seat in sorted(SEATS, key=lambda seat: view.to_beat is not None and seat == view.to_beat.seat):
        _last_action(picture, view, seat, moves.get(seat))
    if view.refused and not view.history:
        picture.cards([BIG_JOKER] * 2, Spread.of(2, 200, [Size.MEDIUM]), 360, 272)
    _levels(picture, view)
    for seat, place in enumerate(_PLACES):
        if seat in view.out:
            _finish(picture, view, seat, *place.held)
        else:
            lay_held(picture, view.counts[seat], *place.held, few=view.counts[seat] <= _FEW_CARDS)
        picture.seat(
            seat, *place.face, lit=seat in view.waiting, dim=seat in view.out, hat=_CAPS[team_of(seat)]
        )


def _levels(picture: TablePicture, view: PublicView) -> None:
    """The hand's level is on its wild card. The teams' own follow, once they can differ."""
    both = bool(view.standing.played)
    picture.put(panel(190 if both else 114, 132), 80 if both else 42, 52)
    picture.put(card_image(WILD_FACES[view.level], Size.MEDIUM), 50, 58)
    for team in TEAMS if both else ():
        level = rank_word(view.standing.levels[team])
        picture.tag(level, x=130, y=34 + 50 * team, tone=_TONES[team], height=46, widest=70)


def _last_action(picture: TablePicture, view: PublicView, seat: int, move: Move | None) -> None:
    spot, has_turn = _PLACES[seat].spot, seat in view.waiting
    gift = next((gift for gift in (*view.returns, *view.tributes) if gift.giver == seat), None)
    if move and move.play:
        bomb = icons.rocket if move.play.shape is Shape.JOKERS else icons.bomb if move.play.is_bomb else None
        lay_play(picture, as_played(move.play, view.level), spot, move != view.to_beat, has_turn, bomb)
    elif gift and not view.history:
        picture.put(card_image(gift.card, Size.MEDIUM), spot.x - 40, spot.y)
        picture.tag(f"→{gift.taker + 1}", x=spot.x + 44, y=spot.y, tone=Tone.PRIZE, height=50)
    elif has_turn:
        lay_turn(picture, spot)
    elif move:
        lay_pass(picture, spot)


def _finish(picture: TablePicture, view: PublicView, seat: int, x: int, y: int) -> None:
    picture.tag(icons.finish_flag, str(view.out.index(seat) + 1), x=x, y=y, tone=Tone.PRIZE, height=54)


def _result(picture: TablePicture, view: PublicView, score: Score) -> None:
    picture.confetti(360, 36, 370, 50)
    before, now = (rank_word(standing.levels[score.winners]) for standing in (view.standing, score.standing))
    rise = f"×{score.gained}" if view.length == "one" or before == now else f"{before}→{now}"
    picture.tag(icons.trophy, rise, x=360, y=34, tone=_TONES[score.winners], height=58, widest=300)
    top = 66 if len(view.out) == 2 else 84
    for seat in in_order(view):
        won, height = team_of(seat) == score.winners, 94 if seat in view.out else 138
        y, top = top + height // 2, top + height + 2
        picture.put(panel(700, height, won), 360, y)
        picture.seat(seat, 66, y)
        picture.gain(score.chips[seat], won, 196, y, height=56, widest=150)
        if seat in view.out:
            last = as_played(last_play(view, seat), view.level)
            picture.cards(last, Spread.of(len(last), 300, [Size.SMALL]), 440, y)
            _finish(picture, view, seat, 650, y)
        else:
            left = as_held(view.shown[seat], view.level)
            picture.cards(left, Spread.of(len(left), 410, PLAY_SIZES, rows=2), 490, y)


def describe(names: Sequence[str], view: PublicView) -> str:
    moves = trick(view)
    everyone = (listed([names[seat], *_facts(view, seat, moves.get(seat))]) for seat in SEATS)
    return description([_("Level {level}", level=rank_word(view.level)), *everyone])


def _facts(view: PublicView, seat: int, move: Move | None) -> list[str]:
    count = ngettext("{count} card", "{count} cards", view.counts[seat])
    facts = [team_name(team_of(seat)), _(PLACES[view.out.index(seat)]) if seat in view.out else count]
    if view.shown[seat]:
        facts.append(" ".join(map(ranks_label, ranks_of(view.shown[seat], view.level))))
    if view.score:
        facts.append(f"{view.score.chips[seat]:+,}")
    elif seat in view.waiting:
        facts.append(_("to move"))
    elif move:
        facts.append(play_name(move.play) if move.play else _("passed"))
    return facts
