"""Every question that a player can put to the engine, as a job for a search worker.

Each is given the contests in play, and keeps back what would be help in one.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.services.computer.nearness import Contest, Lookout, is_opening
from engine import Game, search
from engine.search import Analysis

# The part of a search's time that goes to finding the best line.
_FOR_THE_LINE = 0.2


@dataclass(frozen=True, slots=True)
class Answer:
    """`values` has the best move first, and `line` begins with it. Both are empty if closed."""

    near: set[Contest]
    values: list[Analysis] = field(default_factory=list)
    line: str = ""


@dataclass(frozen=True, slots=True)
class Turn:
    near: set[Contest]
    letters: str


def closed_by(near: Iterable[Contest]) -> str | None:
    """The kind of contest that allows no help. In a game against the computer it is only noted."""
    return max((each.kind for each in near if each.kind != "computer"), default=None)


def look(game: Game, contests: Sequence[Contest], seconds: float, *, every_move: bool) -> Answer:
    lookout = Lookout(contests)
    (near,) = lookout.near(list(game.history()), len(game.moves))
    if closed_by(near):
        return Answer(near)
    most = seconds * (1 - _FOR_THE_LINE)
    values = search.rate_moves(game, most) if every_move else [search.analyse(game, most)]
    return Answer(near, values, _line(lookout, game, values[0].best, seconds - most))


def near_each_stage(game: Game, contests: Sequence[Contest]) -> list[set[Contest]]:
    return Lookout(contests).near([stage for stage in game.history() if not stage.is_over])


def lines(
    moves: Sequence[tuple[Game, str]], contests: Sequence[Contest], seconds: float
) -> list[str]:
    """The best line that begins with each move."""
    lookout = Lookout(contests)
    return [_line(lookout, game, pit, seconds / len(moves)) for game, pit in moves]


def turn(game: Game, contests: Sequence[Contest], level: int, seed: int) -> Turn:
    """The computer's turn, which is played at random if it could be copied into a contest."""
    lookout, near = Lookout(contests), set[Contest]()
    letters = search.choose_turn(game, level, seed)
    for stage in (game.play_all(letters[:count]) for count in range(len(letters))):
        if len(stage.legal_moves()) > 1:
            # Two games against the computer often open alike, which is no help in either.
            near |= {c for c in lookout.coming(stage) if closed_by([c]) or not is_opening(stage)}
    if not closed_by(near):
        return Turn(near, letters)
    rng, after = random.Random(seed), game
    while after.turn is game.turn:
        after = after.play(rng.choice(after.legal_moves()))
    return Turn({each for each in near if closed_by([each])}, after.moves[len(game.moves) :])


def _line(lookout: Lookout, game: Game, pit: str, seconds: float) -> str:
    """It stops short of a move that someone may be about to face."""
    line = search.best_line(game, pit, seconds)
    for count, letter in enumerate(line):
        if closed_by(lookout.coming(game)):
            return line[:count]
        game = game.play(letter)
    return line
