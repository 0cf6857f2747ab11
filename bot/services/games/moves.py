"""Moving, resigning, and leaving a game be."""

from bot.services.context import Context, Visitor
from bot.services.errors import Reason, Refusal
from bot.services.games import finding, turns
from bot.services.games.replay import replay
from engine import Game, IllegalMoveError, MalformedMoveError
from storage import agenda, games
from storage.agenda import Due, Task
from storage.games import StoredGame


def try_move(game: Game, pit: str) -> Game:
    """The game after a move, with the engine's errors as refusals."""
    try:
        return game.play(pit)
    except MalformedMoveError:
        raise Refusal(Reason.NOT_A_PIT, legal=game.legal_moves()) from None
    except IllegalMoveError as error:
        raise Refusal(
            Reason.BANNED_PIT, pit=error.letter, ban=error.ban, legal=game.legal_moves()
        ) from None


def check(row: StoredGame, who: Visitor, pit: str) -> Game:
    """The game as it would be after this player's move. Nothing is stored."""
    if finding.check_playing(row, who).mover_id != who.id:
        raise Refusal(Reason.NOT_YOUR_TURN)
    return try_move(replay(row), pit)


async def play(ctx: Context, who: Visitor, game_id: int, revision: int, pit: str) -> StoredGame:
    async with ctx.db.write() as tx:
        row = await finding.playing(tx, who, game_id, revision)
        return await turns.advance(tx, row, check(row, who, pit), who.id, ctx.now())


async def resign(ctx: Context, who: Visitor, game_id: int) -> StoredGame:
    async with ctx.db.write() as tx:
        row = await finding.playing(tx, who, game_id)
        return await turns.resign(tx, row, who.id, ctx.now())


async def set_aside_if_idle(ctx: Context, game_id: int) -> None:
    async with ctx.db.write() as tx:
        row = await games.get(tx, game_id)
        if row is None or row.result:
            return
        at = max(map(row.acted_at, row.players)) + turns.LONGEST_IDLENESS
        if at > ctx.now():
            await agenda.put(tx, Due(Task.SET_ASIDE, row.subject, at))
        else:
            await turns.finish(tx, row, "aborted", turns.Ending.IDLE, ctx.now())
