"""Telling a bot's token from what else gets pasted, and finding one that has gone astray."""

import os
import re
from pathlib import Path

from bot.host import env_file
from engine.text import normalised

NAME = "DISCORD_TOKEN"
WHERE = "Get one with Reset Token, on the developer portal's Bot page."

_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{25,}", re.ASCII)
_LOOKALIKES = {
    r"\d{15,22}": "the application's id",
    r"[0-9a-f]{64}": "the application's public key",
    r"[\w-]{32}": "the OAuth2 client secret",
}


def bare(pasted: str) -> str:
    token = normalised(pasted).strip("\"'“”‘’ ")
    return token[4:] if token.lower().startswith("bot ") else token


def is_sendable(token: str) -> bool:
    return bool(token) and token.isascii() and token.isprintable() and " " not in token


def doubt(token: str) -> str | None:
    """Only a doubt, since Discord has changed the shape of its tokens before."""
    if _SHAPE.fullmatch(token):
        return None
    taken_for = (what for shape, what in _LOOKALIKES.items() if re.fullmatch(shape, token))
    return (
        f"It looks like {next(taken_for, 'a placeholder or a part of one')}: "
        "a token has about 70 characters, in three parts joined by dots."
    )


def why_missing() -> str:
    """The way out, when there is no token. It quotes no line, since any might hold one."""
    for misnamed in map(Path, (".env.txt", "env", "env.txt")):
        if misnamed.is_file() and not env_file.PATH.exists():
            return f"Your editor saved .env as {misnamed}: rename it."
    right = f"Write it as {NAME}=<token> on one line, or run `mancala setup`."
    for line in env_file.lines():
        where, has_token = f"Line {line.number} of .env", _SHAPE.search(normalised(line.text))
        if line.is_comment:
            if has_token:
                return f"{where} has a token, but the # makes it a comment. {right}"
        elif line.name == NAME:
            if line.value:
                return f"{where} sets it, but a later line empties it. Keep one of them."
        elif _is_near(line.name, line.value):
            return f"{where} sets {line.name} instead. {right}"
        elif has_token or NAME in normalised(line.text).upper():
            return f"{where} cannot be read as that setting. {right}"
    for name, value in os.environ.items():
        if name.upper() != NAME and _is_near(name.upper(), value):
            return f"The environment has {name} instead. Rename it."
    example = Path(".env.example")
    if example.is_file() and _SHAPE.search(example.read_text("latin-1")):
        return "There is a token in .env.example, which is not read. Move it to .env."
    return f"Run `mancala setup`, or put {NAME}=<your bot's token> in a file named .env here."


def _is_near(name: str, value: str) -> bool:
    if not re.fullmatch(r"[A-Z_.-]{1,30}", name) or not value:
        return False
    is_ours = re.fullmatch(r"((DISCORD|MANCALA|BOT)[_.-]?)*TOKEN", name)
    return bool(is_ours or _SHAPE.fullmatch(bare(value)))
