"""Keeping the engine out of a player's own rated games, and the day's puzzle and duel.

It is a courtesy and not a proof: anyone can run an engine of their own.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from bot.computer.rules import duel
from bot.context import Refusal
from bot.games.rules import turns
from bot.games.rules.details import replay
from engine import Game, new_game
from engine.puzzles import of_the_day
from engine.starts import start_of_the_day
from storage import duels, games, puzzles
from storage.games import StoredGame
from storage.servers import NO_SERVER
from storage.transaction import Tx

_Key = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Closed:
    """A position on which the engine says nothing to one player."""

    by: Literal["game", "puzzle", "duel"]
    # Lines of play that pass through it are closed too.
    closes_lines: bool = True
    is_their_move: bool = False

    def refusal(self) -> Refusal:
        if self.by == "duel":
            return Refusal("This is from today's duel. Finish it first, or ask tomorrow.")
        if self.by == "puzzle":
            return Refusal("This is from today's `/puzzle`. Solve it first, or ask tomorrow.")
        return Refusal(
            "This is from a rated game that you are playing, so the computer keeps quiet. Ask "
            "again when that game has moved on."
        )


@dataclass(frozen=True, slots=True)
class Guard:
    closed: Mapping[_Key, Closed]

    def along(self, state: Game) -> Iterator[tuple[Game, Closed | None]]:
        """Each position of a game, with what closes it."""
        passed = None
        for stage in state.history():
            here = self.closed.get(_key(stage))
            yield stage, here or passed
            if here and here.closes_lines:
                passed = here

    def refusal(self, state: Game) -> Refusal | None:
        *_earlier, (_stage, closed) = self.along(state) if self.closed else [(state, None)]
        return closed.refusal() if closed else None

    def cut(self, state: Game, line: str) -> str:
        """A line of play, up to where it would give away a closed position's move."""
        for count, letter in enumerate(line):
            if _key(state) in self.closed:
                return line[:count]
            state = state.play(letter)
        return line

    def would_answer(self, state: Game) -> bool:
        """Whether a move here is one that the player has yet to make in a rated game."""
        closed = self.closed.get(_key(state))
        return bool(closed and closed.is_their_move and state.legal_moves()[1:])


async def of_player(tx: Tx, user_id: int, played_by: int | None = None) -> Guard:
    """`played_by` is when the line in question was over. It cannot be from a later game."""
    closed: dict[_Key, Closed] = {}
    for day in puzzles.open_days(tx.now):
        if not any(each.solved_at for each in await puzzles.of_player(tx, user_id, day)):
            puzzle = of_the_day(day)
            steps = list(map(puzzle.game_at, range(puzzle.difficulty)))
            # Each of its moves' values would give the answer away too.
            steps += [step.play(pit) for step in steps for pit in step.legal_moves()]
            closed |= dict.fromkeys(map(_key, steps), Closed("puzzle"))
        if not await duels.is_over_for(tx, user_id, day):
            start = new_game(duel.RULES, start_of_the_day(duel.RULES, day))
            closed[_key(start)] = Closed("duel")
    for game in await games.running_anywhere(tx, user_id):
        if not (_counts(game) or game.duel_day):
            continue
        # Every line passes through the classic start.
        closes_lines = bool(game.moves or game.start) and game.started_at <= (played_by or tx.now)
        key, is_their_move = _key(replay(game)), game.mover_id == user_id
        if is_their_move or key not in closed:
            closed[key] = Closed("duel" if game.duel_day else "game", closes_lines, is_their_move)
    return Guard(closed)


async def for_the_study_board(tx: Tx, state: Game) -> Refusal | None:
    """Anyone's rated game closes its very position there, once it is past the opening."""
    found = await games.with_pits(tx, turns.pits_of(state))
    if not any(_counts(game) and _stands_at(game, state) for game in found):
        return None
    return Refusal(
        "A rated game stands at this very position, so the computer keeps quiet. Ask again when "
        "that game has moved on."
    )


def would_count(game: StoredGame) -> bool:
    """Whether a win in this game against the computer would be on a leaderboard."""
    is_usual_start = game.start is None or game.fair
    is_listed = game.guild_id != NO_SERVER and not game.duel_day
    return bool(game.level) and not game.helped and is_usual_start and is_listed


async def helped_by(tx: Tx, user_id: int, state: Game) -> list[StoredGame]:
    """Their games against the computer that would no longer count, were this position studied."""
    return [
        game
        for game in await games.running_anywhere(tx, user_id)
        if would_count(game) and (game.moves or game.start) and _stands_at(game, state)
    ]


def _counts(game: StoredGame) -> bool:
    return game.rated or bool(game.tournament_id)


def _stands_at(game: StoredGame, state: Game) -> bool:
    return game.variant == state.rules.name and replay(game).position == state.position


def _key(state: Game) -> _Key:
    return state.rules.name, turns.pits_of(state)
