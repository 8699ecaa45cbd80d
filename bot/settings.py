"""What an operator may set, from the environment or from `.env` in the working folder."""

import os
import re
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from dotenv.parser import Binding, parse_stream
from dotenv.variables import Variable, parse_variables
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from yarl import URL

ENV_FILE = Path(".env")
PREFIX = "PAIZHUO_"
TOKEN_NAME = "DISCORD_TOKEN"

_OURS = re.compile(f"paizhuo|{TOKEN_NAME}", re.IGNORECASE)
_QUOTED = re.compile(r"""^\s*(["'])((?:(?!\1).)*)\1\s*$""")
_SHELL_VARIABLE = re.compile(r"\$[A-Za-z_{(]|%[A-Za-z_][\w()]{2,}%(?![0-9A-Fa-f]{2})")  # but not %E7%89%8C


class BadSettings(Exception):
    """Its text is one line for the operator, and never holds a setting's value."""


def bare_token(text: str) -> str:
    """A token without the quotes, spaces and `Bot ` that come along when it is copied."""
    token = re.sub(r"(?i)^bot\s+", "", text.strip().strip("\"'“”‘’").strip())
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        raise ValueError("a token has only letters, digits, dots, dashes and underscores; copy it again")
    return token


def _default_database_url() -> str:
    return "sqlite:///" + quote(str(user_data_path("paizhuo", appauthor=False) / "paizhuo.sqlite3"))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        # Other programs may share the file, but a misspelt name of ours must not pass for a default.
        dotenv_filtering="match_prefix",
        extra="forbid",
        str_strip_whitespace=True,
        validate_by_name=True,
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias=TOKEN_NAME)
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    daily_backup: bool = True
    computer_pause: float = Field(default=1.0, ge=0, le=10)
    contact: str = Field(default="", max_length=200)
    api_url: str | None = None
    gateway_url: str | None = None
    shard_count: int | None = Field(default=None, ge=1)
    shards: str | None = None
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @property
    def shard_ids(self) -> list[int] | None:
        return None if self.shards is None else list(_shard_range(self.shards))

    @model_validator(mode="before")
    @classmethod
    def _drop_quotes_and_blanks(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Docker's --env-file and cmd's `set` pass a value's quotes on."""
        bare = {name: _QUOTED.sub(r"\2", v) if isinstance(v, str) else v for name, v in values.items()}
        return {name: value for name, value in bare.items() if str(value).strip()}

    @field_validator("token")
    @classmethod
    def _tidy_token(cls, token: SecretStr | None) -> SecretStr | None:
        bare = bare_token(token.get_secret_value()) if token else ""
        return SecretStr(bare) if bare else None

    @field_validator("database_url")
    @classmethod
    def _refuse_misread_paths(cls, url: str) -> str:
        # Inside double quotes, the `\n` of `C:\new` is read as a line break.
        if re.search(r"[\x00-\x1f]", url):
            raise ValueError("write the path with forward slashes, or leave out the double quotes")
        if url.startswith("sqlite") and _SHELL_VARIABLE.search(url):
            raise ValueError("$NAME and %NAME% are not filled in; write the path in full, or start it with ~")
        return url

    @field_validator("api_url")
    @classmethod
    def _check_api_url(cls, url: str | None) -> str | None:
        return url and _address(url, "http")

    @field_validator("gateway_url")
    @classmethod
    def _check_gateway_url(cls, url: str | None) -> str | None:
        return url and _address(url, "ws")

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shards is not None and _shard_range(self.shards).stop > (self.shard_count or 0):
            raise ValueError(f"{PREFIX}SHARDS needs a {PREFIX}SHARD_COUNT above its highest shard")
        return self


def _address(text: str, scheme: str) -> str:
    url = URL(text)
    if url.scheme not in (scheme, f"{scheme}s") or not url.host:
        raise ValueError(f"it must be an address that starts with {scheme}:// or {scheme}s://")
    return text.rstrip("/")


def _shard_range(text: str) -> range:
    match = re.fullmatch(r"(\d{1,5})(?:\s*[-–]\s*(\d{1,5}))?", text)
    if not match or not (shards := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise ValueError(f"{PREFIX}SHARDS must be one shard or a range of them, such as 0-3")
    return shards


def load_settings() -> Settings:
    try:
        if ENV_FILE.is_file():
            _check_lines()
        elif (misnamed := Path(f"{ENV_FILE}.txt")).is_file():
            raise BadSettings(
                f"{misnamed} must be renamed {ENV_FILE}: Notepad adds .txt, and Windows hides it."
            )
        return Settings()
    except UnicodeDecodeError:
        raise BadSettings(
            f"{ENV_FILE} is not UTF-8 text (PowerShell's > writes UTF-16). Save it again as UTF-8."
        ) from None
    except OSError as error:
        raise BadSettings(f"Cannot read {ENV_FILE}: {error.strerror}.") from None
    except ValidationError as error:
        raise BadSettings(f"Bad setting: {_describe(error)}.") from None


def _check_lines() -> None:
    """The library skips what it cannot read or fill in, and the setting would quietly take the default."""
    known = set(os.environ)
    with ENV_FILE.open(encoding="utf-8-sig") as file:
        for binding in parse_stream(file):
            if fault := _fault_in(binding, known):
                text, start = binding.original
                line = start + text.removesuffix(text.lstrip()).count("\n")
                raise BadSettings(f"{ENV_FILE} line {line} {fault}.")
            known.add(binding.key or "")


def _fault_in(binding: Binding, known: set[str]) -> str | None:
    key, value, (text, _start), error = binding
    if error or "\0" in text or (key and value is None):
        return "must be NAME=value in UTF-8, with any quote closed"
    if not (key and value and _OURS.search(key)):
        return None
    if not re.fullmatch(r"\w+", key, re.ASCII):
        return "must start with the bare name, in letters and underscores, with nothing like $env: before it"
    variables = (part for part in parse_variables(value) if isinstance(part, Variable))
    if any(variable.name not in known and variable.default is None for variable in variables):
        return "has a ${NAME} that is not set"
    return None


def _describe(error: ValidationError) -> str:
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ")
    if not first["loc"]:
        return reason
    name = str(first["loc"][0]).upper()
    name = name if name == TOKEN_NAME else PREFIX + name.removeprefix(PREFIX)
    if first["type"] == "extra_forbidden":
        return f"there is none called {name}; check its spelling"
    return f"{name}: {reason}"
