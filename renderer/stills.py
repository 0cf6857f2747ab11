"""Still pictures, as PNG files."""

from engine import Game
from engine.solitaire import Solitaire
from renderer.board import draw_move, draw_next_pit, draw_position, draw_result, empty_board
from renderer.layout import Layout


def render_board(game: Game) -> bytes:
    """The position, with whose turn it is and the last move, or else the result."""
    position = game.position
    layout = Layout(position.width, game.rules.clockwise, has_stores=True)
    board = empty_board(layout, position.turn)
    canvas = board.canvas()
    draw_position(canvas, layout, position)
    if game.outcome:
        draw_result(canvas, layout, position.stores, game.outcome.winner)
    elif game.last_move:
        draw_move(canvas, layout, game.last_move, position.pits)
    return board.encode(canvas)


def render_solitaire(solitaire: Solitaire) -> bytes:
    """The pits of Seethaipandi, with a ring round the one to lift next."""
    layout = Layout(solitaire.position.width, clockwise=True, has_stores=False)
    board = empty_board(layout, None)
    canvas = board.canvas()
    draw_position(canvas, layout, solitaire.position)
    if solitaire.next_pit is not None:
        draw_next_pit(canvas, layout, solitaire.next_pit)
    return board.encode(canvas)
