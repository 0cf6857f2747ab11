"""Rules that forbid a pit although it holds seeds."""

from engine.errors import Ban
from engine.position import Position


def none(position: Position, pit: int) -> Ban | None:
    return None


def must_feed(position: Position, pit: int) -> Ban | None:
    """An opponent with an empty row must be given seeds."""
    side = position.owner(pit)
    reaches = pit + position.pits[pit] >= position.row(side).stop
    return None if reaches or position.seeds_in_row(side.other) else Ban.MUST_FEED


def singles_last(position: Position, pit: int) -> Ban | None:
    """Single seeds wait for larger pits, and the one in the last open pit waits for all."""
    if position.pits[pit] > 1:
        return None
    row = [each for each in position.row(position.owner(pit)) if each not in position.closed]
    others = [position.pits[each] for each in row if each != pit and each not in position.marked]
    if any(seeds > 1 for seeds in others):
        return Ban.SINGLE_SEED
    return Ban.LAST_SINGLE if pit == row[-1] and any(others) else None
