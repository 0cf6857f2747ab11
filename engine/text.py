"""Text as people type and save it."""

import math
import unicodedata
from itertools import groupby

# Notepad's "ANSI" is cp932 in Japan and cp1252 in the West. latin_1 takes any bytes at all.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "cp1252", "latin_1"]


def normalised(text: str) -> str:
    """Text from any keyboard, with full-width forms folded and spacing evened out."""
    return " ".join(narrowed(text).split())


def narrowed(text: str) -> str:
    """The text in Unicode's form NFKC."""
    if text.isascii():
        return text
    # The library sorts a run of combining marks in quadratic time, so it gets them ready sorted.
    parts = "".join(unicodedata.normalize("NFKD", char) for char in text)
    runs = groupby(parts, lambda char: unicodedata.combining(char) > 0)
    in_order = "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)
    return unicodedata.normalize("NFC", in_order)


def quoted(text: str) -> str:
    """A piece of bad input, short and printable enough for an error message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def decoded(data: bytes) -> str:
    """The text of a file, whichever editor saved it."""
    from charset_normalizer import from_bytes  # late, since most commands read no file

    # Our files are not prose, so neither odd symbols nor their "language" count against a reading.
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    )
    # Left to itself, the library ranks cp1252 above sound UTF-8 for a name as short as 愛.
    return str(min(readings, key=lambda each: each.encoding != "utf_8" or "\0" in str(each)))
