"""Text as people type and save it."""

import unicodedata
from itertools import groupby

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Notepad's "ANSI" is one of these: Japanese, Cyrillic, Kazakh, Western, Turkish.
CODE_PAGES = ["cp932", "cp1251", "kz1048", "cp1252", "cp1254"]

# Spaces and hyphens go. Turkish and Kazakh letters become those that other keyboards have.
_PLAIN = str.maketrans("ıәғқңөұүһі", "iагкноуухи", " -・")


def folded(name: str) -> str:
    """Fold a name, so that it is the same in any case, with or without accents and spaces."""
    letters = unicodedata.normalize("NFKD", normalised(name).casefold())
    return "".join(char for char in letters if not unicodedata.combining(char)).translate(_PLAIN)


def normalised(text: str) -> str:
    """Fold full-width forms and even out spacing, so that any keyboard types the same text."""
    return " ".join(narrowed(text).split())


def narrowed(text: str) -> str:
    """Return the text in Unicode's form NFKC."""
    if text.isascii():
        return text
    # The library sorts a run of combining marks in quadratic time, so it gets them ready sorted.
    parts = "".join(unicodedata.normalize("NFKD", char) for char in text)
    runs = groupby(parts, lambda char: unicodedata.combining(char) > 0)
    in_order = "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)
    return unicodedata.normalize("NFC", in_order)


def quoted(text: str) -> str:
    """Quote a piece of bad input, cut short and made printable for an error message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def decoded(data: bytes) -> tuple[str, str]:
    """Return a file's text, and the encoding that it was read in."""
    import chardet  # late, since most commands read no file

    guess = chardet.detect(
        data, include_encodings=_UNICODE + CODE_PAGES, max_bytes=len(data) + 1, compat_names=False
    )
    # A file that is not text has no encoding.
    encoding = guess["encoding"] or "utf-8"
    return data.decode(encoding, errors="replace"), encoding
