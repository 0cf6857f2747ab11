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

from engine.search.compiled.jit import inline

Weights = NDArray[np.int16]

HIDDEN = 128
# Values are in 32nds of a seed.
SEED = 32
# The output rows come first, and then COUNTS rows for each pit: the mover's, the other's, in turn.
OUTPUTS, COUNTS = 16, 24
# A weight of 1 as an integer.
INPUT_ONE, OUTPUT_ONE = 256, 1024


def rows_for(width: int) -> int:
    return OUTPUTS + 2 * width * COUNTS


@inline
def input_row(mine: int, theirs: int, index: int) -> int:
    seeds = (theirs if index & 1 else mine) >> 8 * (index >> 1) & 255
    return OUTPUTS + index * COUNTS + min(seeds, COUNTS - 1)


@inline
def output_row(seeds: int) -> int:
    return min(seeds >> 2, OUTPUTS - 1)


def _forward(typing: Any, weights: Any, mine: Any, theirs: Any, width: Any, output: Any) -> Any:
    """Written as whole-row operations, since numba's loops would keep the sums in memory."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights, mine, theirs, width, output = args
        word = width.type
        narrow, wide = (ir.VectorType(ir.IntType(bits), HIDDEN) for bits in (16, 32))
        rows, zeros = builder.bitcast(weights, narrow.as_pointer()), narrow(None)

        def load(row: Any) -> Any:
            return builder.load(builder.gep(rows, [row]), align=2)

        sums = cgutils.alloca_once_value(builder, zeros)  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, width) as pit:
            shift, first = (builder.mul(pit.index, word(step)) for step in (8, 2 * COUNTS))
            for start, row in (OUTPUTS, mine), (OUTPUTS + COUNTS, theirs):
                seeds, most = builder.and_(builder.lshr(row, shift), word(255)), word(COUNTS - 1)
                seeds = builder.select(builder.icmp_signed("<", seeds, most), seeds, most)
                picked = load(builder.add(builder.add(first, word(start)), seeds))
                builder.store(builder.add(builder.load(sums), picked), sums)
        hidden = builder.load(sums)
        hidden = builder.select(builder.icmp_signed(">", hidden, zeros), hidden, zeros)
        weighed = builder.mul(builder.sext(hidden, wide), builder.sext(load(output), wide))
        add_up = builder.module.declare_intrinsic(
            f"llvm.vector.reduce.add.v{HIDDEN}i32", fnty=ir.FunctionType(wide.element, [wide])
        )
        return builder.sext(builder.call(add_up, [weighed]), word)

    return numba.int64(weights, *[numba.int64] * 4), emit


forward = cast(Callable[[Weights, int, int, int, int], int], intrinsic(_forward))


@inline
def evaluate(weights: Weights, mine: int, theirs: int, width: int, seeds: int) -> int:
    """`weights` is a bare pointer, and `seeds` are those on the board."""
    step = INPUT_ONE * OUTPUT_ONE // SEED
    value = (forward(weights, mine, theirs, width, output_row(seeds)) + step // 2) // step
    return min(max(value, -SEED * seeds), SEED * seeds)


def aligned(weights: Weights) -> Weights:
    """A flat copy that begins on a cache line, so that no read of it straddles two."""
    memory = np.zeros(weights.size + 32, np.int16)
    start = -memory.ctypes.data // 2 % 32
    memory[start : start + weights.size] = weights.ravel()
    return memory[start : start + weights.size]
