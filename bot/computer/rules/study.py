"""Where a study board stands."""

import asyncio
from dataclasses import dataclass, replace

from bot.context import Caller, Context, Refusal, check_not_lost, unknown_button
from engine import Game, MancalaError, Side, new_game
from engine.notation import format_position
from engine.records import MAX_MOVES, UNFINISHED, Record
from storage import studies
from storage.books import EVERYONE
from storage.studies import Study

LINES_KEPT = 100
# What a button has room for, beside its other values.
LONGEST_BRANCH = 40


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
class StudyBoard:
    cursor: Cursor
    game: Game
    # The whole stored line.
    line: str

    def after(self, pit: str) -> Cursor:
        cursor = self.cursor
        if not cursor.branch and self.line[cursor.number :].startswith(pit):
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
    ctx: Context, who: Caller, game: Game, number: int, bottom: Side = Side.SOUTH
) -> Cursor:
    """Store a game's line, and point at its position after `number` moves."""
    line = Study(0, who.id, str(game.rules), format_position(game.start), game.moves, ctx.now())
    async with ctx.db.write() as tx:
        study_id = await studies.keep(tx, line, LINES_KEPT)
    return Cursor(study_id, min(number, len(game.moves)), "", bottom)


async def keep_record(ctx: Context, who: Caller, record: Record) -> Cursor:
    """Store a record's line, and point at its start if it is finished, or else at its end."""
    game = record.game
    return await keep(ctx, who, game, len(game.moves) if record.result == UNFINISHED else 0)


async def load(ctx: Context, who: Caller, cursor: Cursor) -> StudyBoard:
    async with ctx.db.read() as tx:
        line = await studies.get(tx, cursor.study_id, who.id)
        if line is None:
            await check_not_lost(tx, "studies", cursor.study_id)
    if line is None:
        raise Refusal(
            "That study board is gone: I keep your latest {limit}. Open another with `/analyse`.",
            limit=LINES_KEPT,
        )
    moves = line.moves[: cursor.number] + cursor.branch
    # A game that was played here may be longer, and still opens whole.
    if len(moves) > max(MAX_MOVES, len(line.moves)):
        raise Refusal(
            "A study line may have at most {limit} moves. To go on, give its position to "
            "`/analyse`.",
            limit=MAX_MOVES,
        )
    try:
        game = await asyncio.to_thread(new_game(line.rules, line.start).play_all, moves)
    except MancalaError:
        raise unknown_button() from None
    if len(cursor.branch) < LONGEST_BRANCH:
        return StudyBoard(cursor, game, line.moves)
    kept = await keep(ctx, who, game, len(game.moves), cursor.bottom)
    return StudyBoard(replace(kept, player=cursor.player), game, game.moves)
