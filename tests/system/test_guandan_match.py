"""A match to the ace through the real process, which is killed in the middle of a tribute."""

import os
import sys
from random import Random

import pytest

from bot.tables.hand_log import states_of
from engine.guandan.action_text import read_action
from engine.guandan.actions import Give, Pass
from tools.testing import crowd as crowds
from tools.testing import player as players
from tools.testing.audit import Audit, open_tables
from tools.testing.bot_process import INSTALLED_BOT, Bot, until
from tools.testing.crowd import Crowd, LineUp
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.limits import Bucket

WHOLE = bool(os.environ.get("PAIZHUO_TEST_WHOLE_MATCH"))  # from level 2, on shuffled decks
COMMAND = INSTALLED_BOT if WHOLE else (sys.executable, "-m", "tests.system.stacked_guandan")


class Habits:
    """Long plays first, bombs on the other team, and a halt in tribute once some cards have been given."""

    def __init__(self, gifts_before_halt):
        self.gifts_left, self.halted = gifts_before_halt, False

    def choose(self, screen, rng):
        moves = {
            read_action(b["custom_id"].split(":")[-1]): b for b in filter(players.is_move, screen.buttons)
        }
        if gifts := [move for move in moves if isinstance(move, Give)]:
            self.halted = self.gifts_left == 0
            self.gifts_left -= not self.halted
            return None if self.halted else moves[gifts[0]]
        plays = [move for move in moves if move != Pass()]
        if not plays or "Your partner is winning" in screen.text:
            return moves.get(Pass())
        return moves[max(plays, key=lambda play: (Pass() in moves or not play.is_bomb, play.size))]


@pytest.mark.parametrize("people", [1, 2, 3, 4] if WHOLE else [4])
async def test_a_match_to_the_ace_goes_on_across_a_kill_during_tribute(people, tmp_path, monkeypatch):
    # Of four people, one has chosen a card that nobody has been shown when the bot dies.
    given = int(people == 4)
    habits = Habits(gifts_before_halt=given)
    monkeypatch.setattr(players, "choose", habits.choose)
    monkeypatch.setattr(
        crowds, "LINE_UPS", [LineUp("guandan", people, 0, {"length": "ace", "level": "easy"})]
    )
    monkeypatch.setattr(Bucket, "window", property(lambda self: 0.05, lambda self, _seconds: None))
    monkeypatch.setattr(players, "_WAYS_ON", ["Next hand"])  # but no second match
    seconds = 1500 if WHOLE else 90

    async with (
        Discord(latency=0) as discord,
        Bot(discord, tmp_path, command=COMMAND, computer_pause=0) as bot,
    ):
        async with Crowd(discord, Random(0), think=0.01, patience=1) as crowd:
            audit, party = Audit(crowd), crowd.seat(discord.add_channel(discord.add_guild()))
            if people == 4:  # the last of them ends the practice, so all must agree to play for chips
                await until(
                    lambda: all("for chips" in each.screen.text for each in party.players), 60, "terms"
                )
                for player in party.players[1:]:
                    await player.click(player.panel, player.screen.button("Start"))
            await until(lambda: habits.halted, seconds, "tribute")
            await until(
                lambda: sum("give" in made.action for made in crowd.acknowledged) == given, 10, "a gift"
            )
            await bot.kill()
            bot.start()
            await bot.logged_in()
            habits.gifts_left = -1
            await until(lambda: "wins the match" in party.screen.text, seconds, "the end of the match")
        for player in party.players:
            await player.leave()
        assert await bot.stop() == 0 and "Traceback" not in bot.log

    assert await open_tables(bot.settings["database_url"]) == 0
    assert await audit.findings(bot.settings["database_url"]) == []
    hands = [states_of(hand) for hand in audit.hands.values()]
    ends = [states[-1].public for states in hands]
    assert [end.standing for end in ends[1:]] == [end.score.standing for end in ends[:-1]]
    assert [end.score.match_winners for end in ends] == [None] * (len(ends) - 1) + [ends[-1].standing.leaders]
    assert ends[-1].level == "A"
    assert any(end.returns for end in ends) and (WHOLE or any(end.refused for end in ends))
    assert any(state.public.partners_lead for states in hands for state in states)
