"""Modes that are rated apart, and a game of teams."""

from random import Random

import pytest

from bot.games import GAME_UIS
from bot.messages.scores.pools import every_pool
from bot.scores.reserve import in_full
from bot.scores.standings import FinishedHand, add_hand
from engine.game import Deal
from engine.games import GAMES
from storage import accounts, pars, standings
from storage.standings import Standing
from tests.bot.commands.test_history import attached
from tools.bench.board_server import GUILD, InMemory, Player, Server, playing
from tools.testing.deals import play_hand, random_decks


async def test_a_mode_that_is_rated_apart_has_its_own_standings_and_par():
    db, game, rng = InMemory(), GAMES["doudizhu"], Random(1)
    for user_id in 1, 2, 3:
        await accounts.create(db, GUILD, user_id, "", 0, 0)

    def choose(state):
        return (seat := min(state.waiting)), game.computers.choose(game.seat_view(state, seat), "easy", rng)

    for mode in "classic", "happy", "wild":
        deal = Deal(random_decks(game, rng), game.modes[mode], 10, (2000,) * 3, 0)
        end = play_hand(game, deal, choose).states[-1]
        hand = FinishedHand(0, GUILD, game, end, game.outcome(end), (1, 2, 3), "hard", 10, deal.rules)
        await add_hand(db, hand, game.computers.contests(end), 1)

    played = {(each.game, each.season): each.hands for each in await standings.of_account(db, 1)}
    assert played == {
        ("doudizhu", 0): 2,
        ("doudizhu", 1): 2,
        ("doudizhu-wild", 0): 1,
        ("doudizhu-wild", 1): 1,
    }
    assert {} != await pars.load(db, GUILD, "doudizhu-wild") != await pars.load(db, GUILD, "doudizhu")


async def test_partners_rise_and_fall_together_and_take_only_from_the_other_team():
    server, players = (
        Server(InMemory(), GAMES["guandan"], Random(1)),
        [Player(n, playing("easy")) for n in (1, 2, 3, 4)],
    )
    chips = await server.play(players)
    first, second, third, fourth = [in_full(await server.standing(player)) for player in players]

    assert (first.rating, first.wins, first.chips) == (third.rating, third.wins, chips)
    assert second.rating == fourth.rating == pytest.approx(3000 - first.rating)
    assert (first.rating > 1500) == (chips > 0) and first.taken.keys() == {"2", "4", "unproven"}


async def test_every_pool_has_a_board_and_all_fit_in_a_profile_and_in_the_standings(club):
    await club.set(season=12)
    await club.mei.slash("profile")
    pools, roles = every_pool(GAME_UIS), dict.fromkeys(["landlord", "peasant"], (10_000, 5000))
    career = {"hands": 20_000, "streak": 12, "best_streak": 12, "roles": roles, "reserve": (100, 10_000, 99)}
    async with club.app.database.write() as db:
        for n in range(2, 12):
            await accounts.create(db, club.guild.id, n, "*" * 32, 0, 0)
        await standings.save(
            db,
            [
                Standing(
                    n, pool, season, club.guild.id, 1600 + 10 * place - n, 50, stats={"bombs": 999}, **career
                )
                for place, pool in enumerate(pools)
                for n in range(1, 12)
                for season in (0, 12)
            ],
        )

    await club.mei.slash("profile")
    assert club.mei.last.text.count("No. 1 in") == 2 * len(pools) == 10
    assert "Dou Dizhu · Wild cards" in club.mei.last.text

    await club.mei.slash("leaderboard", mode="no_shuffle")
    for label, rating in ("By rating", 1609), ("Wild cards", 1619), ("Usual modes", 1599):
        await club.mei.press(label, club.mei.last)
        assert f"You are No. 1 · **{rating}**" in club.mei.last.text
    await club.mei.press("Guandan", club.mei.last)
    assert not club.mei.last.has("Wild cards")

    wen = club.member("Wen", moderator=True)
    await wen.slash("admin standings")
    assert club.public()[-1].text.count("Leaderboard") == len(pools)
    await wen.slash("admin export")
    assert "Dou Dizhu · No shuffle" in attached(wen)
