"""The `.env` file: reading it, finding its misread lines, and writing one line of it."""

import io
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from engine.text import CODE_PAGES, decoded, normalised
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


def code_page() -> str | None:
    """Guess the code page of a file that was saved as ANSI. Any other file has none."""
    encoding = decoded(PATH.read_bytes())[1] if PATH.is_file() else None
    return encoding if encoding in CODE_PAGES else None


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
        # Saving a wrong guess as UTF-8 would lose the real letters.
        with os.fdopen(handle, "w", encoding=code_page() or "utf-8", errors="replace") as file:
            private.restrict(Path(draft))
            file.write((body if body.endswith("\n") or not body else body + "\n") + new)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _text() -> str:
    text = decoded(PATH.read_bytes())[0] if PATH.is_file() else ""
    return io.StringIO(text, newline=None).read()
