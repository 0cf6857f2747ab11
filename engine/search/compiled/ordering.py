"""Which of Kalah's moves to try first. The weights are tuned for the fewest nodes in a proof."""

from engine.search.compiled.jit import inline
from engine.search.compiled.network import SEED, Weights, evaluate
from engine.search.compiled.rows import ONES, filled, seeds_in, total
from engine.search.endgames import PITS

# The seeds with which each pit just reaches the store.
_TO_STORE = 0x010203040506


@inline
def _extra_moves(row: int) -> int:
    """The last pit is left out: counting it orders moves worse."""
    return total(~filled(row ^ _TO_STORE) & ONES >> 8)


@inline
def _best_capture(mine: int, theirs: int) -> int:
    best = 0
    for pit in range(PITS - 1):
        seeds = seeds_in(mine, pit)
        last = min(pit + seeds, PITS)
        facing = seeds_in(theirs << 8, PITS - last)
        best = max(best, facing * (seeds_in(mine, last) == 0) * (seeds != 0))
    return best


@inline
def promise(near: int, far: int, pit: int, seeds: int, won: int, again: int) -> int:
    """How good it looks to have sown `seeds` from `pit`, leaving these rows."""
    if again:
        return 200 + 8 * pit
    return (
        32 * won
        - 24 * (won > 1)
        + 4 * _best_capture(near, far)
        + 8 * _extra_moves(near)
        - 6 * _extra_moves(far)
        + 2 * total(filled(near))
        - 12 * total(filled(far))
        - 8 * seeds_in(far, PITS - 1)
        + 4 * (pit + seeds < PITS)
        + 4 * (pit == PITS - 1)
    )


@inline
def outlook(weights: Weights, mover: int, waiter: int, won: int, again: int) -> int:
    """What the learned evaluation adds to `promise`. The rows are as the next mover sees them."""
    later = evaluate(weights, (mover, waiter, 0), PITS, total(mover + waiter))
    # Seeds won now count for more than those won later, since they leave less to search.
    return (2 * SEED * won + (2 * again - 1) * later) * 3 // 8 - 40 * again
