"""Finding the games that a visitor means, and may see."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.services.context import Context, Visitor, remember
from bot.services.errors import Reason, Refusal
from bot.services.games import details
from bot.services.games.details import GameDetails
from storage import clocks, games, people, postings
from storage.clocks import Clock
from storage.games import StoredGame
from storage.postings import Posting, Subject
from storage.servers import NO_SERVER
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class GameList:
    rows: list[StoredGame]
    names: Mapping[int, str]
    postings: Mapping[int, Posting]
    clocks: Mapping[int, Clock]


async def watch(ctx: Context, who: Visitor, game_id: int) -> GameDetails:
    async with ctx.db.read() as tx:
        return await details.seen_by(tx, await visible(tx, who, game_id), who.id)


async def call_up(ctx: Context, who: Visitor, game_id: int) -> None:
    """Make it the game that a bare `/move` is expected to land in."""
    async with ctx.db.write() as tx:
        await remember(tx, who, game_id)


async def posting_of(ctx: Context, row: StoredGame) -> Posting:
    async with ctx.db.read_once() as tx:
        return await postings.of(tx, row.subject)


async def running(ctx: Context, who: Visitor) -> GameList:
    """The visitor's games in this server, those that wait for them first."""
    async with ctx.db.read() as tx:
        rows = await games.running(tx, who.guild_id, who.id, who.only_channel)
        rows.sort(key=lambda row: row.mover_id != who.id)
        return await game_list(tx, who.guild_id, rows)


async def recent(ctx: Context, who: Visitor, limit: int) -> GameList:
    """The visitor's running games, then their latest finished ones."""
    async with ctx.db.read() as tx:
        rows = await games.running(tx, who.guild_id, who.id, who.only_channel)
        rows += await games.finished(tx, who.guild_id, who.id, who.only_channel, limit)
        return await game_list(tx, who.guild_id, rows[:limit])


async def choose(
    ctx: Context,
    who: Visitor,
    game_id: int | None,
    *,
    by_turn: bool = True,
    or_last: bool = False,
    against_computer: bool = False,
    to_move: bool = False,
) -> StoredGame:
    """The game that was named, or else the obvious one: in this channel, on their turn."""
    async with ctx.db.read() as tx:
        if game_id is not None:
            return await visible(tx, who, game_id)
        rows = await games.running(tx, who.guild_id, who.id, who.only_channel)
        if not rows and or_last:
            rows = await games.finished(tx, who.guild_id, who.id, who.only_channel, 1)
        if not rows:
            raise Refusal(Reason.NO_GAME)
        if against_computer:
            rows = [row for row in rows if row.level] or rows[:1]
        if len(rows) > 1:
            homes = await postings.by_id(tx, "game", [row.id for row in rows])
            rows = [row for row in rows if homes[row.id].channel_id == who.home.channel_id] or rows
        if by_turn:
            rows = [row for row in rows if row.mover_id == who.id] or rows
        if len(rows) > 1 or (to_move and await _may_mean_another(tx, who, rows[0])):
            raise Refusal(
                Reason.WHICH_GAME, games=await game_list(tx, who.guild_id, rows), you=who.id
            )
        return rows[0]


async def visible(tx: Tx, who: Visitor, game_id: int) -> StoredGame:
    """Nothing of one server or conversation shows in another. In their DM, one's own games do."""
    row = await games.get(tx, game_id)
    if row and who.in_own_dm and who.id in row.players:
        return row
    if row and not who.in_own_dm and await is_here(tx, who, row.guild_id, row.subject):
        # A manager may have to void a private game, which counts on the computer's leaderboard.
        is_open = not row.level or who.id in row.players or who.is_manager
        if is_open or not (await postings.of(tx, row.subject)).home.is_private:
            return row
    raise Refusal(Reason.NO_SUCH_GAME, game=game_id)


async def is_here(tx: Tx, who: Visitor, guild_id: int, subject: Subject) -> bool:
    if guild_id != NO_SERVER:
        return guild_id == who.guild_id
    return (await postings.of(tx, subject)).channel_id == who.home.channel_id


def check_playing(row: StoredGame, who: Visitor, revision: int | None = None) -> StoredGame:
    """The game is the visitor's, is running, and is still as they saw it."""
    if who.id not in row.players:
        raise Refusal(Reason.SPECTATOR)
    if row.result:
        raise Refusal(Reason.GAME_OVER)
    if revision not in (None, row.revision):
        raise Refusal(Reason.STALE)
    return row


async def playing(tx: Tx, who: Visitor, game_id: int, revision: int | None = None) -> StoredGame:
    """The game that a player is about to change."""
    row = check_playing(await visible(tx, who, game_id), who, revision)
    await remember(tx, who, row.id)
    return row


async def game_list(tx: Tx, guild_id: int, rows: list[StoredGame]) -> GameList:
    players = (player for row in rows for player in row.players)
    ids = [row.id for row in rows]
    return GameList(
        rows,
        await people.names(tx, guild_id, players),
        await postings.by_id(tx, "game", ids),
        await clocks.by_id(tx, ids),
    )


async def _may_mean_another(tx: Tx, who: Visitor, row: StoredGame) -> bool:
    """Whether they last played or called up another game, and this is not simply their next."""
    last_id = await people.last_game_id(tx, who.guild_id, who.id)
    last = await games.get(tx, last_id) if last_id and last_id != row.id else None
    if last is None or row.mover_id != who.id:
        return False
    had_ended = last.finished_at is not None and last.finished_at <= row.started_at
    return not (row.id > last.id and (had_ended or not last.has_moved(who.id)))
