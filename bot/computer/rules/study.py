"""Where a study board stands."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.context import Caller, Context, Refusal, check_not_lost, unknown_button
from engine import Game, MancalaError, Side, new_game
from engine.notation import format_position
from engine.records import MAX_MOVES, UNFINISHED, Record
from storage import games, people, studies
from storage.books import EVERYONE
from storage.studies import Study
from storage.transaction import Tx

LINES_KEPT = 100
# What a button has room for, beside its other values.
LONGEST_BRANCH = 40
_LONGEST_NAME = 100


@dataclass(frozen=True, slots=True)
class Cursor:
    """A stored line, followed for `number` moves and then left by the moves of `branch`."""

    study_id: int
    number: int
    branch: str = ""
    bottom: Side = Side.SOUTH
    # Whose games are counted beside the board.
    player: int = EVERYONE

    @property
    def values(self) -> tuple[int, int, str, int]:
        """The values that every button of a study board carries."""
        return self.study_id, self.number, self.branch, self.bottom.value


@dataclass(frozen=True, slots=True)
class Players:
    """Who played a line: two ids with their stored names, or two names as a file gave them."""

    ids: tuple[int, ...] = ()
    names: Mapping[int, str] = field(default_factory=dict)
    from_file: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class StudyBoard:
    cursor: Cursor
    game: Game
    # The whole stored line.
    line: str
    players: Players | None = None

    @property
    def next_move(self) -> str:
        """The stored line's move from this position, or "" in a side line and at the end."""
        number = self.cursor.number
        return "" if self.cursor.branch else self.line[number : number + 1]

    def after(self, pit: str) -> Cursor:
        cursor = self.cursor
        if pit == self.next_move:
            return replace(cursor, number=cursor.number + 1)
        return replace(cursor, branch=cursor.branch + pit)

    @property
    def back(self) -> Cursor:
        cursor = self.cursor
        if cursor.branch:
            return replace(cursor, branch=cursor.branch[:-1])
        return self.at(cursor.number - 1)

    def at(self, number: int) -> Cursor:
        return replace(self.cursor, number=min(max(number, 0), len(self.line)), branch="")


async def keep(
    ctx: Context,
    who: Caller,
    game: Game,
    number: int,
    bottom: Side = Side.SOUTH,
    *,
    game_id: int = 0,
    names: tuple[str, str] = ("", ""),
) -> Cursor:
    """Store a game's line, and point at its position after `number` moves."""
    start = format_position(game.start)
    line = Study(0, who.id, str(game.rules), start, game.moves, ctx.now(), game_id, *names)
    async with ctx.db.write() as tx:
        study_id = await studies.keep(tx, line, LINES_KEPT)
    return Cursor(study_id, min(number, len(game.moves)), "", bottom)


async def keep_record(ctx: Context, who: Caller, record: Record) -> Cursor:
    """Store a record's line, and point at its start if it is finished, or else at its end."""
    game = record.game
    number = len(game.moves) if record.result == UNFINISHED else 0
    south, north = (record.tags.get(side, "")[:_LONGEST_NAME] for side in ("South", "North"))
    return await keep(ctx, who, game, number, names=(south, north))


async def whole(ctx: Context, who: Caller, study_id: int) -> Game:
    """Play a stored line to its end."""
    async with ctx.db.read() as tx:
        line = await _stored(tx, who, study_id)
    return await asyncio.to_thread(new_game(line.rules, line.start).play_all, line.moves)


async def load(ctx: Context, who: Caller, cursor: Cursor) -> StudyBoard:
    async with ctx.db.read() as tx:
        line = await _stored(tx, who, cursor.study_id)
        players = await _players(tx, line)
    moves = line.moves[: cursor.number] + cursor.branch
    # A game that was played here may be longer, and still opens whole.
    if len(moves) > max(MAX_MOVES, len(line.moves)):
        raise Refusal.counted(
            "A study line may have at most {n} move. To go on, give its position to `/analyse`.",
            "A study line may have at most {n} moves. To go on, give its position to `/analyse`.",
            MAX_MOVES,
        )
    try:
        game = await asyncio.to_thread(new_game(line.rules, line.start).play_all, moves)
    except MancalaError:
        raise unknown_button() from None
    if len(cursor.branch) < LONGEST_BRANCH:
        return StudyBoard(cursor, game, line.moves, players)
    kept = await keep(ctx, who, game, len(game.moves), cursor.bottom)
    return StudyBoard(replace(kept, player=cursor.player), game, game.moves)


async def _stored(tx: Tx, who: Caller, study_id: int) -> Study:
    if line := await studies.get(tx, study_id, who.id):
        return line
    await check_not_lost(tx, "studies", study_id)
    raise Refusal.counted(
        "That study board is gone: I keep your latest {n}. Open another with `/analyse`.",
        "That study board is gone: I keep your latest {n}. Open another with `/analyse`.",
        LINES_KEPT,
    )


async def _players(tx: Tx, line: Study) -> Players | None:
    if line.game_id and (game := await games.get(tx, line.game_id)):
        return Players(game.players, await people.names(tx, game.guild_id, game.players))
    return Players(from_file=(line.south, line.north)) if line.south or line.north else None
