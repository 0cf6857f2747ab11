"""The catalogue that every sentence for players goes through.

A language is one file, `locales/<code>.po`, which is read when someone first needs it. The
language being spoken is a context variable, so that each interaction has its own.
"""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import resources

from babel import Locale
from babel.messages import mofile, pofile

SOURCE_LANGUAGE = "en"
# The gettext context of the names of commands and options.
NAME_CONTEXT = "name"
# And of an option that is spelt like a command, but may need another word.
OPTION_CONTEXT = "option"
language: ContextVar[str] = ContextVar("language", default=SOURCE_LANGUAGE)

FILES = {
    file.name.removesuffix(".po"): file
    for file in (resources.files("bot") / "locales").iterdir()
    if file.name.endswith(".po")
}
# Each language's own name for itself, which its speakers can find in any menu, in the menus' order.
NAMES = {
    "id": "Bahasa Indonesia",
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "tr": "Türkçe",
    "kk": "Қазақша",
    "ru": "Русский",
    "ja": "日本語",
}
# Discord has no such locale, so it never shows commands in these.
NOT_IN_DISCORD = ("kk",)


def languages() -> list[str]:
    return [code for code in NAMES if code == SOURCE_LANGUAGE or code in FILES]


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    return _compiled(FILES[code].read_text(encoding="utf-8"))


@cache
def excerpt(code: str, sentences: frozenset[str]) -> gettext.NullTranslations:
    """Load only some of a language's sentences, which is much quicker than parsing them all."""
    wanted = {f"msgid {pofile.escape(each)}" for each in sentences}
    unwrapped = FILES[code].read_text(encoding="utf-8").replace('"\n"', "")
    header, *entries = unwrapped.split("\n\n")
    kept = (entry for entry in entries if not wanted.isdisjoint(entry.split("\n")))
    return _compiled("\n\n".join([header, *kept]))


def _compiled(po: str) -> gettext.GNUTranslations:
    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.StringIO(po)))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def closest(code: str) -> str:
    """Return the language that we have for a Discord locale, such as `es` for `es-419`."""
    known = (each for each in (code, code.partition("-")[0]) if each in FILES)
    return next(known, SOURCE_LANGUAGE)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(closest(code))
    try:
        yield
    finally:
        language.reset(token)


def _(message: str, /, **values: object) -> str:
    return catalogue(language.get()).gettext(message).format(**values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a word or a sentence that needs a `context` to be told from its namesakes."""
    return catalogue(language.get()).pgettext(context, message).format(**values)


def locale() -> Locale:
    """Return the language being spoken, as Babel knows it."""
    return Locale.parse(language.get(), sep="-")


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a sentence that depends on the number `{n}`."""
    return catalogue(language.get()).ngettext(one, many, n).format(n=n, **values)


def command_name(name: str) -> str:
    """Return what Discord shows for the name of a command or an option."""
    if language.get() in NOT_IN_DISCORD:
        return name
    return catalogue(language.get()).pgettext(NAME_CONTEXT, name)


def N_(message: str) -> str:
    """Mark a sentence for the catalogue. It is translated where it is used."""
    return message


def language_name(code: str) -> str:
    return NAMES.get(code, code)
