"""Write the opening book: `python -m engine.search.make_book`."""

from collections.abc import Iterator

from engine.game import Game, new_game
from engine.position import Side
from engine.search import Analysis, analyse, book

# The book ends where a proof takes a third of what level 6 gives to the first move of a turn.
_EASY_SECONDS = 0.45
# It also ends where North has erred so badly that South has seeds to spare for a slip.
_SAFE_MARGIN = 16


def _entries(game: Game, visited: set[str]) -> Iterator[tuple[str, Analysis]]:
    """South's hard positions, when South plays by the book and North plays anything."""
    if game.is_over or game.notation() in visited:
        return
    visited.add(game.notation())
    if game.turn is Side.NORTH:
        for move in game.legal_moves():
            yield from _entries(game.play(move), visited)
    elif not _is_easy(game):
        found = analyse(game, None)
        yield game.notation(), found
        if found.margin < _SAFE_MARGIN:
            yield from _entries(game.play(found.best), visited)


def _is_easy(game: Game) -> bool:
    from engine.search.compiled.searchers import forget

    # A player has not searched the positions before this one, so neither may the test.
    forget()
    return analyse(game, _EASY_SECONDS).exact


def main() -> None:
    start = new_game(book.RULES)
    analyse(start, _EASY_SECONDS)  # Loads the compiled search, which `_is_easy` imports.
    lines = ["# Position, best move, margin. Written by `python -m engine.search.make_book`."]
    for position, found in _entries(start, set()):
        lines.append(f"{position} {found.best} {found.margin}")
        print(lines[-1], flush=True)
    book.PATH.write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
