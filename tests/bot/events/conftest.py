import pytest

from bot.delivery import rest
from bot.tables import schedule


@pytest.fixture(autouse=True)
def no_pacing(monkeypatch):
    """The simulator has no rate limits, and would sit through these waits in real time."""
    monkeypatch.setattr(schedule, "SECONDS_TO_READ_A_RESULT", 100)
    monkeypatch.setattr(rest, "CHANNEL_CALL_BURST", 10**6)
