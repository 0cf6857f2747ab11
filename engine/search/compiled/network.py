"""The learned evaluation: how many more of the seeds on the board the mover will win.

Its weights are rows of HIDDEN numbers. Each pit picks a row by its seeds, and those rows are added
up and rectified. The seeds on the board pick one more row, which weighs the result.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from engine.notation import MAX_SEEDS
from engine.search.compiled.jit import inline, window
from engine.search.compiled.words import HALF, NINTH, Board, seeds_at, tuzdyk_bytes

Weights = NDArray[np.int16]

HIDDEN = 128
# Values are in 32nds of a seed.
SEED = 32
# The output rows come first, and then the rows of each pit: the mover's, the other's, in turn.
OUTPUTS = 16
# A pit has COUNTS rows, or WIDE_COUNTS on a board of nine pits, where the last is for a tuzdyk.
COUNTS, WIDE_COUNTS = 24, 64
_TUZDYK = 255
# A weight of 1 as an integer.
INPUT_ONE, OUTPUT_ONE = 256, 1024


def _choices() -> NDArray[np.uint8]:
    """Which of a pit's rows each count picks: 256 for a narrow board, and 256 for a wide one."""
    narrow, wide = np.minimum(np.arange(256), COUNTS - 1), np.arange(256)
    # A whole lap less leaves the same last pit, and odd or even as it was.
    for seeds in range(WIDE_COUNTS - 1, MAX_SEEDS + 1):
        wide[seeds] = wide[seeds - 2 * (NINTH + 1)]
    wide[_TUZDYK] = WIDE_COUNTS - 1
    return np.concatenate([narrow, wide]).astype(np.uint8)


_CHOICES = _choices()


@inline
def counts_for(width: int) -> int:
    return WIDE_COUNTS if width > NINTH else COUNTS


def rows_for(width: int) -> int:
    return OUTPUTS + 2 * width * counts_for(width)


@inline
def _marked(board: Board) -> Board:
    """With _TUZDYK for the seeds of each tuzdyk."""
    mine, theirs, rest = board
    return mine | tuzdyk_bytes(rest), theirs | tuzdyk_bytes(rest >> HALF), rest


@inline
def input_row(board: Board, width: int, index: int) -> int:
    mine, theirs, rest = _marked(board)
    seeds = seeds_at(theirs if index & 1 else mine, rest >> HALF * (index & 1), index >> 1)
    return OUTPUTS + index * counts_for(width) + int(_CHOICES[256 * (width > NINTH) + seeds])


@inline
def output_row(width: int, seeds: int) -> int:
    return min(seeds >> 2 + (width > NINTH), OUTPUTS - 1)


def _forward(
    typing: Any, weights: Any, board: Any, width: Any, choices: Any, counts: Any, output: Any
) -> Any:
    """Written as whole-row operations, since numba's loops would keep the sums in memory."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights, board, width, choices, counts, output = args
        mine, theirs, rest = (builder.extract_value(board, index) for index in range(3))
        word = width.type
        narrow, wide = (ir.VectorType(ir.IntType(bits), HIDDEN) for bits in (16, 32))
        rows, zeros = builder.bitcast(weights, narrow.as_pointer()), narrow(None)

        def load(row: Any) -> Any:
            return builder.load(builder.gep(rows, [row]), align=2)

        sums = cgutils.alloca_once_value(builder, zeros)  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, width) as pit:
            shift = builder.mul(pit.index, word(8))
            is_ninth = builder.icmp_signed("==", pit.index, word(NINTH))
            for side, row in enumerate((mine, theirs)):
                ninth = builder.lshr(rest, word(HALF * side))
                seeds = builder.select(is_ninth, ninth, builder.lshr(row, shift))
                choice = builder.load(builder.gep(choices, [builder.and_(seeds, word(255))]))
                index = builder.add(builder.mul(pit.index, word(2)), word(side))
                first = builder.add(builder.mul(index, counts), word(OUTPUTS))
                picked = load(builder.add(first, builder.zext(choice, word)))
                builder.store(builder.add(builder.load(sums), picked), sums)
        hidden = builder.load(sums)
        hidden = builder.select(builder.icmp_signed(">", hidden, zeros), hidden, zeros)
        weighed = builder.mul(builder.sext(hidden, wide), builder.sext(load(output), wide))
        add_up = builder.module.declare_intrinsic(
            f"llvm.vector.reduce.add.v{HIDDEN}i32", fnty=ir.FunctionType(wide.element, [wide])
        )
        return builder.sext(builder.call(add_up, [weighed]), word)

    return numba.int64(weights, board, numba.int64, choices, numba.int64, numba.int64), emit


forward = cast(
    Callable[[Weights, Board, int, NDArray[np.uint8], int, int], int], intrinsic(_forward)
)


@inline
def evaluate(weights: Weights, board: Board, width: int, seeds: int) -> int:
    """`weights` is a bare pointer, and `seeds` are those on the board."""
    step = INPUT_ONE * OUTPUT_ONE // SEED
    choices, output = window(_CHOICES, 256 * (width > NINTH)), output_row(width, seeds)
    value = forward(weights, _marked(board), width, choices, counts_for(width), output)
    value = (value + step // 2) // step
    return min(max(value, -SEED * seeds), SEED * seeds)


def aligned(weights: Weights) -> Weights:
    """A flat copy that begins on a cache line, so that no read of it straddles two."""
    memory = np.zeros(weights.size + 32, np.int16)
    start = -memory.ctypes.data // 2 % 32
    memory[start : start + weights.size] = weights.ravel()
    return memory[start : start + weights.size]
