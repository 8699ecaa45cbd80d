import logging

import pytest

from bot.messages.kit import card_text
from bot.tables import schedule
from engine.games import GAMES
from tests.support.databases import FOR_THE_CLUB, empty_database
from tools.testing.simulated_server import open_club


@pytest.fixture(scope="session")
def warmed_up():
    """Done once here, so that no test's first click waits for it."""
    for game in GAMES.values():
        game.computers.warm_up()
    return card_text.emoji_images()


@pytest.fixture(autouse=True)
def edits_never_wait(monkeypatch):
    """The bot would put some off, and the simulator would sit through that in real time."""
    monkeypatch.setattr("bot.presenters.table.SECONDS_ONLOOKERS_WAIT", 0)
    monkeypatch.setattr("bot.presenters.events.message.SECONDS_BETWEEN_EDITS", 0)


@pytest.fixture
def pause():
    """Seconds before a computer moves. From 10 up, it moves only when a test lets time pass."""
    return 0


@pytest.fixture
def expected_errors():
    """Parts of the error messages that a test means to cause. Any other fails it."""
    return []


@pytest.fixture
async def club(tmp_path, already_migrated, monkeypatch, caplog, warmed_up, pause, expected_errors):
    # The simulator would sit through these seconds in real time.
    monkeypatch.setattr(schedule, "SECONDS_BEFORE_FORCED_PASS", (pause, pause))
    monkeypatch.setattr(card_text, "emoji_images", lambda: warmed_up)
    async with empty_database(FOR_THE_CLUB, tmp_path) as url, open_club(url, pause) as club:
        yield club
        assert await club.rows("SELECT posting FROM ledger GROUP BY posting HAVING sum(amount) <> 0") == []
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [
        e.getMessage() for e in errors if not any(part in e.getMessage() for part in expected_errors)
    ] == []
