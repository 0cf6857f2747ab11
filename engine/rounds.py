"""Laying out the next round from the seeds won in the last."""

from engine.position import Position, Side

FEWEST_TO_GO_ON = 3
MOST_THAT_MARK = 2


def lay_out(swept: Position, full: int) -> Position:
    """The round after `swept`, with `full` seeds to a full pit."""
    south, north = swept.stores
    pits = [full] * len(swept.pits)
    if south == north:
        return Position(tuple(pits), (0, 0), swept.turn, round=swept.round + 1)

    loser = Side.SOUTH if south < north else Side.NORTH
    left = swept.stores[loser]
    closed, marked = set(), set()
    for pit in swept.row(loser):
        pits[pit] = seeds = min(full, left)
        left -= seeds
        if seeds == 0:
            closed.add(pit)
        elif seeds < full:
            pits[swept.opposite(pit)] = seeds
            if seeds <= MOST_THAT_MARK:
                marked = {pit, swept.opposite(pit)}
    spare = south + north - sum(pits)
    stores = (0, spare) if loser is Side.SOUTH else (spare, 0)
    return Position(
        tuple(pits), stores, loser, frozenset(closed), frozenset(marked), swept.round + 1
    )
