"""How good each of a player's moves in a duel was. It runs in a worker."""

from enum import IntEnum

from engine import Game, Side, search

# What a move may cost and still be good, or loose, out of every 48 seeds in the game.
_GOOD, _LOOSE, _OUT_OF = 1, 4, 48


class Grade(IntEnum):
    GOOD = 0
    LOOSE = 1
    MISTAKE = 2


def of_south(game: Game) -> list[Grade]:
    """Grade each of South's moves by how many seeds it gave away against the best one."""
    return [
        _grade(stage, letter)
        for stage, letter in zip(game.history(), game.moves, strict=False)
        if stage.turn is Side.SOUTH
    ]


def _grade(stage: Game, letter: str) -> Grade:
    margins = {value.best: value.margin for value in search.rate_repeatably(stage)}
    cost = (max(margins.values()) - margins[letter]) * _OUT_OF / sum(stage.position.places)
    if cost <= _GOOD:
        return Grade.GOOD
    return Grade.LOOSE if cost <= _LOOSE else Grade.MISTAKE
