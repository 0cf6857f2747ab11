"""Moving pictures, as GIF files.

A client may show only the first frame, play once, or loop. So each GIF both begins and ends
with the position as it now stands.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from engine import Game, Move, Side
from engine.solitaire import Solitaire
from renderer.frames import Frame, film
from renderer.gif import encode_gif
from renderer.pacing import pace
from renderer.scene import Scene
from renderer.staging import stage
from renderer.stills import game_scene, solitaire_scene

_POSTER_MS = 20
# Long, for clients that loop, but well under the ten minutes past which some refuse a GIF.
_HOLD_MS = 300_000

_MOST_STILLS, _STILL_MS, _REPLAY_MS, _RESULT_MS = 110, 1_200, 84_000, 6_000


def render_move(game: Game, moves: int = 1) -> bytes:
    """The last `moves` moves in a row, or as many as there have been."""
    return encode_gif(move_frames(game, moves))


def render_solitaire_move(solitaire: Solitaire) -> bytes:
    """The laps that were last sown in Seethaipandi."""
    played = [solitaire.last_move] if solitaire.last_move else []
    return encode_gif(_frames(played, solitaire_scene(solitaire), turn=None))


def render_game(game: Game) -> bytes:
    """A still for each move. In a long game, moves are left out evenly."""
    last = len(game.moves)
    count = min(last, _MOST_STILLS)
    chosen = {last * index // count for index in range(count)}
    ms = min(_STILL_MS, _REPLAY_MS // max(1, count))
    stills = ((game_scene(then), ms) for n, then in enumerate(game.history()) if n in chosen)
    end = game_scene(game)
    return encode_gif(film(chain([(end, _POSTER_MS)], stills, [(end, _RESULT_MS)])))


def move_frames(game: Game, moves: int = 1) -> Iterator[Frame]:
    """The frames of `render_move`, made one by one and not yet encoded."""
    if moves < 1:
        raise ValueError(f"Cannot show {moves} moves: ask for at least one.")
    return _frames(game.last_moves(moves), game_scene(game), game.position.turn)


def _frames(moves: Sequence[Move], end: Scene, turn: Side | None) -> Iterator[Frame]:
    if not moves:
        return film([(end, _HOLD_MS)])
    motion = ((stage(end.layout, beat, turn), beat.ms) for beat in pace(moves))
    return film(chain([(end, _POSTER_MS)], motion, [(end, _HOLD_MS)]))
