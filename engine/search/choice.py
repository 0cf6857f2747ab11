"""The moves of one position, and what the searches have found out about them."""

from collections.abc import Sequence

from engine.game import Game
from engine.search.probes import lead, limits
from engine.search.results import Analysis


class Option:
    """One move. The margin after it is proven to lie from `low` to `high`."""

    def __init__(self, game: Game, move: str) -> None:
        assert game.turn is not None
        self.move = move
        self.after = game.play(move)
        self.again = self.after.turn is game.turn
        self.guess: float = lead(self.after.position, game.turn)
        self.low, self.high = limits(self.after, game.turn)


class Choice:
    """The best move of each group is wanted. A group keeps its best guess first."""

    def __init__(self, game: Game, groups: Sequence[Sequence[str]]) -> None:
        self.game = game
        self.groups = [
            sorted((Option(game, move) for move in moves), key=lambda option: -option.guess)
            for moves in groups
        ]
        self.options = [option for group in self.groups for option in group]

    def unproven(self) -> list[list[Option]]:
        return [group for group in self.groups if not _is_proven(group)]

    def verdicts(self) -> list[Analysis]:
        """One for each group, best first."""
        found = [(*_best(group), _is_proven(group)) for group in self.groups]
        found.sort(key=lambda each: each[1:], reverse=True)
        return [Analysis(move, round(margin), exact) for move, margin, exact in found]


def bounds(options: Sequence[Option]) -> tuple[int, int]:
    """Where the margin of the best of them is proven to lie."""
    return max(option.low for option in options), max(option.high for option in options)


def prefer(group: list[Option], best: Option, guess: float) -> None:
    best.guess = guess
    group.sort(key=lambda option: option is not best)


def _is_proven(group: list[Option]) -> bool:
    low, high = bounds(group)
    return low == high


def _best(group: list[Option]) -> tuple[str, float]:
    surest, first = max(group, key=lambda option: option.low), group[0]
    guess = min(first.guess, first.high)
    if _is_proven(group) or surest.low >= guess:
        return surest.move, surest.low
    return first.move, guess
