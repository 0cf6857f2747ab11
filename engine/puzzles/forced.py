"""Puzzles that ask for a forced win within so many moves, as a chess problem does.

In games that end on a majority the last seeds go round in circles, so a final margin can rarely be
proven. This can, by trying every line.
"""

from dataclasses import replace

from engine.game import Game, new_game
from engine.notation import format_position
from engine.puzzles import Line, Puzzle, Question

_FEWEST_NEEDED = 2


def puzzle(game: Game, difficulty: int) -> Puzzle | None:
    """From this game's pits, with the stores set so that South needs all that can be forced.

    The winning capture is shown, so it is not asked for.
    """
    pits, total, moves = game.position.pits, sum(game.position.places), difficulty + 1
    rules, hardest = str(game.rules), None
    for south in range(total // 2 + 1 - _FEWEST_NEEDED, total // 2 - sum(pits), -1):
        start = replace(game.position, stores=(south, total - sum(pits) - south))
        if not _wins(harder := new_game(rules, format_position(start)), moves):
            break
        hardest = harder
    if hardest is None:
        return None
    questions = _questions(hardest, moves)
    # A first move that captures is the first that anyone would try.
    if not questions or hardest.play(questions[0].best).position.stores != hardest.position.stores:
        return None
    return Puzzle(rules, format_position(hardest.position), questions)


def _questions(game: Game, moves: int) -> tuple[Question, ...] | None:
    """Only if one move wins within `moves`, and none wins sooner."""
    if len(game.legal_moves()) < 2 or _wins(game, moves - 1):
        return None
    afters = {pit: game.play(pit) for pit in game.legal_moves()}
    winning = [pit for pit, after in afters.items() if _wins(after, moves - 1)]
    if len(winning) != 1:
        return None
    best = winning[0]
    for reply in afters[best].legal_moves():
        onward = afters[best].play(reply)
        if onward.is_over:
            continue
        if moves == 2:
            last = next(pit for pit in onward.legal_moves() if _wins(onward.play(pit), 0))
            shown, rest = reply + last, tuple[Question, ...]()
        elif found := _questions(onward, moves - 1):
            shown, rest = reply, found
        else:
            continue
        lines = {
            pit: Line(None, shown if pit == best else _defence(after, moves - 1))
            for pit, after in afters.items()
        }
        return (Question(best, lines), *rest)
    return None


def _defence(game: Game, moves: int) -> str:
    """A reply with which North holds out, unless the game is over."""
    return next((pit for pit in game.legal_moves() if not _wins(game.play(pit), moves)), "")


def _wins(game: Game, moves: int) -> bool:
    # Importing it compiles it, which the other puzzles can do without.
    from engine.search.compiled.forcing import south_wins

    return south_wins(game, moves)
