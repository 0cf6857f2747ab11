"""Voiding rates again only what a game touched, which must equal never having played it."""

import random
from contextlib import asynccontextmanager

import pytest

from bot.club.rules import moderation
from bot.context import Caller, Context
from bot.games.rules import turns
from bot.rankings.rules import ratings
from storage import games
from storage.database import Database
from storage.games import StoredGame
from storage.messages import Place
from storage.times import DAY

GAMES = 60
MANAGER = Caller(99, "manager", 1, Place(1, 1), is_manager=True)


async def finish_one(tx, rng, day, rated):
    south, north = rng.sample(range(1, 20), 2)
    row = StoredGame(
        guild_id=1,
        rules=rng.choice(["kalah", "kalah:seeds=6", "oware"]),
        south_id=south,
        north_id=north,
        mover_id=south,
        moves="Aa",
        revision=2,
        rated=rated,
        clock=None,
        started_at=0,
    )
    result = rng.choice(["south", "north", "draw"])
    row = await games.add(tx, row)
    tx.now = day * DAY
    await turns.finish(tx, row, result, turns.Ending.AGREED)


@asynccontextmanager
async def server(path, seed, unrated=()):
    """Two pools' games, interleaved. Players have few games each, so some are never touched."""
    rng, ctx = random.Random(seed), Context(Database(path, lambda: GAMES * DAY))
    await ctx.db.open()
    try:
        async with ctx.db.write() as tx:
            for number in range(1, GAMES + 1):
                await finish_one(tx, rng, number, rated=number not in unrated)
        yield ctx
    finally:
        await ctx.db.close()


async def stored_ratings(ctx):
    async with ctx.db.read() as tx:
        return [
            [dict(row) | {"id": None} for row in await tx.fetch(f"SELECT * FROM {table}")]
            for table in (
                "ratings",
                "rating_changes",
                "month_results",
                "rating_bands WHERE players",
            )
        ]


@pytest.mark.parametrize("seed", range(5))
async def test_voided_games_leave_no_trace_in_any_rating_or_history(tmp_path, seed):
    struck = [GAMES, *random.Random(seed).sample(range(2, GAMES), 6), 1]
    async with (
        server(tmp_path / "voided.db", seed) as voided,
        server(tmp_path / "unrated.db", seed, unrated=struck) as unrated,
    ):
        assert await stored_ratings(voided) != await stored_ratings(unrated)
        for game_id in struck:
            await moderation.void(voided, MANAGER, game_id)
            # The next game is voided, and another played, while this one is being put right.
            async with voided.db.write() as tx:
                await ratings.rerate(tx, 1, 3)
            for ctx in (voided, unrated):
                async with ctx.db.write() as tx:
                    await finish_one(tx, random.Random(game_id), GAMES, rated=True)
        await moderation.rerate(voided, 1)
        assert await stored_ratings(voided) == await stored_ratings(unrated)
