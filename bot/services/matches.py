"""Finding games, and loading one with all that is needed to show it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from bot.services.context import Context, Visitor
from bot.services.errors import Refusal, Why
from bot.services.replay import replay
from engine import Game, Move
from storage import games, people, ratings
from storage.models import COMPUTER, DIRECT_MESSAGES, BoardStyle, GameRow, RatingChange
from storage.transaction import Tx

_PLAINNESS = get_args(BoardStyle).index


@dataclass(frozen=True, slots=True)
class Match:
    """A stored game as its players see it."""

    row: GameRow
    game: Game
    names: Mapping[int, str]
    style: BoardStyle
    changes: list[RatingChange]
    # The moves that the board shows: the last one, or a player's and the computer's reply.
    latest: list[Move]


@dataclass(frozen=True, slots=True)
class GameList:
    rows: list[GameRow]
    names: Mapping[int, str]


async def load(ctx: Context, game_id: int) -> Match | None:
    async with ctx.db.read() as tx:
        row = await games.get(tx, game_id)
        return await _match(tx, row, row.players) if row else None


async def watch(ctx: Context, who: Visitor, game_id: int) -> Match:
    """A game for one visitor's eyes, in the style that they chose."""
    async with ctx.db.read() as tx:
        return await _match(tx, await visible(tx, who, game_id), (who.id,))


async def running(ctx: Context, who: Visitor) -> GameList:
    """The visitor's games in this server, those that wait for them first."""
    async with ctx.db.read() as tx:
        rows = await games.running(tx, who.guild_id, who.id)
        rows.sort(key=lambda row: row.mover_id != who.id)
        return await game_list(tx, who.guild_id, rows)


async def recent(ctx: Context, who: Visitor, limit: int) -> GameList:
    """The visitor's running games, then their latest finished ones."""
    async with ctx.db.read() as tx:
        rows = await games.running(tx, who.guild_id, who.id)
        rows += await games.finished(tx, who.guild_id, who.id, limit)
        return await game_list(tx, who.guild_id, rows[:limit])


async def choose(
    ctx: Context,
    who: Visitor,
    game_id: int | None,
    *,
    by_turn: bool = True,
    or_last: bool = False,
    against_computer: bool = False,
) -> GameRow:
    """The game that was named, or else the obvious one: in this channel, on their turn."""
    async with ctx.db.read() as tx:
        if game_id is not None:
            return await visible(tx, who, game_id)
        rows = await games.running(tx, who.guild_id, who.id)
        if not rows and or_last:
            rows = await games.finished(tx, who.guild_id, who.id, 1)
        if not rows:
            raise Refusal(Why.NO_GAME)
        if against_computer:
            rows = [row for row in rows if row.level] or rows[:1]
        rows = [row for row in rows if row.channel_id == who.channel_id] or rows
        if by_turn:
            rows = [row for row in rows if row.mover_id == who.id] or rows
        if len(rows) > 1:
            raise Refusal(Why.WHICH_GAME, games=await game_list(tx, who.guild_id, rows), you=who.id)
        return rows[0]


async def visible(tx: Tx, who: Visitor, game_id: int) -> GameRow:
    """Nothing of one server, or of someone's direct messages, shows anywhere else."""
    row = await games.get(tx, game_id)
    if (
        row is None
        or row.guild_id != who.guild_id
        or (row.guild_id == DIRECT_MESSAGES and who.id not in row.players)
    ):
        raise Refusal(Why.NO_SUCH_GAME, game=game_id)
    return row


def check_playing(row: GameRow, who: Visitor, revision: int | None = None) -> GameRow:
    """The game is the visitor's, is running, and is still as they saw it."""
    if who.id not in row.players:
        raise Refusal(Why.SPECTATOR)
    if row.result:
        raise Refusal(Why.GAME_OVER)
    if revision not in (None, row.revision):
        raise Refusal(Why.STALE)
    return row


async def playing(tx: Tx, who: Visitor, game_id: int, revision: int | None = None) -> GameRow:
    """The game that a player is about to change. Their name is kept current on the way."""
    row = check_playing(await visible(tx, who, game_id), who, revision)
    await people.remember(tx, who.guild_id, who.id, who.name)
    return row


async def game_list(tx: Tx, guild_id: int, rows: list[GameRow]) -> GameList:
    players = (player for row in rows for player in row.players)
    return GameList(rows, await people.names(tx, guild_id, players))


async def _match(tx: Tx, row: GameRow, viewers: tuple[int, ...]) -> Match:
    game = replay(row.rules, row.moves)
    return Match(
        row,
        game,
        await people.names(tx, row.guild_id, row.players),
        max(await people.board_styles(tx, viewers), key=_PLAINNESS, default="animated"),
        await ratings.changes(tx, row.id) if row.result and row.rated else [],
        _latest(row, game),
    )


def _latest(row: GameRow, game: Game) -> list[Move]:
    before_reply = game.moves.rstrip(row.letters_of(COMPUTER))
    return game.last_moves(1 + len(game.moves) - len(before_reply))
