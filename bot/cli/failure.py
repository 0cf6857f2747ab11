"""Ending a command with one clear line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from bot.settings import SettingsError
from engine import MancalaError
from storage.errors import StorageError


def fail(message: str) -> NoReturn:
    typer.echo(f"mancala: {message}", err=True)
    raise typer.Exit(1)


@contextmanager
def explained() -> Iterator[None]:
    """Errors that the user can mend get their message, not a traceback."""
    try:
        yield
    except (MancalaError, SettingsError, StorageError) as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
