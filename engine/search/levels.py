"""How each level picks its moves."""

import math
import random
from collections.abc import Iterator
from time import perf_counter

from engine.game import Game
from engine.search.choice import Choice
from engine.search.deepening import Deepening
from engine.search.loading import Loader
from engine.search.plain import PlainSearcher
from engine.search.thinking import think
from engine.steps import Capture, ExtraMove

LEVELS = range(1, 7)
# Under 3, to leave time for the last moves of a long turn.
TURN_SECONDS = 2.8

_DEPTHS = {2: 2, 3: 3, 4: 5, 5: 9}
_STRONGEST_PLAIN = 3
# How often those levels play a move of the level below. It keeps their games from repeating.
_CARELESS = 0.2
# How often level 1 looks for a prize. A child who sows any pit should win a fair share of games.
_ATTENTIVE = 1 / 6


def turn(
    loader: Loader, game: Game, level: int, seed: int | None, seconds: float = TURN_SECONDS
) -> Iterator[str]:
    """The moves of one turn, each chosen only when it is asked for."""
    side, before = game.turn, len(game.moves)
    deadline = perf_counter() + seconds
    if level == LEVELS[-1]:
        deadline = loader.deadline(game.rules, seconds)
    while game.turn is side:
        # With the position in it, one seed does not make the same choice all game long.
        rng = random.Random(None if seed is None else f"{seed} {game.notation()}")
        until = _share_of(deadline, game, len(game.moves) - before)
        move = _choose(loader, game, level, rng, until)
        yield move
        game = game.play(move)


def _share_of(deadline: float, game: Game, played: int) -> float:
    """The deadline of one move. The longer a turn has gone on, the more moves may yet follow."""
    if not any(game.play(move).turn is game.turn for move in game.legal_moves()):
        return deadline
    now = perf_counter()
    return now + (deadline - now) / (2 + 2 * played)


def _choose(loader: Loader, game: Game, level: int, rng: random.Random, deadline: float) -> str:
    moves = list(game.legal_moves())
    if len(moves) == 1:
        return moves[0]
    if level in _DEPTHS and rng.random() < _CARELESS:
        level -= 1
    if level == 1:
        if rng.random() >= _ATTENTIVE:
            return rng.choice(moves)
        return rng.choices(moves, [_appeal(game, move) for move in moves])[0]
    rng.shuffle(moves)
    choice = Choice(game, [moves])
    if level <= _STRONGEST_PLAIN:
        return Deepening(PlainSearcher(), choice).run(depth=_DEPTHS[level])[0].best

    if level in _DEPTHS:
        with loader.searcher(game.rules, deadline, fresh=True) as searcher:
            # Only the plain search needs a clock, which would make the same seed play differently.
            until = deadline if isinstance(searcher, PlainSearcher) else math.inf
            return Deepening(searcher, choice).run(until, _DEPTHS[level])[0].best
    return think(loader, choice, deadline, to_win=True)[0].best


def _appeal(game: Game, letter: str) -> float:
    """A beginner is drawn to a capture or an extra move, and loses sight of it over many laps."""
    move = game.play(letter).last_move
    assert move is not None
    prize = min(sum(step.seeds for step in move.all(Capture)), 6) + 3 * len(move.all(ExtraMove))
    return 1 + 2 * prize / move.laps
