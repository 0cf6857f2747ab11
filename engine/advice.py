"""What a move does that a player can see, for explaining why it is good."""

from dataclasses import dataclass, replace

from engine.game import Game
from engine.steps import Capture, Drop, ExtraMove


@dataclass(frozen=True, slots=True)
class Merits:
    extra_move: bool
    captured: int
    # Seeds sown into the mover's store.
    banked: int
    # The opponent's largest capture, if the move makes it smaller or impossible.
    stopped: int


def merits(game: Game, letter: str) -> Merits:
    after = game.play(letter)
    move = after.last_move
    assert move is not None
    threat = _largest_capture(replace(game, position=replace(game.position, turn=move.side.other)))
    stops = after.turn is move.side.other and _largest_capture(after) < threat
    return Merits(
        extra_move=bool(move.all(ExtraMove)),
        captured=_captured(after),
        banked=move.steps.count(Drop(move.before.store(move.side))),
        stopped=threat if stops else 0,
    )


def _captured(game: Game) -> int:
    return sum(step.seeds for step in game.last_move.all(Capture)) if game.last_move else 0


def _largest_capture(game: Game) -> int:
    return max((_captured(game.play(letter)) for letter in game.legal_moves()), default=0)
