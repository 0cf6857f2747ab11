"""A made-up language with long words and three plural forms, generated from the sentences.

It is written in Cyrillic, so that any Latin word on a screen is English that was left over.
"""

import re
import string
import tempfile
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from unittest import mock

from babel.messages import Catalog, pofile

from bot import catalogue, i18n

# It borrows a locale that Discord and Babel know, for its plurals, dates and lists.
CODE = "uk"
# What the slow tests run in. The other languages have `test_translations.py`.
LANGUAGES = (i18n.SOURCE_LANGUAGE, CODE)
_CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
# Placeholders, what is typed and links' addresses are kept. The group is a word to translate.
_PARTS = re.compile(r"\{\w*\}|`[^`]*`|https?://\S+|([A-Za-z]+)")
# A translator keeps a text within these, as `test_translations.py` checks.
_LIMITS = (45, 80, 100)

template = cache(catalogue.template)


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def translated(sentence):
    """Change the script, and make each word longer by up to a half."""
    room = next((limit for limit in _LIMITS if len(sentence) <= limit), 2000) - len(sentence)

    def longer(part):
        nonlocal room
        if not part[1]:
            return part[0]
        added = min(room, len(part[1]) // 2)
        room -= added
        return part[1].translate(_LETTERS) + "ю" * added

    return _PARTS.sub(longer, sentence)


@cache
def _file():
    made, content = Catalog(CODE, fuzzy=False), BytesIO()
    for each in (each for each in template() if each.id):
        said = translated(forms(each.id)[-1])
        if each.pluralizable:
            said = [said + "я" * form for form in range(made.num_plurals)]
        made.add(each.id, said, context=each.context)
    pofile.write_po(content, made)
    return content.getvalue()


@contextmanager
def installed():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / f"{CODE}.po").write_bytes(_file())
        with (
            mock.patch.dict(i18n.FILES, {CODE: path}),
            mock.patch.dict(i18n.NAMES, {CODE: "Псевдо"}),
        ):
            yield


@contextmanager
def speaking(language):
    """Speak a real language or the made-up one."""
    with installed(), i18n.speaking(language):
        yield
