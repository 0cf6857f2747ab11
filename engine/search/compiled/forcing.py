"""Wins that can be forced within a few moves, found by trying every line. Puzzles use it."""

import numpy as np

from engine.game import Game
from engine.search.compiled import parts as p
from engine.search.compiled.jit import Words, kernel, window
from engine.search.compiled.moves import encode_game, legal_pits, play
from engine.search.probes import MAX_DEPTH


@kernel("boolean(int64[::1], int64[:, ::1], int64[::1], int64, int64)")
def _wins(rules: Words, boards: Words, trail: Words, ply: int, moves: int) -> bool:
    board = window(boards[ply], 0)
    if board[p.TURN] == p.OVER:
        return bool(board[p.STORES] > board[p.STORES + 1])
    if moves == 0:
        return False
    trail[MAX_DEPTH - ply] = board[p.KEY]
    code, after, past = window(rules, 0), window(boards[ply + 1], 0), window(trail, MAX_DEPTH - ply)
    is_south, legal = bool(board[p.TURN] == 0), legal_pits(code, board)
    for pit in range(rules[p.WIDTH]):
        if legal >> pit & 1:
            play(code, board, pit, after, past)
            if _wins(rules, boards, trail, ply + 1, moves - is_south) == is_south:
                return is_south
    return not is_south


def south_wins(game: Game, moves: int) -> bool:
    """Within so many more moves of their own, whatever North does. The sides must take turns."""
    rules = p.encode_rules(game.rules)
    assert rules is not None and not game.rules.sows_store
    boards = np.zeros((2 * moves + 1, p.BOARD_SIZE), np.int64)
    boards[0], trail = encode_game(rules, game)
    return _wins(rules, boards, trail, 0, moves)
