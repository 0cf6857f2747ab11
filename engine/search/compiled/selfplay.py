"""The two halves of training: playing games to get examples, and fitting the weights to them."""

import numpy as np
from numpy.typing import NDArray

from engine.search.compiled import estimate, guesses, packed
from engine.search.compiled.estimate import INFINITY, TRAIL
from engine.search.compiled.jit import Words, bit_length, uncached, window
from engine.search.compiled.network import HIDDEN, SEED, Weights, input_row, output_row
from engine.search.compiled.words import on_board

Floats = NDArray[np.float32]

LONGEST_GAME = 300
_RANDOM_MOVES = 0.04
# How much of a position's target comes from how the game went on, and not from its own search.
_HINDSIGHT = 0.6
# Larger errors count as this many seeds, so that a few wild positions do not drown the rest.
_LARGEST_ERROR = 3.0


@uncached()
def _random_pit(playable: int, rng: np.random.Generator) -> int:
    pits = [pit for pit in range(bit_length(playable)) if playable >> pit & 1]
    return pits[int(rng.random() * len(pits))]


@uncached()
def play_games(
    work: Words, weights: Weights, starts: Words, depth: int, rng: np.random.Generator
) -> tuple[Words, Floats]:
    """The positions of a game from each start, and the seeds that each should yield its mover."""
    boards = np.empty((len(starts) * LONGEST_GAME, 3), np.int64)
    targets = np.empty(len(boards), np.float32)
    # The lead that each move gained, and 1 or -1 for who moved next, or 0 after a random move.
    gains, signs = np.empty(LONGEST_GAME, np.int64), np.empty(LONGEST_GAME, np.int64)
    table, game, count = np.zeros(1 << 14, np.int64), window(work, 0), 0
    work[estimate.ALLOWED] = -1
    for start in range(len(starts)):
        board, first, quiet = (starts[start, 0], starts[start, 1], starts[start, 2]), count, 0
        work[estimate.AGE] = start % guesses.AGES
        while count - first < LONGEST_GAME:
            playable = packed.legal_pits(game, board)
            if not playable:
                break
            work[estimate.BEST] = -1
            value = estimate.search(
                work, table, weights, board, 0, quiet, depth, -INFINITY, INFINITY
            )
            if work[estimate.BEST] < 0:  # The position is a repetition.
                break
            boards[count, 0], boards[count, 1], boards[count, 2] = board
            targets[count] = value / SEED
            pit = (
                _random_pit(playable, rng) if rng.random() < _RANDOM_MOVES else work[estimate.BEST]
            )
            board, won, again = packed.play(game, board, pit)
            gains[count - first] = won
            signs[count - first] = (2 * again - 1) * (pit == work[estimate.BEST])
            count += 1
            quiet = 0 if won or work[packed.SOWS_STORE] else quiet + 1
            for back in range(quiet, 0, -1):
                work[TRAIL + back] = work[TRAIL + back - 1]
            # The last few seeds can circle for long, and would crowd out the rest of the game.
            if on_board(board) < 8 and rng.random() < 0.1:
                break
        for at in range(count - 2, first - 1, -1):
            if signs[at - first]:
                later = gains[at - first] + signs[at - first] * targets[at + 1]
                targets[at] += _HINDSIGHT * (later - targets[at])
    return boards[:count], targets[:count]


@uncached(fastmath=True)
def fit(
    weights: Floats, width: int, boards: Words, targets: Floats, order: Words, rate: float
) -> float:
    """One step of gradient descent for each example in `order`. Returns the mean error in seeds."""
    hidden, change = np.empty(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    rows = np.empty(2 * width, np.int64)
    zero, errors = np.float32(0), 0.0
    for at in order:
        board = boards[at, 0], boards[at, 1], boards[at, 2]
        hidden[:] = 0
        for index in range(2 * width):
            row = rows[index] = input_row(board, width, index)
            for unit in range(HIDDEN):
                hidden[unit] += weights[row, unit]
        output, value = output_row(width, on_board(board)), zero
        for unit in range(HIDDEN):
            value += max(hidden[unit], zero) * weights[output, unit]
        errors += abs(targets[at] - value)
        step = np.float32(rate * min(max(targets[at] - value, -_LARGEST_ERROR), _LARGEST_ERROR))
        # An output row is in far more examples than an input row, so it takes smaller steps.
        small_step = step / np.float32(8)
        for unit in range(HIDDEN):
            change[unit] = step * weights[output, unit] if hidden[unit] > zero else zero
        for unit in range(HIDDEN):
            weights[output, unit] += small_step * max(hidden[unit], zero)
        for lit in rows:
            for unit in range(HIDDEN):
                weights[lit, unit] += change[unit]
    return errors / len(order)
