"""A finished hand as plain text to keep."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from textwrap import indent

from bot.locales import _
from bot.messages.game_ui import GameUi
from bot.messages.history import narration, record
from bot.messages.images.wild import WILD_FACES
from bot.messages.kit.card_text import WILD_SIGN, CardFaces
from bot.messages.kit.seat_names import SeatNames
from bot.services.history import Replay
from engine.cards import CARD_NAMES, Card

_MARKUP = re.compile(r"^(?:#+|-#) |\\(.)|[*`~\u200b]", re.MULTILINE)
_LETTERS = CARD_NAMES | {card: WILD_SIGN + rank for rank, card in WILD_FACES.items()}


class _Letters(CardFaces):
    def card(self, card: Card) -> str:
        return _LETTERS[card]

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))


def transcript(replay: Replay, ui: GameUi) -> str:
    seats, proof = narration.seats_in(replay, _Letters()), ui.history.proof
    dealt_at = datetime.fromtimestamp(replay.header.dealt_at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    key = _("Cards: h is ♥, s is ♠, c is ♣, d is ♦, T is 10, B is the small joker and R the big one.")
    players = (_("Seat {number}: {name}", number=n, name=name) for n, name in enumerate(seats.names, 1))
    ending = (block for block in narration.ending(replay, seats, ui) if isinstance(block, str))
    sections = [
        "\n".join([narration.title(replay, ui), dealt_at, narration.terms(replay, ui), key]),
        _section(_("Players"), players),
        "\n".join([f"[game] {replay.game.name}", *(record.deal_lines(replay, proof) if proof else ())]),
        _section(_("Moves"), _moves(replay, seats, ui)),
        _section(_("Result"), ending),
    ]
    text = "\n\n".join(sections) + "\n"
    if proof:
        how = _(
            "To check this hand, run {command} on this file. It reads these lines:", command="paizhuo verify"
        )
        text += "\n".join(["", how, *record.play_lines(replay), ""])
        text += f"{record.CHECKSUM} {record.checksum(text)}\n"
    return text


def _moves(replay: Replay, seats: SeatNames, ui: GameUi) -> Iterator[str]:
    for step in range(1, replay.end + 1):
        yield f"{step:>3}. " + narration.narration(replay, seats, step, ui).replace("\n", "\n     ")


def _section(heading: str, blocks: Iterable[str]) -> str:
    return "\n".join([heading, *(indent(_MARKUP.sub(r"\1", block), "  ") for block in blocks if block)])
