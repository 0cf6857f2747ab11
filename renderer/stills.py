"""Still pictures, as PNG files."""

from collections.abc import Sequence
from dataclasses import replace

from engine import Game, Move, Rules, Side
from engine.solitaire import Solitaire
from engine.stages import Stage
from engine.steps import Capture, Drop, End, Lift, Sweep, Toll
from renderer import board, marks
from renderer.beats import Beat
from renderer.layout import Layout
from renderer.palette import CREAM, GOLD, GREEN
from renderer.png import encode_png
from renderer.rails import rails
from renderer.scene import Scene
from renderer.staging import beat_scene


def render_board(
    game: Game,
    *,
    stopped: bool = False,
    moves: int | Sequence[Move] = 1,
    bottom: Side = Side.SOUTH,
) -> bytes:
    """The position, with whose turn it is and marks for the last `moves`, or else the result.

    In a game that was `stopped`, by resignation or time, it is nobody's turn.
    """
    marked = game.last_moves(moves) if isinstance(moves, int) else moves
    if stopped:
        game = replace(game, position=replace(game.position, turn=None))
    return encode_png(game_scene(game, marked, bottom).paint())


def render_choice(game: Game, played: str, better: str, *, bottom: Side = Side.SOUTH) -> bytes:
    """The position before a move, with a cross on the pit `played` and a tick on a `better` one."""
    scene = game_scene(game, [], bottom)
    layout = scene.layout
    wrong, right = (game.play(letter).last_moves(1)[0].pit for letter in (played, better))
    verdicts = [
        board.origin(layout, wrong),
        board.ring(layout, right, GREEN),
        marks.cross().at(layout.badge(wrong)),
        marks.tick().at(layout.badge(right)),
    ]
    return encode_png(Scene(layout, scene.rails, scene.stamps + verdicts).paint())


def render_stage(rules: Rules, stage: Stage, *, bottom: Side = Side.SOUTH) -> bytes:
    """The board after one lap, capture or sweep of a move, with what that stage changed."""
    layout, first = Layout.of(rules, bottom), stage.steps[0]
    trail = tuple(step.place for step in stage.steps if isinstance(step, Drop))
    taken = tuple(step for step in stage.steps if isinstance(step, Capture | Sweep | Toll))
    turn = None if isinstance(first, End) else stage.after.turn
    # In the middle of a move, only a closed pit or a tuzdyk is sure to be out of play.
    letters = rails(layout, turn, set(layout.pits) - stage.after.closed - stage.after.tuzdyks)
    rings = []
    if isinstance(first, Lift):
        if not stage.after.pits[first.pit]:
            rings.append(board.arrow(layout, first.pit, stage.move.side))
        rings += [board.ring(layout, trail[-1], CREAM), board.origin(layout, first.pit)]
    elif isinstance(first, Capture):
        rings.append(board.ring(layout, stage.move.all(Drop)[-1].place, CREAM))
    scene = beat_scene(layout, letters, Beat(stage.after, 0, trail=trail, taken=taken), rings)
    return encode_png(scene.paint())


def render_solitaire(solitaire: Solitaire) -> bytes:
    """The pits of Seethaipandi, with a ring round the one to lift next."""
    return encode_png(solitaire_scene(solitaire).paint())


def game_scene(game: Game, marked: Sequence[Move], bottom: Side) -> Scene:
    position, layout = game.position, Layout.of(game.rules, bottom)
    stamps = board.contents(layout, position)
    if game.outcome:
        stamps += board.result(layout, position.stores, game.outcome.winner)
    else:
        stamps += board.turn_marks(layout, marked, position)
    return Scene(layout, rails(layout, position.turn, game.rules.legal_pits(position)), stamps)


def solitaire_scene(solitaire: Solitaire) -> Scene:
    layout = Layout(solitaire.position.width, clockwise=True, has_stores=False)
    stamps = board.contents(layout, solitaire.position)
    if solitaire.next_pit is not None:
        stamps.append(board.ring(layout, solitaire.next_pit, GOLD))
    return Scene(layout, rails(layout, None, ()), stamps)
