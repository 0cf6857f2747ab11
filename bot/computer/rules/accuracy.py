"""How one side's moves in a game compare with the engine's. It runs in a worker."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.games.rules.turns import OPENING_MOVES
from engine import Game, Side, new_game, search

POSITIONS_A_GAME = 16
SECONDS_A_POSITION = 0.025
# A choice is real if the worst move costs this many seeds, and at most half the moves are best.
LEAST_AT_STAKE = 2


@dataclass(frozen=True, slots=True)
class Accuracy:
    real_choices: int = 0
    # In how many of them a best move was played, and what the others cost in all.
    agreed: int = 0
    seeds_lost: int = 0
    # The engine was weaker than usual, as it is just after a start.
    is_rough: bool = False

    @property
    def agreement(self) -> float:
        return self.agreed / self.real_choices

    @property
    def lost_a_move(self) -> float:
        return self.seeds_lost / self.real_choices


def total(parts: Iterable[Accuracy]) -> Accuracy:
    every = list(parts)
    return Accuracy(
        sum(each.real_choices for each in every),
        sum(each.agreed for each in every),
        sum(each.seeds_lost for each in every),
        any(each.is_rough for each in every),
    )


def measure(rules: str, start: str | None, moves: str, side: Side, seconds: float) -> Accuracy:
    """Compare a side's moves with the engine's, for `seconds` each. A long game is sampled."""
    game = new_game(rules, start).play_all(moves)
    numbers = [n for n, at in enumerate(game.history()) if n < len(moves) and _is_open(at, side)]
    count = min(len(numbers), POSITIONS_A_GAME)
    chosen = {numbers[index * len(numbers) // count] for index in range(count)}
    # Last position first: what is proven about the ending helps with the moves before it.
    sample = [stage for n, stage in enumerate(game.history()) if n in chosen][::-1]
    before, losses = search.fallbacks(), []
    for stage, values in zip(sample, search.rate_positions(sample, seconds * count), strict=True):
        costs = {value.best: values[0].margin - value.margin for value in values}
        best = sum(cost == 0 for cost in costs.values())
        if max(costs.values()) >= LEAST_AT_STAKE and 2 * best <= len(costs):
            losses.append(costs[moves[len(stage.moves)]])
    return Accuracy(len(losses), losses.count(0), sum(losses), search.fallbacks() > before)


def _is_open(stage: Game, side: Side) -> bool:
    """Whether it is the side's move, past the opening, with a choice and the game undecided."""
    is_won = 2 * max(stage.position.stores) > sum(stage.position.places)
    is_theirs = stage.turn is side and len(stage.moves) > OPENING_MOVES
    return is_theirs and not is_won and len(stage.legal_moves()) > 1
