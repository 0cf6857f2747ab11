"""The boards, which are read from running counts, agree with ranking every row afresh."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from storage import bars, erasure, leaderboards
from storage.database import Database

RELEASE_3 = Path(__file__).parents[1] / "data" / "v3" / "mancala.db"
GUILD, MONTH, PLAYERS = 1, "2026-01", range(1, 31)


def fill(db, rng):
    for user_id in PLAYERS:
        wins, losses = rng.randrange(3), rng.randrange(1, 3)
        db.execute(
            "INSERT INTO month_results VALUES (?, 'kalah', ?, ?, ?, ?, 0, ?)",
            (GUILD, MONTH, user_id, wins, wins, losses),
        )
        db.execute(
            "INSERT INTO ratings VALUES (?, 'kalah', ?, ?, 80, 0.06, 9, 0, 0, 0, 0, ?)",
            (GUILD, user_id, 1500 + rng.randrange(12) / 4, user_id % 2),
        )
    for at in rng.sample(range(1000), 200):
        db.execute(
            """INSERT INTO games (guild_id, rules, south_id, north_id, level, result, helped,
                finished_at, started_at, moves, revision, rated, reason)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, '', 0, 0, 'resigned')""",
            (
                GUILD,
                rng.choice(["kalah", "kalah:seeds=5", "oware"]),
                *rng.sample([0, rng.choice(PLAYERS)], 2),
                rng.randint(1, 6),
                rng.choice(["south", "north"]),
                rng.random() < 0.2,
                at,
            ),
        )


async def assert_board(tx, board, key, rows):
    """Each of `rows` has a player, their score with the lowest on top, and what orders equals."""
    barred = {bar.user_id for bar in await bars.of_server(tx, GUILD)}
    listed = sorted((score, then, user) for user, score, then in rows if user not in barred)
    scores = [score for score, _, _ in listed]
    expected = [(scores.index(score) + 1, user) for score, _, user in listed]
    assert len(expected) > 10
    for offset, (rank, user_id) in enumerate(expected):
        page = await board(tx, GUILD, "kalah", *key, user_id, 4, offset)
        assert [(row.rank, row.user_id) for row in page.rows] == expected[offset:][:4]
        assert (page.own.rank, page.total) == (rank, len(expected))


async def assert_boards(tx):
    def table(name):
        return tx.fetch(f"SELECT * FROM {name} WHERE guild_id = ?", GUILD)

    rated = [
        (row["user_id"], (row["tier"], -round(row["rating"])), -row["rating"])
        for row in await table("ratings")
        if row["tier"] < 2
    ]
    await assert_board(tx, leaderboards.by_rating, (), rated)
    month = [(r["user_id"], (-r["points"], r["losses"]), 0) for r in await table("month_results")]
    await assert_board(tx, leaderboards.by_results, (MONTH,), month)
    wins = sorted(
        (-game["level"], game["finished_at"], game[f"{game['result']}_id"])
        for game in await table("games")
        if game["rules"] != "oware" and not game["helped"] and not game["voided"]
    )
    best = {user: (user, level, at) for level, at, user in reversed(wins) if user}
    await assert_board(tx, leaderboards.by_level_beaten, (), best.values())


async def test_the_boards_stay_true_through_an_upgrade_a_void_a_bar_and_an_erasure(tmp_path):
    path = Path(shutil.copy(RELEASE_3, tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        fill(old, random.Random(1))
    db = Database(path, lambda: 0)
    await db.open()
    try:
        async with db.write() as tx:
            await assert_boards(tx)
            tx.execute("UPDATE games SET voided = 1 WHERE guild_id = ? AND id % 4 = 0", GUILD)
            tx.execute("UPDATE ratings SET rating = rating + 0.5 WHERE user_id % 3 = 0")
            tx.execute(
                "UPDATE month_results SET points = points + 0.5, draws = 1 WHERE user_id % 3 = 0"
            )
            for user_id in (1, 2, 3):
                bars.add(tx, bars.Bar(GUILD, user_id, 0))
            for user_id in (3, 4, 5):
                erasure.erase_player(tx, user_id, -100 - user_id)
            await erasure.finish(tx)
            await assert_boards(tx)
    finally:
        await db.close()
