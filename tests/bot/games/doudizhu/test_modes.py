"""The modes, secret doubles and conceding, through the real commands and buttons."""

import pytest

from bot.messages.images.wild import WILD_FACES
from engine.doudizhu.game import MODES
from tools.testing.simulated_server import SELECT

pytestmark = pytest.mark.usefixtures("in_words", "slow_auto_pass")

SEVENS_WILD = "7777999K"  # a stacked deck's first card is the wild rank


async def up_to_doubling(club, mode, *hands):
    """Mei is the landlord."""
    club.stack_doudizhu(*hands)
    await club.deal("doudizhu", club.mei, club.jun, club.lan, mode=mode)
    await club.mei.press("Call landlord")
    for player in club.jun, club.lan:
        await player.press("Pass")


def wild(club, rank):
    return club.app.faces.card(WILD_FACES[rank])


@pytest.mark.parametrize("mode", MODES)
async def test_a_hand_of_each_mode_survives_a_double_press_and_a_restart(club, mode):
    await club.deal("doudizhu", club.mei, mode=mode)
    await club.at_once(*[(club.mei, club.mei.panel.labels[0], club.mei.panel)] * 2)
    await club.restart()

    assert await club.rows("SELECT action FROM moves WHERE actor = 'person'") == [("bid 1",)]
    await club.mei.slash("hand")
    await club.play_out(club.mei)

    results = [chips for (chips,) in await club.rows("SELECT chips FROM hand_seats ORDER BY seat")]
    assert sum(results) == 0 and await club.mei.chips() == 2000 + results[0]
    assert MODES[mode].items() <= club.state.hand.deal.rules.items()


async def test_three_secret_doubles_at_once_all_count_and_are_shown_together(club):
    await up_to_doubling(club, "happy")
    choices = zip((club.mei, club.jun, club.lan), ("Double", "Super double", "Pass"), strict=True)
    await club.at_once(*((player, label, player.panel) for player, label in choices))

    assert "×2 / ×8" in club.table.text and club.mei.has_turn
    assert "super doubled" in club.lan.panel.text and "score **×8**" in club.jun.panel.text


async def test_a_secret_double_shows_only_on_its_players_panel_and_outlasts_a_restart(club):
    await up_to_doubling(club, "happy")
    deadline = club.state.clock.since
    await club.jun.slash("bid", bid="超级加倍")
    assert club.state.clock.since == deadline
    await club.restart()
    for player in club.mei, club.jun, club.lan:
        await player.slash("hand")

    assert "You **super doubled**" in club.jun.panel.text and not club.jun.has_turn
    for screen in club.table, club.mei.panel, club.lan.panel:
        assert "doubled" not in screen.payload and "×1" in screen.text


async def test_wild_cards_are_marked_and_a_player_is_asked_for_the_shape(club):
    await up_to_doubling(club, "wild", SEVENS_WILD)
    assert f"{wild(club, '7')} is wild" in club.table.text
    for player in club.mei, club.jun, club.lan:
        await player.press("Pass")
    assert club.mei.panel.text.count(wild(club, "7")) == 1 + 4 and "*7" in club.mei.panel.text
    assert [each["label"] for each in club.mei.panel.parts(SELECT)[0]["options"]][:4] == ["★7"] * 4

    await club.mei.slash("play", cards="999 wild")
    assert "Which do you mean?" in club.mei.panel.text
    assert club.mei.panel.labels[:2] == ["Play three 9s with a single (★7)", "Play soft bomb of 9s (★9)"]
    await club.mei.press("Play soft bomb")

    assert f"{club.faces('9h 9s 9c')}{wild(club, '9')} 💣" in club.table.text and "×2" in club.table.text


async def test_a_double_tap_on_concede_gives_nothing_up_and_the_cost_is_what_was_said(club):
    await club.deal_to_three("3456789TJQKA2B", "3456789TJQKA2R", "3456789TJQKA2")
    await club.mei.press("Concede")
    assert club.mei.panel.labels == ["Concede: lose 120 or more", "Back", "Autopilot", "More"]
    assert (
        "**120 chips**, with ×2 for the spring" in club.mei.panel.text
        and "1,280 chips" in club.mei.panel.text
    )
    await club.mei.press("Back")
    assert club.mei.panel.labels[-3:] == ["Concede", "Autopilot", "More"]

    await club.mei.press("Concede")
    await club.at_once(*[(club.mei, "Concede", club.mei.panel)] * 2)

    assert "The landlord conceded." in club.table.text and await club.mei.chips() == 2000 - 120


async def test_a_peasant_needs_their_partner_who_is_still_asked_after_a_restart(club):
    await club.deal_to_three("33334")
    await club.jun.press("Concede")
    await club.jun.press("Ask to concede")
    assert "Jun has asked their partner to concede." in club.table.text and club.mei.has_turn
    await club.lan.press("Keep playing")
    assert "did not concede" in club.jun.panel.text

    await club.type_plays("4", "p", "p")
    await club.jun.press("Concede")
    await club.jun.press("Ask to concede")
    await club.restart()
    await club.lan.slash("hand")
    assert "**Jun** wants to give up" in club.lan.panel.text
    await club.lan.press("Concede too")
    await club.lan.press("Concede: lose 60 or more")

    assert "The peasants conceded." in club.table.text and "still held" in club.table.text


async def test_a_computer_partner_answers_at_once(club):
    club.stack_doudizhu("BR2222")
    await club.deal("doudizhu", club.mei, club.jun)
    await club.mei.press("Bid 3")
    await club.jun.press("Concede")
    await club.jun.press("Ask to concede")

    assert (await club.moves())[-1].startswith(("agree", "play on"))
