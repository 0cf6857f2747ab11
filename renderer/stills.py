"""Still pictures, as PNG files."""

import io

from PIL import Image

from engine import Game
from engine.solitaire import Solitaire
from renderer.board import draw_move, draw_next_pit, draw_position, draw_result
from renderer.layout import Layout
from renderer.palette import TRANSPARENT


def render_board(game: Game) -> bytes:
    """The position, with whose turn it is and the last move, or else the result."""
    position = game.position
    layout = Layout(position.width, game.rules.clockwise, has_stores=True)
    canvas = draw_position(layout, position)
    if game.outcome:
        draw_result(canvas, layout, position.stores, game.outcome.winner)
    elif game.last_move:
        draw_move(canvas, layout, game.last_move, position.pits)
    return _png(canvas)


def render_solitaire(solitaire: Solitaire) -> bytes:
    """The pits of Seethaipandi, with a ring round the one to lift next."""
    layout = Layout(solitaire.position.width, clockwise=True, has_stores=False)
    canvas = draw_position(layout, solitaire.position)
    if solitaire.next_pit is not None:
        draw_next_pit(canvas, layout, solitaire.next_pit)
    return _png(canvas)


def _png(canvas: Image.Image) -> bytes:
    file = io.BytesIO()
    canvas.save(file, "PNG", compress_level=1, transparency=TRANSPARENT)
    return file.getvalue()
