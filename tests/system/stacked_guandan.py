"""The bot, but for its Guandan deals: a match starts at 8, and one team wins each hand in a few plays."""

from bot.cli import app
from engine.game import Setup
from engine.guandan import computer
from engine.guandan.cards import DECK, RANK_OF
from engine.guandan.game import Guandan, GuandanComputers
from engine.guandan.match import Standing


def prepare(self, chance, rules, carry):
    standing = Standing.read(carry[0] or {"levels": "88"})
    twos, winners, partners, rest = (
        [card for rank in ranks for card in DECK if RANK_OF[card] == rank]
        for ranks in ("2", "KQT", "976", "3458JABR")
    )
    rest = twos[6:] + rest
    hands = [winners + twos[:3], rest[::2], partners + twos[3:6], rest[1::2]]
    if standing.played == 1:  # in any other hand the losers have both big jokers, and refuse tribute
        hands[0][-1], hands[1][-1] = hands[1][-1], hands[0][-1]
    return Setup((tuple(card for hand in hands for card in hand),), 0, standing.written())


if __name__ == "__main__":
    Guandan.prepare = prepare
    # Only `easy` plays, so nothing needs compiling.
    GuandanComputers.warm_up, computer.appraise = lambda self: None, lambda *position: 0.0
    app()
