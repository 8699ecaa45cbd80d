"""Posts the winners of a day's challenge."""

import logging

from bot.delivery.rate_limiter import Urgency
from bot.delivery.rest import FAILURES, DiscordRest, is_refusal
from bot.locales import speaking
from bot.messages.challenge_boards import winners_card
from bot.services.challenge.boards import Board

log = logging.getLogger(__name__)


async def post_winners(rest: DiscordRest, channel_id: int, language: str, board: Board) -> bool:
    """False if it is worth trying again."""
    with speaking(language):
        content = winners_card(board)
    try:
        await rest.limiter.wait(Urgency.LATER)
        await rest.send(channel_id, content, nonce=f"{channel_id}{board.day}"[-25:])  # Discord's longest
    except FAILURES as error:
        log.warning("Winners' channel %s: %s", channel_id, str(error) or type(error).__name__)
        return is_refusal(error)
    return True
