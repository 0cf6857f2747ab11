"""The catalogue that every sentence for players goes through.

A language is one file, `locales/<Discord's locale code>.po`. The language being spoken is a
context variable, so that each interaction has its own.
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


@cache
def catalogues() -> dict[str, gettext.NullTranslations]:
    found = {SOURCE_LANGUAGE: gettext.NullTranslations()}
    for file in sorted((resources.files("bot") / "locales").iterdir(), key=lambda f: f.name):
        if file.name.endswith(".po"):
            compiled = io.BytesIO()
            mofile.write_mo(compiled, pofile.read_po(io.BytesIO(file.read_bytes())))
            compiled.seek(0)
            found[file.name.removesuffix(".po")] = gettext.GNUTranslations(compiled)
    return found


@cache
def closest(code: str) -> str:
    """The language that we have for a Discord locale, such as `pt-BR` or `ja`."""
    known = (each for each in (code, code.partition("-")[0]) if each in catalogues())
    return next(known, SOURCE_LANGUAGE)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(closest(code))
    try:
        yield
    finally:
        language.reset(token)


def _(message: str, /, **values: object) -> str:
    return catalogues()[language.get()].gettext(message).format(**values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a word or a sentence that needs a `context` to be told from its namesakes."""
    return catalogues()[language.get()].pgettext(context, message).format(**values)


def locale() -> Locale:
    """Return the language being spoken, as Babel knows it."""
    return Locale.parse(language.get(), sep="-")


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """As `_`, for a sentence that depends on the number `{n}`."""
    return catalogues()[language.get()].ngettext(one, many, n).format(n=n, **values)


def command_name(name: str) -> str:
    """What Discord shows for the name of a command or an option."""
    return catalogues()[language.get()].pgettext(NAME_CONTEXT, name)


def N_(message: str) -> str:
    """Mark a sentence for the catalogue. It is translated where it is used."""
    return message


def language_name(code: str) -> str:
    """A language's own name for itself, which its speakers can find in any menu."""
    return Locale.parse(code, sep="-").get_display_name() or code
