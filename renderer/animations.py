"""Moving pictures, as GIF files.

A client may show only the first frame, play once, or loop. So each GIF both begins and ends
with the position as it now stands.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from engine import Game, Move, Side
from engine.solitaire import Solitaire
from renderer.beats import Beat
from renderer.frames import Frame, film
from renderer.gif import encode_gif
from renderer.pacing import glimpse, pace
from renderer.scene import Scene
from renderer.staging import beat_scene
from renderer.stills import game_scene, solitaire_scene

_POSTER_MS = 20
# Long, for clients that loop, but well under the ten minutes past which some refuse a GIF.
_HOLD_MS = 300_000

_MOST_STILLS, _STILL_MS, _REPLAY_MS, _RESULT_MS = 110, 1_200, 84_000, 6_000


def render_move(
    game: Game, moves: int | Sequence[Move] = 1, *, bottom: Side = Side.SOUTH, brief: bool = False
) -> bytes:
    """The latest `moves` in a row. A `brief` animation takes about a second.

    Given the moves themselves, it ends with all of them marked. Given a count, it finds them by
    replaying the game, and marks the last.
    """
    return encode_gif(move_frames(game, moves, bottom=bottom, brief=brief))


def render_solitaire_move(solitaire: Solitaire) -> bytes:
    """The laps that were last sown in Seethaipandi."""
    told = pace([solitaire.last_move]) if solitaire.last_move else []
    return encode_gif(_frames(told, solitaire_scene(solitaire)))


def render_game(game: Game, *, bottom: Side = Side.SOUTH) -> bytes:
    """A still for each move. In a long game, moves are left out evenly."""
    last = len(game.moves)
    count = min(last, _MOST_STILLS)
    chosen = {last * index // count for index in range(count)}
    ms = min(_STILL_MS, _REPLAY_MS // max(1, count))
    stills = (
        (game_scene(then, then.last_moves(1), bottom), ms)
        for n, then in enumerate(game.history())
        if n in chosen
    )
    end = game_scene(game, game.last_moves(1), bottom)
    return encode_gif(film(chain([(end, _POSTER_MS)], stills, [(end, _RESULT_MS)])))


def move_frames(
    game: Game, moves: int | Sequence[Move] = 1, *, bottom: Side = Side.SOUTH, brief: bool = False
) -> Iterator[Frame]:
    """The frames of `render_move`, made one by one and not yet encoded."""
    if not isinstance(moves, int):
        shown = marked = moves
    elif moves < 1:
        raise ValueError(f"Cannot show {moves} moves: ask for at least one.")
    else:
        shown = game.last_moves(moves)
        marked = shown[-1:]
    told = (glimpse if brief else pace)(shown) if shown else []
    return _frames(told, game_scene(game, marked, bottom))


def _frames(told: Sequence[Beat], end: Scene) -> Iterator[Frame]:
    if not told:
        return film([(end, _HOLD_MS)])
    # The hand shows who sowed. The keys stay with whoever is to move now, as the buttons do.
    motion = ((beat_scene(end.layout, end.rails, beat), beat.ms) for beat in told)
    return film(chain([(end, _POSTER_MS)], motion, [(end, _HOLD_MS)]))
