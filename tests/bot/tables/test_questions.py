"""Several seats that choose at once, and a question that is asked out of turn."""

import pytest

from engine.doudizhu.actions import answer
from engine.games import GAMES

GAME = GAMES["doudizhu"]


@pytest.fixture
def pause():
    return 10


async def deal(club, *players, secret=False):
    if secret:
        await club.set(house_rules={"doudizhu": {"doubling": "secret"}})
    club.stack_doudizhu("3456789TJQKA2B", "3456789TJQKA2R", "3456789TJQKA2")
    await club.deal("doudizhu", *players, level="easy", stake=0)
    while club.state.clock.dealing:
        await club.wait(10)


def on_show(club, *players):
    return [screen.payload for screen in (club.table, *(player.panel for player in players))]


async def test_nothing_shows_when_a_computer_makes_its_secret_choice(club):
    await deal(club, club.mei, club.jun, secret=True)
    await club.mei.press("Bid 3")
    before = on_show(club, club.mei, club.jun)
    await club.wait(11)

    assert club.state.waiting == {0, 1} and on_show(club, club.mei, club.jun) == before
    assert "Waiting for **Mei, Jun**" in club.table.text


async def test_computers_are_waited_for_together_until_the_last_has_chosen(club):
    await deal(club, club.mei, secret=True)
    await club.mei.press("Bid 3")
    await club.mei.press("Double")
    shown = []
    club.app.tables.watchers.append(lambda runner, _: shown.append(runner.snapshot().waiting))
    await club.wait(11)

    assert shown[:2] == [{1, 2}, {0}]


@pytest.mark.parametrize("agrees", [False, True])
async def test_a_computer_answers_while_the_clock_runs_on_even_after_a_restart(club, monkeypatch, agrees):
    monkeypatch.setattr(GAME.computers, "choose", lambda view, *_rest: answer(view, agrees))
    await deal(club, club.mei, club.jun)
    await club.mei.press("Bid 3")
    await club.jun.press("Concede")
    await club.jun.press("Ask to concede")
    await club.restart()
    since = club.state.clock.since
    await club.wait(11)

    assert await club.rows("SELECT seat, actor FROM moves WHERE number = 2") == [(2, "computer")]
    assert club.table.has("Play again") if agrees else club.state.clock.since == since


async def test_nothing_is_conceded_for_a_partner_who_is_away(club):
    await deal(club, club.mei, club.jun, club.lan)
    await club.mei.press("Bid 3")
    await club.lan.leave_mid_hand()
    await club.jun.press("Concede")
    await club.jun.press("Ask to concede")
    await club.wait(11)

    assert "did not concede" in club.table.text and club.mei.has_turn
