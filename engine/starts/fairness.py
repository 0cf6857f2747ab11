"""What makes a start fair in each game. The cheap checks come first, since most starts fail."""

from collections.abc import Callable, Iterable, Iterator

from engine.game import Game
from engine.position import Side
from engine.search.probes import MAX_DEPTH, Probe

# With multiple laps, a close game is a lead of at most one seed in so many.
_CLOSE = 24


def _kalah(game: Game, probe: Probe) -> bool:
    # This loses some draws, but three in four of what it lets through are worth their proof.
    sieve = ((8, 3), (12, 2), (16, 1), (20, 1), (24, 0))
    return _seems_even(probe, sieve) and _is_draw(probe, [MAX_DEPTH])


def _walak_pussa(game: Game, probe: Probe) -> bool:
    # Positions can recur, so a proof is approached by steps, and a long one is given up.
    return _seems_even(probe, ((12, 6), (24, 2))) and _is_draw(probe, range(30, 91, 10))


def _multiple_laps(game: Game, probe: Probe) -> bool:
    """These games are too long to solve, so only the first two turns are proven."""
    seeds = sum(game.position.pits)
    close = seeds // _CLOSE
    sieve = ((8, 4 * close), (12, 3 * close), (16, 2 * close), (20, close), (24, close))
    return (
        not _can_take_over(game, seeds / 4)
        and any(
            not _can_take_over(after, seeds / 2)
            for after in _moves_of_turn(game)
            if after.turn is Side.NORTH
        )
        and _seems_even(probe, sieve)
    )


FAIRNESS: dict[str, Callable[[Game, Probe], bool]] = {
    "kalah": _kalah,
    "walak-pussa": _walak_pussa,
    "avalanche": _multiple_laps,
    "congkak": _multiple_laps,
}


def _seems_even(probe: Probe, sieve: Iterable[tuple[int, int]]) -> bool:
    """`sieve` pairs each depth with the largest lead that either side may have there."""
    return all(
        probe(depth, lead + 1)[0] <= lead and probe(depth, -lead)[0] >= -lead
        for depth, lead in sieve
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


def _moves_of_turn(game: Game) -> Iterator[Game]:
    """The game after every move of every way to play the mover's turn."""
    for move in game.legal_moves():
        yield (after := game.play(move))
        if after.turn is game.turn:
            yield from _moves_of_turn(after)


def _can_take_over(game: Game, seeds: float) -> bool:
    assert game.turn is not None
    return any(after.position.stores[game.turn] > seeds for after in _moves_of_turn(game))
