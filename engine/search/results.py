"""What a search hands back, and what it refuses."""

from dataclasses import dataclass

from engine.errors import MancalaError


class SearchError(MancalaError):
    """A level, a time or a setting is out of range."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """`margin` is the mover's final lead in seeds after `best`: proven if `exact`, else a guess."""

    best: str
    margin: int
    exact: bool


@dataclass(frozen=True, slots=True)
class Progress:
    """A search so far. The margin is proven to lie from `low` to `high`."""

    depth: int
    low: int
    high: int
    nodes: int


@dataclass(frozen=True, slots=True)
class Line:
    """Moves of best play. The first `proven` of them were given, or are proven to be best."""

    moves: str
    proven: int
