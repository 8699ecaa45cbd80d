"""The words for a finished hand that its message and its download share."""

from bot.locales import N_, _
from bot.messages.game_ui import Blocks, GameUi, game_title
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.markdown import dots, lines
from bot.messages.kit.seat_names import SeatNames, seat_names
from bot.messages.table import house_rules
from bot.messages.table.result import score_line
from bot.services.history import Replay
from storage.hands import Actor

_STAND_INS: dict[str, str] = {
    Actor.AUTOPILOT: N_("autopilot"),
    Actor.CLOCK: N_("out of time"),
    Actor.FORCED: N_("could not beat it"),
}


def seats_in(replay: Replay, faces: CardFaces) -> SeatNames:
    return seat_names([seat.name for seat in replay.seats], faces)


def title(replay: Replay, ui: GameUi) -> str:
    practice = _("Practice") if replay.header.practice else ""
    return dots(game_title(ui), _("Hand #{number}", number=replay.id), practice)


def terms(replay: Replay, ui: GameUi) -> str:
    level = next(({"level": seat.level} for seat in replay.seats if seat.level), {})
    rules = house_rules.notable(replay.game, replay.game.house_rules, replay.rules)
    return house_rules.in_words(ui, {"stake": replay.header.stake, **level, **rules})


def narration(replay: Replay, seats: SeatNames, step: int, ui: GameUi) -> str:
    move = replay.moves[step - 1]
    told = ui.history.narrate(
        seats, replay.public(step - 1), replay.public(step), move.seat, replay.action(step)
    )
    first, _break, rest = told.partition("\n")
    stand_in = _STAND_INS.get(move.actor)
    return lines(dots(first, stand_in and f"*{_(stand_in)}*"), rest)


def ending(replay: Replay, seats: SeatNames, ui: GameUi) -> Blocks:
    """No more than the table and the reader's own panel showed when the hand ended."""
    own = replay.own(replay.end)
    scores = (
        score_line(name, result.won, result.chips)
        for name, result in zip(seats.names, replay.results, strict=True)
    )
    return [
        *ui.result(seats, replay.public(replay.end)),
        *(ui.private_result(seats, own) if own else ()),
        lines(*scores),
    ]
