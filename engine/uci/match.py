"""A match between another program and a level of ours."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from engine.game import Game, new_game
from engine.position import Side
from engine.records import RESULTS, Record
from engine.starts import fair_starts
from engine.uci.players import Computer, Program
from engine.uci.process import EngineError


@dataclass(frozen=True, slots=True)
class Played:
    """`sign` is 1, 0 or -1 as the program won, drew or lost. `fault` is why it forfeited."""

    record: Record
    sign: int
    fault: str | None


def openings(rules: str, count: int, *, classic: bool = False) -> list[Game]:
    """Different positions, the same on every call: fair starts, or two moves into the usual one.

    With `classic`, always the latter. If they are too few, they are taken further.
    """
    games = [new_game(rules, start) for start in fair_starts(rules) if not classic]
    games = games or _one_move_on(_one_move_on([new_game(rules)]))
    while len(games) < count:
        games = _one_move_on(games)
    return random.Random(0).sample(games, count)


def play_match(
    program: Program, computer: Computer, games: int, *, classic: bool = False
) -> Iterator[Played]:
    """Each opening is played twice, with the program as South and then as North."""
    starts = openings(str(program.rules), (games + 1) // 2, classic=classic)
    for number in range(games):
        side = Side(number % 2)
        game, fault = _play(starts[number // 2], program, computer, side)
        winner = game.outcome.winner if game.outcome else side.other
        tags = {
            "South": (computer if side else program).name,
            "North": (program if side else computer).name,
            "Date": date.today().isoformat(),
            "Round": str(number + 1),
            "Result": RESULTS[winner],
        }
        if fault:
            tags["Termination"] = f"{side.name.title()} {fault}"
        sign = 0 if winner is None else 1 if winner is side else -1
        yield Played(Record(game, tags), sign, fault)


def _play(game: Game, program: Program, computer: Computer, side: Side) -> tuple[Game, str | None]:
    computer.new_game()
    try:
        program.new_game()
        while not game.is_over:
            game = game.play((program if game.turn is side else computer).move(game))
    except EngineError as error:
        # There is no telling what state it is in, so the next game has a new process.
        program.close()
        return game, str(error)
    return game, None


def _one_move_on(games: list[Game]) -> list[Game]:
    after = (game.play(move) for game in games for move in game.legal_moves())
    return list({game.position: game for game in after if not game.is_over}.values())
