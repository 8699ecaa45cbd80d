"""Whole hands of Dou Dizhu, through the real commands and buttons."""

import pytest


async def test_a_lone_player_holds_cards_after_one_command_and_one_click(club):
    club.stack_doudizhu()
    await club.mei.slash("doudizhu")
    await club.mei.press("Start", club.table)

    assert club.mei.has_turn
    assert club.mei.panel.text.count("<:") == 17 + 3  # the hand, and the backs of the bottom cards
    assert [screen.private for screen in club.screens()] == [False, True]


@pytest.mark.parametrize(("people", "bidding"), [(1, "points"), (2, "call"), (3, "grab"), (3, "points")])
async def test_a_hand_is_played_to_its_score_with_one_tap_a_turn(club, people, bidding):
    players = [club.mei, club.jun, club.lan][:people]
    await club.deal("doudizhu", *players, bidding=bidding, doubling=people == 2)
    await club.play_out(*players)

    results = [chips for (chips,) in await club.rows("SELECT chips FROM hand_seats ORDER BY seat")]
    assert sum(results) == 0 and all(results)
    for player, won in zip(players, results, strict=False):
        account = await player.account()
        assert (account.chips, account.held) == (2000 + won, 0)
        assert f"**{player.name}** `{won:+,}` · {account.chips:,} chips" in club.table.text
        assert player.panel.has("Play again")
    assert len(club.public()) == 1
