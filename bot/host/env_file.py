"""The `.env` file: reading it, finding its misread lines, and writing one line of it."""

import io
import json
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from engine.text import normalised
from storage import private

PATH = Path(".env")


@dataclass(frozen=True, slots=True)
class Line:
    """`name` is in upper case, and empty unless the line was read as NAME=value."""

    number: int
    text: str
    name: str
    value: str

    @property
    def is_comment(self) -> bool:
        return normalised(self.text).startswith("#")


def values() -> dict[str, str]:
    found = dotenv_values(stream=io.StringIO(_text()))
    return {name.upper(): value for name, value in found.items() if value}


def lines() -> Iterator[Line]:
    """Yield each line that is not blank. A quoted value may run over several."""
    for each in parse_stream(io.StringIO(_text())):
        text = each.original.string
        if text.strip():
            blanks = text[: -len(text.lstrip())].count("\n")
            name = each.key.upper() if each.key and each.value is not None else ""
            yield Line(each.original.line + blanks, text.strip(), name, each.value or "")


def put(name: str, value: str) -> None:
    """Set one name and keep every other line, in a file that only its owner can read."""
    kept, new = [], f"{name}={value}\n"
    for each in parse_stream(io.StringIO(_text())):
        text = each.original.string
        if (each.key or "").upper() == name:
            text, new = text[: -len(text.lstrip())] + new, ""
        kept.append(text)
    body = "".join(kept)
    target = PATH.resolve()
    handle, draft = tempfile.mkstemp(prefix=".env.", dir=target.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8", errors="surrogateescape") as file:
            private.restrict(Path(draft))
            file.write((body if body.endswith("\n") or not body else body + "\n") + new)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _text() -> str:
    """Read the file in its form of Unicode. Any other byte is kept, as a lone surrogate.

    No code page is guessed, since a misread path would open a new, empty database.
    """
    data = PATH.read_bytes() if PATH.is_file() else b""
    text = data.decode(json.detect_encoding(data), errors="surrogateescape")
    return io.StringIO(text, newline=None).read()
