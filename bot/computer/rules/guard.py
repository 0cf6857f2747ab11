"""Keeping the engine out of a player's own rated games, and the day's puzzle and duel.

It is a courtesy and not a proof: anyone can run an engine of their own.
"""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from bot.context import Caller, Context, Refusal
from bot.games.rules import turns
from bot.games.rules.details import state_of
from engine import VARIANTS, Game, new_game
from engine.puzzles import of_the_day
from engine.starts import start_of_the_day
from storage import days, duels, games, puzzles
from storage.games import COMPUTER, StoredGame
from storage.servers import NO_SERVER
from storage.transaction import Tx

_Key = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Closed:
    """A position on which the engine says nothing to one player."""

    by: Literal["game", "puzzle", "duel"]
    # Lines of play that pass through it are closed too.
    closes_lines: bool = True
    # The computer, as their opponent in another game, makes no move from it.
    stops_computer: bool = False

    def refusal(self) -> Refusal:
        if self.by == "duel":
            return Refusal(
                "This is from a duel that is still open. Ask again once you have finished it, or "
                "it has closed in every time zone."
            )
        if self.by == "puzzle":
            return Refusal(
                "This is from today's `/puzzle`, here or in another server. Ask again once you "
                "have solved it, or it has closed in every time zone."
            )
        return Refusal(
            "This is from a rated game that you are playing, so the computer keeps quiet. Ask "
            "again when that game has moved on."
        )


@dataclass(frozen=True, slots=True)
class Guard:
    """The positions that are closed to one player."""

    closed: Mapping[_Key, Closed]

    async def along(self, state: Game) -> list[Closed | None]:
        """Return what closes each position of a game, from its start to where it stands."""
        return await asyncio.to_thread(list, self._along(state))

    async def refusal(self, state: Game) -> Refusal | None:
        closed = (await self.along(state))[-1] if self.closed else None
        return closed.refusal() if closed else None

    def cut(self, state: Game, line: str) -> str:
        """Cut a line of play short where it would give away a closed position's move."""
        for count, letter in enumerate(line):
            if _key(state) in self.closed:
                return line[:count]
            state = state.play(letter)
        return line

    def would_answer(self, state: Game) -> bool:
        """Whether the computer's move here would help the player in a game that counts."""
        closed = self.closed.get(_key(state))
        return bool(closed and closed.stops_computer and state.legal_moves()[1:])

    def _along(self, state: Game) -> Iterator[Closed | None]:
        passed = None
        for stage in state.history():
            here = self.closed.get(_key(stage))
            yield here or passed
            if here and here.closes_lines:
                passed = here


async def of_player(tx: Tx, user_id: int, played_by: int | None = None) -> Guard:
    """Find what is closed to a player.

    `played_by` is when the line in question was over, so it cannot be from a later game.
    """
    closed = await _puzzle_steps(tx, user_id)
    closed |= await _duel_starts(tx, user_id, played_by)
    for game in await games.running_anywhere(tx, user_id):
        if not (_counts(game) or game.duel_day):
            continue
        state = await state_of(game)
        closes_lines = _has_left_the_start(game) and game.started_at <= (played_by or tx.now)
        for stage in _with_next(state):
            # Two games can close one position, and neither may open it for the other.
            other = closed.get(_key(stage))
            closed[_key(stage)] = Closed(
                "duel" if game.duel_day else "game",
                closes_lines or bool(other and other.closes_lines),
                _stops_computer(game, user_id, stage) or bool(other and other.stops_computer),
            )
    return Guard(closed)


async def check(ctx: Context, who: Caller, state: Game, played_by: int | None = None) -> Guard:
    """Refuse a position that is closed to the caller, or else return their guard."""
    async with ctx.db.read() as tx:
        closed = await of_player(tx, who.id, played_by)
    if refusal := await closed.refusal(state):
        raise refusal
    return closed


async def for_anyone(tx: Tx, state: Game) -> Refusal | None:
    """Refuse the very position of anyone's rated game, once that game is past the opening."""
    for game in await games.with_pits(tx, turns.pits_of(state)):
        if _counts(game) and await _stands_at(game, state):
            return Refusal(
                "A rated game stands at this very position, so the computer keeps quiet. Ask "
                "again when that game has moved on."
            )
    return None


def would_count(game: StoredGame) -> bool:
    """Whether a win in this game against the computer would be on a leaderboard."""
    is_usual_start = game.start is None or game.fair
    is_listed = game.guild_id != NO_SERVER and not game.duel_day
    return bool(game.level) and not game.helped and is_usual_start and is_listed


async def helped_by(tx: Tx, user_id: int, state: Game) -> list[StoredGame]:
    """List their games against the computer that would not count if this position were studied."""
    return [
        game
        for game in await games.running_anywhere(tx, user_id)
        if would_count(game) and _has_left_the_start(game) and await _stands_at(game, state)
    ]


async def _puzzle_steps(tx: Tx, user_id: int) -> dict[_Key, Closed]:
    """Close each daily puzzle that they have not solved, in any game and time zone."""
    dates = days.open_anywhere(tx.now)
    results = await puzzles.solved_since(tx, user_id, dates.start)
    solved = {(each.variant or of_the_day(each.day).rules, each.day) for each in results}
    closed: dict[_Key, Closed] = {}
    for day in dates:
        for rules in VARIANTS:
            if (rules, day) not in solved:
                closed |= dict.fromkeys(_puzzle_keys(rules, day), Closed("puzzle"))
    return closed


@lru_cache(maxsize=4 * len(VARIANTS))
def _puzzle_keys(rules: str, day: int) -> tuple[_Key, ...]:
    puzzle = of_the_day(day, rules)
    steps = map(puzzle.game_at, range(puzzle.difficulty))
    return tuple(_key(stage) for step in steps for stage in _with_next(step))


async def _duel_starts(tx: Tx, user_id: int, played_by: int | None) -> dict[_Key, Closed]:
    """Close the start of each duel that they have not finished, in any game and time zone."""
    dates = days.open_anywhere(tx.now)
    finished = await duels.finished_since(tx, user_id, dates.start)
    closed: dict[_Key, Closed] = {}
    for day in dates:
        # A game that had the same fair start before this date began can still be reviewed.
        lock = Closed("duel", closes_lines=day < days.open_anywhere(played_by or tx.now).stop)
        for rules in VARIANTS:
            if (rules, day) not in finished:
                closed |= dict.fromkeys(_duel_keys(rules, day), lock)
    return closed


@lru_cache(maxsize=4 * len(VARIANTS))
def _duel_keys(rules: str, day: int) -> tuple[_Key, ...]:
    return tuple(map(_key, _with_next(new_game(rules, start_of_the_day(rules, day)))))


def _counts(game: StoredGame) -> bool:
    return game.rated or bool(game.tournament_id)


def _has_left_the_start(game: StoredGame) -> bool:
    """Whether the game is past the classic start, through which every line passes."""
    return bool(game.moves or game.start)


def _with_next(state: Game) -> list[Game]:
    """List a position and those one move on, whose values would give its best move away."""
    return [state, *(each for each in map(state.play, state.legal_moves()) if not each.is_over)]


def _stops_computer(game: StoredGame, user_id: int, stage: Game) -> bool:
    """Whether a move from `stage` is the player's to make in `game`, or answers one that is."""
    # The duel's computer must not wait for itself.
    if game.mover_id == COMPUTER:
        return False
    # Or no game against the computer could get past its first move.
    if stage.moves and not _has_left_the_start(game):
        return False
    return game.mover_id == user_id or stage.turn is game.side_of(user_id)


async def _stands_at(game: StoredGame, state: Game) -> bool:
    return game.variant == state.rules.name and (await state_of(game)).position == state.position


def _key(state: Game) -> _Key:
    return state.rules.name, turns.pits_of(state)
