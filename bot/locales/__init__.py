"""Words in the reader's language. The English in the code is the key to each `.po` file here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import Any, ParamSpec, TypeVar

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "zh-CN": "简体中文", "zh-TW": "繁體中文"}
MOST_REMEMBERED = 4096

Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn")


class _Language(dict[str, str]):
    """The translations that have been asked for, by their English."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __missing__(self, text: str) -> str:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        return self.setdefault(text, catalog(self.name).gettext(text))


_LANGUAGES = {name: _Language(name) for name in LANGUAGES}
_language = ContextVar("language", default=_LANGUAGES[ENGLISH])


@contextmanager
def speaking(locale: str) -> Iterator[None]:
    """Within this block, `_` speaks the language of a Discord locale, or else English."""
    token = _language.set(_LANGUAGES.get(locale, _LANGUAGES[ENGLISH]))
    try:
        yield
    finally:
        _language.reset(token)


def _(text: str, /, **values: object) -> str:
    translated = _language.get()[text]
    return translated.format_map(values) if values else translated


def pgettext(sense: str, text: str, /, **values: object) -> str:
    """For English that needs another translation in this sense than it has elsewhere."""
    return catalog(_language.get().name).pgettext(sense, text).format(**values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    return catalog(_language.get().name).ngettext(one, many, count).format(count=count, **values)


def listed(names: Iterable[str]) -> str:
    return pgettext("between names", ", ").join(names)


def remembered(draw: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn]:
    """For a part of a message that outlasts many moves. What it returns is shared, so never change that."""

    @lru_cache(MOST_REMEMBERED)
    def in_language(_language: str, *arguments: Any, **options: Any) -> Drawn:
        return draw(*arguments, **options)

    @wraps(draw)
    def recall(*arguments: Any, **options: Any) -> Drawn:
        return in_language(_language.get().name, *arguments, **options)

    return recall


def N_(text: str) -> str:
    """Marks text that `_` will translate later, once the reader is known."""
    return text


@cache
def catalog(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    with (files(__name__) / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))
