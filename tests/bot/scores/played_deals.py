"""How computers bid and fared as landlord on some deals, kept because playing them takes most of a minute.

    python -m tests.bot.scores.played_deals

Each deal has a word for each seat: its bid, and whether it then won or lost. Par is worked out afresh.
"""

import json
from pathlib import Path
from random import Random

from tools.bench.rated_servers import Player, shuffled

FILE = Path(__file__).with_suffix(".json")
DEALS = {"easy": 800, "hard": 200}


def recorded(style):
    words = (deal.split() for deal in json.loads(FILE.read_text())[style])
    return zip(_deals(style), words, strict=True)


def _deals(style):
    return shuffled(DEALS[style], Random(5))


def _word(cards, seat, style):
    return str(cards.bid(seat, Player(style))) + "LW"[int(cards.played(seat, (style,) * 3)[0].score)]


if __name__ == "__main__":
    played = {
        style: [" ".join(_word(cards, seat, style) for seat in range(3)) for cards in _deals(style)]
        for style in DEALS
    }
    FILE.write_text(json.dumps(played) + "\n")
