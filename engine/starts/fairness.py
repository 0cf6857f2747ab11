"""What makes a start fair in each game. The cheap checks come first, since most starts fail."""

import math
from collections.abc import Iterable, Iterator

from engine.game import Game
from engine.position import Side
from engine.search import levels
from engine.search.loading import Loader
from engine.search.probes import MAX_DEPTH, Probe, lead

_BY_EVALUATION = ("togyzkumalak", "mangala")
GAMES = ("kalah", "walak-pussa", "avalanche", "congkak", *_BY_EVALUATION)

# With multiple laps, a close game is a lead of at most one seed in so many.
_CLOSE = 24
# The learned evaluation sees further than the stores do, so it is held to a smaller lead.
_CLOSE_BY_EVALUATION = 48
_TRIAL_LEVEL, _TRIAL_GAMES, _MOST_TRIAL_POINTS = 4, 12, 9


def is_fair(loader: Loader, game: Game) -> bool:
    """`game` is one round of one of `GAMES`."""
    with loader.searcher(game.rules, math.inf) as searcher:
        probe = searcher.probe(game)
        if game.rules.name == "kalah":
            # The sieve loses some draws, but a proof takes seconds, and it wastes few of them.
            return (
                _seems_even(probe, [(8, 3), (12, 2), (16, 1), (20, 1), (24, 0)])
                and _plays_evenly(loader, game)
                and _is_draw(probe, [MAX_DEPTH])
            )
        if game.rules.name == "walak-pussa":
            # Positions can recur, so a proof is approached by steps, and a long one is given up.
            return (
                _seems_even(probe, [(12, 6), (24, 2)])
                and _is_draw(probe, range(30, 91, 10))
                and _plays_evenly(loader, game)
            )
        if game.rules.name in _BY_EVALUATION:
            close = sum(game.position.pits) // _CLOSE_BY_EVALUATION
            sieve = [(4, 4 * close), (8, 3 * close), (12, 2 * close), (16, close), (20, close)]
            return _is_rated_even(loader, game, sieve) and _plays_evenly(loader, game)
        # Games of multiple laps are too long to solve, so only the first two turns are proven.
        close = sum(game.position.pits) // _CLOSE
        return (
            _opens_quietly(game)
            and _seems_even(probe, [(8, 4 * close), (12, 3 * close), (16, 2 * close), (20, close)])
            and _plays_evenly(loader, game)
            and _seems_even(probe, [(24, close)])
        )


def south_points(loader: Loader, game: Game, seed: int) -> float:
    """Level 4 plays both sides of one round, for as long as the winner is in doubt."""
    while not game.is_over and 2 * max(game.position.stores) <= sum(game.position.places):
        game = game.play_all(levels.turn(loader, game, _TRIAL_LEVEL, seed))
    margin = lead(game.position, Side.SOUTH)
    return (margin > 0) + (margin == 0) / 2


def _seems_even(probe: Probe, sieve: Iterable[tuple[int, int]]) -> bool:
    """`sieve` pairs each depth with the largest lead that either side may have there."""
    return all(
        probe(depth, most + 1)[0] <= most and probe(depth, -most)[0] >= -most
        for depth, most in sieve
    )


def _is_rated_even(loader: Loader, game: Game, sieve: Iterable[tuple[int, int]]) -> bool:
    """As `_seems_even`, by the learned evaluation."""
    estimator = loader.estimator(game, to_win=False)
    assert estimator is not None
    return all(
        (found := estimator.best_of(game.legal_moves(), depth)) and abs(found[1]) <= most
        for depth, most in sieve
    )


def _is_draw(probe: Probe, depths: Iterable[int]) -> bool:
    """Whether it is proven that the mover can reach a margin of 0, and cannot reach 1."""
    for depth in depths:
        answers = []
        for target in 0, 1:
            margin, proven = probe(depth, target)
            if margin != 0:
                return False
            answers.append(proven)
        if all(answers):
            return True
    return False


def _plays_evenly(loader: Loader, start: Game) -> bool:
    """A start can be even with best play, and yet far harder to play for one side."""
    south = 0.0
    for played in range(1, _TRIAL_GAMES + 1):
        # Negative seeds, so that the benchmark plays other games than these.
        south += south_points(loader, start, seed=played - 1 - _TRIAL_GAMES)
        if max(south, played - south) > _MOST_TRIAL_POINTS:
            return False
        if min(south, played - south) >= _TRIAL_GAMES - _MOST_TRIAL_POINTS:
            break
    return True


def _opens_quietly(game: Game) -> bool:
    """No first turn takes over a quarter, and after one of them no reply takes over half."""
    seeds = sum(game.position.pits)
    return not _can_take_over(game, seeds / 4) and any(
        not _can_take_over(after, seeds / 2)
        for after in _moves_of_turn(game)
        if after.turn is Side.NORTH
    )


def _moves_of_turn(game: Game) -> Iterator[Game]:
    """The game after every move of every way to play the mover's turn."""
    for move in game.legal_moves():
        yield (after := game.play(move))
        if after.turn is game.turn:
            yield from _moves_of_turn(after)


def _can_take_over(game: Game, seeds: float) -> bool:
    assert game.turn is not None
    return any(after.position.stores[game.turn] > seeds for after in _moves_of_turn(game))
