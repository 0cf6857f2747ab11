"""Add what the book lacks: `python -m engine.search.make_book`.

Each entry is written once it is proven, so a run that was stopped can be run again.
"""

import math
from collections.abc import Iterator

from engine.game import Game, new_game
from engine.position import Side
from engine.search import Analysis, book
from engine.search.choice import Choice
from engine.search.deepening import Deepening
from engine.search.loading import Loader
from engine.starts import fair_starts
from engine.variants import every_rules, parse_rules

# The games whose fair starts are proven draws.
DRAWN = ("kalah", "walak-pussa")
# Kalah's opening ends where a proof takes half of what level 6 gives to a turn's first proof.
_EASY_SECONDS = 0.45
# It also ends where North has erred so badly that South has seeds to spare for a slip.
_SAFE_MARGIN = 16

_loader = Loader(None, 90, wait=True)


def drawn_starts() -> Iterator[Game]:
    for rules in every_rules():
        if parse_rules(rules).name in DRAWN:
            yield from (new_game(rules, position) for position in fair_starts(rules))


def _search(game: Game, deadline: float, at_most: float = math.inf) -> Analysis:
    choice = Choice(game, [game.legal_moves()])
    for option in choice.options:
        option.high = int(min(option.high, at_most))
    with _loader.searcher(game.rules, deadline) as searcher:
        return Deepening(searcher, choice).run(deadline)[0]


def _enter(game: Game, at_most: float = math.inf) -> Analysis:
    if known := book.look_up(game):
        return known
    found = _search(game, math.inf, at_most)
    assert found.exact
    line = f"{game.rules} {game.notation()} {found.best} {found.margin}"
    with book.PATH.open("a", encoding="ascii") as file:
        print(line, file=file)
    print(line, flush=True)
    book.entries.cache_clear()
    return found


def _enter_first_turn(game: Game) -> None:
    """Every position within South's first turn, and at its end."""
    _enter(game)
    if game.turn is Side.SOUTH:
        for move in game.legal_moves():
            _enter_first_turn(game.play(move))


def _enter_best_play(game: Game) -> None:
    """South's hard positions, when South plays by the book and North plays anything."""
    if game.turn is Side.NORTH:
        for move in game.legal_moves():
            _enter_best_play(game.play(move))
    elif game.turn is Side.SOUTH and (book.look_up(game) or not _is_easy(game)):
        found = _enter(game)
        if found.margin < _SAFE_MARGIN:
            _enter_best_play(game.play(found.best))


def _is_easy(game: Game) -> bool:
    _loader.deadline(game.rules, 0)  # Loads the compiled search, before it is imported here.
    from engine.search.compiled.searchers import forget

    # A player has not searched the positions before this one, so neither may the test.
    forget()
    return _search(game, _loader.deadline(game.rules, _EASY_SECONDS)).exact


def main() -> None:
    _enter_first_turn(new_game("kalah"))
    for game in drawn_starts():
        # That nothing beats a draw was proven when the start was found.
        _enter(game, at_most=0)
    _enter_best_play(new_game("kalah"))


if __name__ == "__main__":
    main()
