"""From a stored game's moves to the engine's game."""

from collections import OrderedDict
from itertools import groupby
from typing import NamedTuple

from engine import Game, Move, new_game
from storage.games import StoredGame

REMEMBERED = 1024


class Replayed(NamedTuple):
    game: Game
    # The last two turns, each with all its moves.
    turns: list[list[Move]]


# Only a shortcut for a pure function: most games are asked for a move or two after the last time.
_recent: OrderedDict[tuple[int, str, str | None], Replayed] = OrderedDict()


def replay(row: StoredGame, moves: str | None = None) -> Game:
    """The game as it stands, or as it would after other `moves`."""
    return with_turns(row, moves).game


def with_turns(row: StoredGame, moves: str | None = None) -> Replayed:
    moves = row.moves if moves is None else moves
    key = (row.id, row.rules, row.start)
    known = _recent.pop(key, None)
    if known is None or not moves.startswith(known.game.moves):
        known = Replayed(new_game(row.rules, row.start), [])
    game, played = known.game, [move for turn in known.turns for move in turn]
    for letter in moves[len(game.moves) :]:
        game = game.play(letter)
        assert game.last_move
        played.append(game.last_move)
    turns = [list(turn) for _, turn in groupby(played, lambda move: move.side)]
    _recent[key] = found = Replayed(game, turns[-2:])
    if len(_recent) > REMEMBERED:
        _recent.popitem(last=False)
    return found
