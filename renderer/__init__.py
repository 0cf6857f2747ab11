"""Engine values in, image bytes out. Every function is deterministic and safe in any thread."""

from renderer.animations import render_game, render_move, render_solitaire_move
from renderer.stills import render_board, render_choice, render_solitaire, render_stage

__all__ = [
    "render_board",
    "render_choice",
    "render_game",
    "render_move",
    "render_solitaire",
    "render_solitaire_move",
    "render_stage",
]
