"""Still pictures, as PNG files."""

from dataclasses import replace

from engine import Game
from engine.solitaire import Solitaire
from renderer import board
from renderer.layout import Layout
from renderer.palette import GOLD
from renderer.png import encode_png
from renderer.scene import Scene


def render_board(game: Game, *, stopped: bool = False) -> bytes:
    """The position, with whose turn it is and the last move, or else the result.

    In a game that was `stopped`, by resignation or time, it is nobody's turn.
    """
    if stopped:
        game = replace(game, position=replace(game.position, turn=None))
    return encode_png(game_scene(game).paint())


def render_solitaire(solitaire: Solitaire) -> bytes:
    """The pits of Seethaipandi, with a ring round the one to lift next."""
    return encode_png(solitaire_scene(solitaire).paint())


def game_scene(game: Game) -> Scene:
    position = game.position
    layout = Layout(position.width, game.rules.clockwise, has_stores=True)
    stamps = board.contents(layout, position, position.turn)
    if game.outcome:
        stamps += board.result(layout, position.stores, game.outcome.winner)
    elif game.last_move:
        stamps += board.move_marks(layout, game.last_move, position.pits)
    return Scene(layout, stamps)


def solitaire_scene(solitaire: Solitaire) -> Scene:
    layout = Layout(solitaire.position.width, clockwise=True, has_stores=False)
    stamps = board.contents(layout, solitaire.position, turn=None)
    if solitaire.next_pit is not None:
        stamps.append(board.ring(layout, solitaire.next_pit, GOLD))
    return Scene(layout, stamps)
