"""What the first release stored and posted still works. `data/v1` is never regenerated."""

import inspect
import shutil
from pathlib import Path

from bot.commands.buttons import HANDLERS
from bot.services import challenges, leaderboards, matches, moves, preferences, tournaments
from bot.services.audit import audit
from bot.services.context import Context, Visitor
from engine.records import load_record
from storage.database import Database

V1 = Path(__file__).parent / "data/v1"
GUILD, ALICE, BOB, CAROL = (1456074443980800000 + n for n in (25, 28, 29, 30))
NOW = 1_767_225_600


def test_a_record_from_the_first_release():
    record = load_record(V1 / "game.txt")
    assert (str(record.game.rules), len(record.game.moves)) == ("walak-pussa:rounds=3", 23)
    assert record.game.is_over and (record.result, record.tags["South"]) == ("1-0", "alice")


async def test_a_database_from_the_first_release_opens_whole_and_plays_on(tmp_path):
    ctx = Context(Database(Path(shutil.copy(V1 / "mancala.db", tmp_path))), lambda: NOW)
    bob = Visitor(BOB, "bob", GUILD, 1)
    await ctx.db.open()
    try:
        async with ctx.db.read() as tx:
            found = await audit(tx)
        assert (found.games, found.ratings, found.problems) == (6, 6, [])
        table = await leaderboards.page(ctx, bob, "kalah", "all", 0)
        assert [(r.user_id, round(r.rating.rating)) for r in table.page.rows] == [
            (BOB, 1662),
            (ALICE, 1338),
        ]
        assert (await preferences.of_player(ctx, CAROL)).language == "ja"
        assert (await preferences.of_server(ctx, GUILD)).clock == 3 * 86400
        assert (await tournaments.watch(ctx, bob, 1)).active == [ALICE, BOB, CAROL]
        assert (await matches.load(ctx, 5)).row.level == 1
        assert (await challenges.accept(ctx, bob, 5)).rules == "oware"
        assert (await moves.play(ctx, bob, 4, 3, "a")).moves == "CFba"
    finally:
        await ctx.db.close()


def test_buttons_of_the_first_release_keep_their_values():
    for line in (V1 / "buttons.txt").read_text().splitlines():
        action, *values = line.split(":")
        assert list(inspect.signature(HANDLERS[action]).parameters)[1:] == values
