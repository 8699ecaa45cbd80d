"""What everyone in a channel may read: something that a player has shared, and the standings."""

from collections.abc import Sequence

from bot.content import Content, Part
from bot.locales import _
from bot.messages.game_ui import GameUi, GameUis
from bot.messages.history import narration
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.components import card, divider, text
from bot.messages.kit.markdown import lines, small
from bot.messages.scores.leaderboard import listing
from bot.messages.table.result import score_line
from bot.services.history import Replay
from bot.services.scores import Leaderboard

_PLAYERS_IN_THE_STANDINGS = 30  # over all its boards: with the longest names, a message has room for no more


def signed(content: Content, user_id: int) -> Content:
    """With a mention, which pings nobody, since a name can be copied."""
    by = text(small(_("Shared by {mention}", mention=f"<@{user_id}>")))
    return Content.of(*content.parts, by)._replace(uploads=content.uploads)


def shared_board(games: GameUis, board: Leaderboard, season_now: int) -> Content:
    return card(*listing(games, board._replace(own=None), season_now))


def shared_hand(replay: Replay, ui: GameUi, faces: CardFaces) -> Content:
    """From the public view alone, so not even with the cards of whoever shares it."""
    seats = narration.seats_in(replay, faces)
    results = zip(seats.names, replay.results, strict=True)
    return card(
        lines(f"### {narration.title(replay, ui)}", small(narration.terms(replay, ui))),
        *ui.result(seats, replay.public(replay.end)),
        lines(*(score_line(name, result.won, result.chips) for name, result in results)),
    )


def standings(games: GameUis, boards: Sequence[Leaderboard], season_now: int) -> Content:
    blocks: list[Part | str] = []
    for board in boards:
        best = board._replace(rows=board.rows[: _PLAYERS_IN_THE_STANDINGS // len(boards)])
        blocks += [*listing(games, best, season_now), divider()]
    return card(
        *blocks,
        small(_("This message keeps itself up to date. /leaderboard has your own place.")),
    )
