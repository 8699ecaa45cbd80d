import os
import re
import sys
from pathlib import Path

import pytest

from bot.settings import BadSettings, Settings, load_settings
from storage.db.database import async_url

TOKEN = "made-up.token_1"
EXAMPLE = (Path(__file__).parents[3] / ".env.example").read_text()
GUIDE = (Path(__file__).parents[3] / "docs" / "operators.md").read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Loads the settings from a `.env` with this text."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ:
        if name.startswith(("PAIZHUO_", "DISCORD_")):
            monkeypatch.delenv(name)

    def load(text, encoding="utf-8"):
        Path(".env").write_bytes(text.encode(encoding))
        return load_settings()

    return load


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN={}",
        "\ufeffDISCORD_TOKEN={}\r\n",
        "  DISCORD_TOKEN = {}  \n",
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN=' {} '",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="bot  {}" # mine',
        "export discord_token={}",
        "DISCORD_TOKEN=\u00a0{}\u3000",
        "OTHER_PROGRAM=1\nDISCORD_TOKEN={}",
    ],
)
def test_a_token_is_read_however_it_was_saved(saved, line):
    assert saved(line.format(TOKEN)).token.get_secret_value() == TOKEN


@pytest.mark.parametrize("empty", ["", " ", '""', '" "', " # none"])
def test_an_empty_value_means_the_default(saved, empty):
    names = ["DISCORD_TOKEN", *(f"PAIZHUO_{name}" for name in Settings.model_fields if name != "token")]
    assert saved("".join(f"{name}={empty}\n" for name in names)) == Settings(_env_file=None)


def test_the_environment_wins_over_the_file(saved, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f'"Bot {TOKEN}"')
    assert saved("DISCORD_TOKEN=old").token.get_secret_value() == TOKEN


def test_an_unprefixed_name_belongs_to_another_program(saved, monkeypatch):
    monkeypatch.setenv("TOKEN", TOKEN)
    monkeypatch.setenv("DATABASE_URL", "postgresql://other")
    assert saved(f"TOKEN={TOKEN}\nCONTACT=x") == saved("")
    assert saved("").token is None


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gbk"])
def test_another_encoding_is_named_as_the_cause(saved, encoding):
    with pytest.raises(BadSettings, match="UTF-8"):
        saved(f"DISCORD_TOKEN={TOKEN}\r\n" + "PAIZHUO_CONTACT=小王" * (encoding == "gbk"), encoding)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"DISCORD_TOKEN={TOKEN} and more", "DISCORD_TOKEN: a token has only"),
        (f'\nDISCORD_TOKEN="{TOKEN}', "line 2"),
        (TOKEN, "line 1"),
        (f"DISCORD_TOKEN: {TOKEN}", "line 1"),
        ("PAIZHUO_COMPUTER_PAUSE=soon", "PAIZHUO_COMPUTER_PAUSE"),
        ("PAIZHUO_COMPUTER_PAUSE=-1", "PAIZHUO_COMPUTER_PAUSE"),
        ("PAIZHUO_COMPUTER_PAUSE=nan", "PAIZHUO_COMPUTER_PAUSE"),
        ("PAIZHUO_DATABASE=sqlite:///x", "none called PAIZHUO_DATABASE"),
        (r'PAIZHUO_DATABASE_URL="sqlite:///C:\new\bot.db"', "forward slashes"),
        ("$env:PAIZHUO_DATABASE_URL='sqlite:///x'", r"line 1 .* \$env:"),
        (f'#\n$Env:DISCORD_TOKEN = "{TOKEN}"', r"line 2 .* \$env:"),
        ('"PAIZHUO_DATABASE_URL"=sqlite:///x', "bare name"),
        ("PAIZHUO-DATABASE-URL=sqlite:///x", "underscores"),
        ("A=1\n\ufeffPAIZHUO_DATABASE_URL=sqlite:///x", "line 2"),
        ("set PAIZHUO_DATABASE_URL=sqlite:///x", "NAME=value"),
        ("PAIZHUO_DATABASE_URL=sqlite:///$HOME/p.db", "not filled in"),
        ("PAIZHUO_DATABASE_URL=sqlite:///$env:LOCALAPPDATA/p.db", "not filled in"),
        ("PAIZHUO_DATABASE_URL=sqlite:///$(pwd)/p.db", "not filled in"),
        (r"PAIZHUO_DATABASE_URL=sqlite:///%LOCALAPPDATA%\p.db", "not filled in"),
        ("PAIZHUO_DATABASE_URL=sqlite:///${NO_SUCH_FOLDER}/p.db", "not set"),
        ("PAIZHUO_API_URL=localhost:8080", "http://"),
        ("PAIZHUO_GATEWAY_URL=http://localhost", "ws://"),
        ("PAIZHUO_SHARDS=0-3", "PAIZHUO_SHARD_COUNT"),
        ("PAIZHUO_SHARDS=0-4\nPAIZHUO_SHARD_COUNT=4", "PAIZHUO_SHARD_COUNT"),
        ("PAIZHUO_SHARDS=3-0\nPAIZHUO_SHARD_COUNT=4", "such as 0-3"),
        ("PAIZHUO_METRICS_PORT=70000", "PAIZHUO_METRICS_PORT"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_the_cause_and_not_the_value(saved, text, cause):
    with pytest.raises(BadSettings, match=cause) as raised:
        saved(text)
    assert "\n" not in str(raised.value)
    assert TOKEN not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("PAIZHUO_DATABASE_URL=sqlite:///~/p.db", "p.db"),
        ("PAIZHUO_DATABASE_URL=sqlite:///${HOME}/p.db", "p.db"),
        ("DATA=牌 桌\nPAIZHUO_DATABASE_URL=sqlite:///${DATA}/p.db", "牌 桌/p.db"),
        ("PAIZHUO_DATABASE_URL=sqlite:///%C3%A9tudes%20%24A/p.db", "études $A/p.db"),
    ],
)
def test_a_path_is_read_as_it_was_meant(saved, tmp_path, monkeypatch, text, path):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    assert Path(async_url(saved(text).database_url).database) == tmp_path / path


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is named otherwise there")
def test_the_default_folder_may_have_any_name(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(folder := tmp_path / "$A 100%41? 牌"))
    assert Path(async_url(saved("").database_url).database) == folder / "paizhuo" / "paizhuo.sqlite3"


@pytest.mark.parametrize(("shards", "ids"), [("0-3", [0, 1, 2, 3]), ("2", [2]), (" 4 - 5 ", [4, 5])])
def test_shards_are_a_range(shards, ids):
    assert Settings(shard_count=8, shards=shards, _env_file=None).shard_ids == ids


def test_printing_the_settings_shows_no_secret():
    settings = Settings(token=TOKEN, database_url=f"postgresql://bot:{TOKEN}@db/cards", _env_file=None)
    assert TOKEN not in f"{settings} {settings!r}"


def test_the_example_sets_every_setting_once_its_lines_are_switched_on(saved):
    assert saved(EXAMPLE) == Settings(_env_file=None)
    switched_on = EXAMPLE.replace("\n#PAIZHUO", "\nPAIZHUO").replace("TOKEN=", f"TOKEN={TOKEN}")
    assert saved(switched_on).model_fields_set == set(Settings.model_fields)


def test_the_guide_describes_every_setting():
    assert [name for name in re.findall(r"(\w+)=", EXAMPLE) if f"`{name}`" not in GUIDE] == []


def test_a_file_that_notepad_misnamed_is_not_passed_over(saved):
    Path(".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    with pytest.raises(BadSettings, match=r"\.env\.txt must be renamed \.env"):
        load_settings()
    assert saved("DISCORD_TOKEN=real").token.get_secret_value() == "real"


def test_quotes_that_docker_passes_on_are_dropped(saved, monkeypatch):
    for name, value in {"CONTACT": '"Ask Mei"', "METRICS_PORT": "'9108'\r", "API_URL": '""'}.items():
        monkeypatch.setenv(f"PAIZHUO_{name}", value)
    settings = saved("")
    assert (settings.contact, settings.metrics_port, settings.api_url) == ("Ask Mei", 9108, None)
