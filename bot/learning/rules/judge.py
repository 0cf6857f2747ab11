"""Whether a position has a clearly best move, and who may be told of it."""

from itertools import islice

from bot.computer.rules import guard
from bot.context import Refusal
from engine import Game, Side, search
from engine.search import Analysis
from storage.transaction import Tx

POSITION_SECONDS = 1.5
# A game is skimmed for the moves that cost most, and then each of those is judged.
SKIM_SECONDS, SUSPECT_SECONDS = 0.8, 0.4
MISTAKES_A_GAME = 3
_MOVES_SKIMMED = 150
# Long enough to load a compiled search that is already built.
_WAIT_SECONDS = 3
# By how many seeds the best move must beat every wrong one, where all values are proven.
_PROVEN_GAP = 2
# Estimates this close are equal, and this far apart are clear. With many seeds, both double.
_EQUAL, _CLEAR, _MANY_SEEDS = 1, 3, 150


class NotReady(Exception):
    """The compiled search is still being built, and a weaker one must not decide what is right."""


def clearly_best(values: list[Analysis], seeds: int) -> str:
    """Return the letters of the equally best moves, or "" if they do not stand out."""
    scale = 2 if seeds >= _MANY_SEEDS else 1
    is_proven = all(value.exact for value in values)
    equal, clear = (0, _PROVEN_GAP) if is_proven else (_EQUAL * scale, _CLEAR * scale)
    top = max(value.margin for value in values)
    right = [value.best for value in values if top - value.margin <= equal]
    wrong = [value.best for value in values if top - value.margin >= clear]
    stands_out = len(right) + len(wrong) == len(values) and len(right) <= len(wrong)
    return "".join(sorted(right)) if stands_out else ""


def best_moves(state: Game, seconds: float) -> str:
    """Search a position for its clearly best moves. It runs in a worker."""
    _check_ready(state)
    return clearly_best(search.rate_moves(state, seconds), sum(state.position.places))


def missed_moves(game: Game, side: Side) -> dict[int, str]:
    """Find the clearly best moves that a side missed, by move number. It runs in a worker."""
    _check_ready(game)
    stages = (stage for stage in islice(game.history(), len(game.moves)) if stage.turn is side)
    choices = list(islice((stage for stage in stages if stage.legal_moves()[1:]), _MOVES_SKIMMED))
    # Last position first: what is proven about the ending helps with the moves before it.
    choices.reverse()
    suspects = []
    for stage, values in zip(choices, search.rate_positions(choices, SKIM_SECONDS), strict=True):
        played = game.moves[len(stage.moves)]
        best = clearly_best(values, sum(stage.position.places))
        if best and played not in best:
            margins = {value.best: value.margin for value in values}
            suspects.append((margins[best[0]] - margins[played], stage))
    suspects.sort(key=lambda suspect: -suspect[0])
    judged = {
        len(stage.moves): best_moves(stage, SUSPECT_SECONDS)
        for _cost, stage in suspects[:MISTAKES_A_GAME]
    }
    return {n: best for n, best in judged.items() if best and game.moves[n] not in best}


async def refusal(tx: Tx, user_id: int, state: Game, played_at: int | None) -> Refusal | None:
    """Return the reason why a player may not learn this position's best move now, if any."""
    closed = await guard.of_player(tx, user_id, played_at)
    if reason := await closed.refusal(state) or await guard.for_anyone(tx, state):
        return reason
    if await guard.helped_by(tx, user_id, state):
        return Refusal(
            "Your game against the computer stands at this very position. Make your move there "
            "first."
        )
    return None


def _check_ready(state: Game) -> None:
    if search.is_building(state, _WAIT_SECONDS):
        raise NotReady
