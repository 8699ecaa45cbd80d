"""A puzzle as a picture: the others' hands, the play to beat, and the player's hand at the foot."""

from bot.games.doudizhu.wild_faces import body_first
from bot.messages.images import icons
from bot.messages.images.deck import Size
from bot.messages.images.decorations import panel
from bot.messages.images.portraits import number_badge
from bot.messages.images.table import SeatLook, Setting, Spread, TablePicture
from engine.doudizhu.puzzles.line import Line
from engine.doudizhu.puzzles.position import LANDLORD

ACCENT = 0x2F7FD6

# Down the picture, by the number of players: the middle of each hand, and of the play to beat.
_HANDS = {2: (92, 448), 3: (70, 206, 470)}
_TABLE = {2: 270, 3: 338}
_LEFT, _ROOM = 132, 568
_WIDEST_STEP = 0.7  # of a card


def draw(line: Line, looks: tuple[SeatLook, ...]) -> bytes:
    picture, public = TablePicture(Setting(ACCENT, 0, looks), staged=True), line.state.public
    for seat, y in zip(line.seats, _HANDS[len(line.seats)], strict=True):
        picture.put(panel(704, 132, seat == line.player), 360, y)
        hat = icons.worn_crown if seat == LANDLORD else icons.straw_hat
        picture.seat(seat, 68, y + 10, lit=seat == public.turn, hat=hat)
        if hand := line.state.hands[seat]:
            spread = _spread(len(hand))
            picture.cards(hand, spread, _LEFT + spread.width / 2, y)
        else:
            picture.icon(icons.trophy, 190, y, 84)

    y = _TABLE[len(line.seats)]
    if line.is_won:
        picture.confetti(360, y, 340, 56)
    if move := public.history[-1] if line.is_over else public.to_beat:
        spread = _spread(len(move.cards))
        picture.cards(body_first(move), spread, 385, y)
        picture.put(number_badge(move.seat), 385 - spread.width / 2 - 30, y)
    return picture.encoded()


def _spread(count: int) -> Spread:
    """Hands are short here, so they can lie further apart than at a table."""
    spread = Spread.of(count, _ROOM, (Size.LARGE, Size.MEDIUM, Size.SMALL))
    return spread._replace(step=min(_WIDEST_STEP * spread.size, (_ROOM - spread.size) / max(count - 1, 1)))
