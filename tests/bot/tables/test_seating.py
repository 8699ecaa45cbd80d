from types import SimpleNamespace

import pytest

from bot.tables import seating
from bot.tables.people import Seat
from bot.tables.table import Table, Venue
from engine.games import GAMES


@pytest.mark.parametrize(
    ("allowed", "seated", "filled"),
    [(range(2, 3), 1, 2), (range(2, 7), 1, 3), (range(2, 7), 2, 2), (range(3, 4), 2, 3), (range(4, 5), 1, 4)],
)
def test_start_fills_a_table_to_a_size_that_its_game_allows(monkeypatch, allowed, seated, filled):
    monkeypatch.setitem(GAMES, "other", SimpleNamespace(seats=allowed))
    table = Table(1, Venue(1, 1, None, "en"), "other", 10, "easy", {}, 0, "", seats=(Seat(),) * seated)

    assert len(seating.fill(table).seats) == filled
