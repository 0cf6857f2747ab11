"""Text as people type and save it."""

import codecs
import unicodedata


def normalised(text: str) -> str:
    """Text from any keyboard, with full-width forms folded and spacing evened out."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def encoding_of(data: bytes) -> str:
    """The encoding that an editor saved a text file in."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    # Notepad's "ANSI" is cp932 in Japan and cp1252 in the West.
    for encoding in ("utf-8-sig", "cp932", "cp1252"):
        try:
            data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return encoding
    return "latin-1"
