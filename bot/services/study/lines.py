"""Where a study board stands."""

import asyncio
from dataclasses import dataclass, replace

from bot.services.context import Context, Visitor
from bot.services.errors import Reason, Refusal
from engine import Game, MancalaError, Side, new_game
from engine.notation import format_position
from engine.records import UNFINISHED, Record
from storage import studies
from storage.studies import Study

LINES_KEPT = 100
# What a button has room for, beside its other values.
LONGEST_BRANCH = 40


@dataclass(frozen=True, slots=True)
class Spot:
    """A stored line, followed for `number` moves and then left by the moves of `branch`."""

    study_id: int
    number: int
    branch: str = ""
    bottom: Side = Side.SOUTH


@dataclass(frozen=True, slots=True)
class Board:
    spot: Spot
    game: Game
    # The whole stored line.
    line: str

    def after(self, pit: str) -> Spot:
        spot = self.spot
        if not spot.branch and self.line[spot.number :].startswith(pit):
            return replace(spot, number=spot.number + 1)
        return replace(spot, branch=spot.branch + pit)

    @property
    def back(self) -> Spot:
        spot = self.spot
        if spot.branch:
            return replace(spot, branch=spot.branch[:-1])
        return self.at(spot.number - 1)

    def at(self, number: int) -> Spot:
        return replace(self.spot, number=min(max(number, 0), len(self.line)), branch="")


async def keep(
    ctx: Context, who: Visitor, game: Game, number: int, bottom: Side = Side.SOUTH
) -> Spot:
    """Store a game's line, and point at its position after `number` moves."""
    row = Study(0, who.id, str(game.rules), format_position(game.start), game.moves, ctx.now())
    async with ctx.db.write() as tx:
        study_id = await studies.keep(tx, row, LINES_KEPT)
    return Spot(study_id, min(number, len(game.moves)), "", bottom)


async def keep_record(ctx: Context, who: Visitor, record: Record) -> Spot:
    """A finished game opens at its start, and any other where it has got to."""
    game = record.game
    return await keep(ctx, who, game, len(game.moves) if record.result == UNFINISHED else 0)


async def load(ctx: Context, who: Visitor, spot: Spot) -> Board:
    async with ctx.db.read_once() as tx:
        row = await studies.get(tx, spot.study_id, who.id)
    if row is None:
        raise Refusal(Reason.STUDY_GONE, limit=LINES_KEPT)
    try:
        moves = row.moves[: spot.number] + spot.branch
        game = await asyncio.to_thread(new_game(row.rules, row.start).play_all, moves)
    except MancalaError:
        raise Refusal(Reason.UNKNOWN_BUTTON) from None
    if len(spot.branch) < LONGEST_BRANCH:
        return Board(spot, game, row.moves)
    return Board(await keep(ctx, who, game, len(game.moves), spot.bottom), game, game.moves)
