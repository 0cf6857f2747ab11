"""Games against the computer. They are unrated and have no clock."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.services import matches, offers, starting, turns
from bot.services.context import Context, Visitor
from bot.services.errors import Refusal, Why
from bot.services.replay import replay
from engine import search
from storage import games, people, servers
from storage.models import COMPUTER, First, GameRow

DEFAULT_LEVEL = 3


async def start(
    ctx: Context,
    who: Visitor,
    variant: str | None,
    options: Mapping[str, int | None],
    first: First,
    level: int,
) -> GameRow:
    async with ctx.db.write() as tx:
        now, server = ctx.now(), await servers.get(tx, who.guild_id)
        rules = starting.compose_rules(variant or server.rules, **options)
        await starting.check_room(tx, who.guild_id, who.id)
        await people.remember(tx, who.guild_id, who.id, who.name)
        south, north = (
            (who.id, COMPUTER) if starting.moves_first(ctx, first) else (COMPUTER, who.id)
        )
        row = GameRow(
            guild_id=who.guild_id,
            channel_id=who.channel_id,
            language=starting.shared_language(server, who),
            rules=rules,
            south_id=south,
            north_id=north,
            mover_id=south,
            rated=False,
            level=level,
            clock=None,
            started_at=now,
        )
        # A double press gets the game that the first press made.
        for twin in await games.running(tx, who.guild_id, who.id):
            same = (twin.rules, twin.level, twin.players) == (rules, level, row.players)
            if same and not turns.has_moved(twin, who.id):
                return twin
        return await games.add(tx, turns.begin_turn(row, now))


async def again(ctx: Context, who: Visitor, row: GameRow) -> GameRow:
    """The same game with sides swapped."""
    if who.id not in row.players or row.level is None:
        raise Refusal(Why.SPECTATOR)
    first: First = "opponent" if who.id == row.south_id else "me"
    return await start(ctx, who, row.rules, {}, first, row.level)


async def take_turn(ctx: Context, game_id: int) -> None:
    """Play the computer's whole turn, if it is to move and the game is still as it found it."""
    async with ctx.db.glance() as tx:
        seen = await games.get(tx, game_id)
    if seen is None or seen.mover_id != COMPUTER or seen.level is None:
        return
    game, player = replay(seen.rules, seen.moves), seen.opponent_of(COMPUTER)
    job = partial(search.choose_turn, game, seen.level, ctx.rng.getrandbits(32))
    after = replay(seen.rules, seen.moves + await ctx.thinker.run(player, job))
    async with ctx.db.write() as tx:
        row = await games.get(tx, game_id)
        if row and row.revision == seen.revision:
            await turns.advance(tx, row, after, COMPUTER, ctx.now())


async def take_back(ctx: Context, who: Visitor, game_id: int, revision: int) -> GameRow:
    async with ctx.db.write() as tx:
        row = await matches.playing(tx, who, game_id, revision)
        if row.level is None:
            raise Refusal(Why.UNKNOWN_BUTTON)
        earlier = replay(row.rules, offers.before_last_move(row, who.id))
        row = await games.save(tx, row, replace(row, assisted=True))
        return await turns.advance(tx, row, earlier, who.id, ctx.now())
