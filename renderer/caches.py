"""Gives back the memory that is kept to make drawing fast."""

import ctypes
import platform

from engine import Game, Side
from renderer import board, hand, marks, rails, render_game, seeds, sides


def render_game_and_forget(game: Game, bottom: Side) -> bytes:
    """Draw a film in a process that seldom draws, and needs its memory for other work."""
    try:
        return render_game(game, bottom=bottom)
    finally:
        forget()


def forget() -> None:
    """Empty the caches of the board's parts. The pictures that follow are the same, but slower."""
    for module in board, hand, marks, rails, seeds, sides:
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()
    if platform.libc_ver()[0] == "glibc":
        # It would keep the freed memory to itself.
        ctypes.CDLL(None).malloc_trim(0)
