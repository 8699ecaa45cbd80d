import logging
import sys

import pytest

from bot.launch.logs import SecretlessFormatter, _shorten_reconnects


def record_of(error, name="bot"):
    try:
        raise error
    except Exception:
        return logging.LogRecord(name, logging.ERROR, "", 0, "Failed: %s", (error,), sys.exc_info())


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Authorization: Bot the.SECRET", "Authorization: Bot [hidden]"),
        ("PATCH /api/v10/webhooks/12/a-SECRET_b/messages/@original", "/webhooks/12/[hidden]/messages"),
        ("POST /api/v10/interactions/34/SECRET/callback", "/interactions/34/[hidden]/callback"),
        ("{'token': 'aW50ZXJhY3Rpb246SECRET'}", "{'token': '[hidden]'}"),
        ("postgresql://bot:SECRET@db/cards", "postgresql://[hidden]@db/cards"),
    ],
)
def test_secrets_leave_both_the_message_and_the_traceback(text, shown):
    line = SecretlessFormatter(["the.SECRET"]).format(record_of(RuntimeError(text)))
    assert "SECRET" not in line
    assert line.count(shown) == 2


@pytest.mark.parametrize(
    ("name", "error", "traceback"),
    [
        ("discord.shard", ConnectionResetError("100% gone"), False),
        ("discord.shard", KeyError("a fault"), True),
        ("bot.tables", TimeoutError(), True),
    ],
)
def test_only_a_dropped_connection_loses_its_traceback(name, error, traceback):
    record = record_of(error, name)
    assert _shorten_reconnects(record)
    assert ("Traceback" in SecretlessFormatter([]).format(record)) == traceback
