"""Ways for a round to end. Each is asked about a position, and whether its mover can move."""

from engine.position import Position, Side
from engine.steps import EndReason


def either_row_empty(position: Position, can_move: bool) -> EndReason | None:
    return None if all(map(position.seeds_in_row, Side)) else EndReason.EMPTY_ROW


def board_empty(position: Position, can_move: bool) -> EndReason | None:
    """Play goes on to the last seed, so a player who cannot move is passed over."""
    return None if any(position.pits) else EndReason.EMPTY_BOARD


def mover_stuck(position: Position, can_move: bool) -> EndReason | None:
    return None if can_move else EndReason.NO_MOVE


def majority_or_stuck(position: Position, can_move: bool) -> EndReason | None:
    if 2 * max(position.stores) > sum(position.places):
        return EndReason.MAJORITY
    return mover_stuck(position, can_move)
