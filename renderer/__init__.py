"""Engine values in, image bytes out. Every function is deterministic and safe in any thread."""

from renderer.stills import render_board, render_solitaire

__all__ = ["render_board", "render_solitaire"]
