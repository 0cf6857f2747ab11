import asyncio
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app


async def mancala(*arguments):
    environment = {"DISCORD_TOKEN": ".".join(["a" * 26, "b" * 6, "c" * 38])}
    return await asyncio.to_thread(CliRunner().invoke, app, arguments, env=environment)


async def test_doctor_replays_a_live_database(club):
    assert "0 games" in (await mancala("doctor")).output
    await (await club.start(variant="walak-pussa")).play_out()
    await club.win(club.bob, club.alice, seeds=5)
    await (await club.start()).press("C")
    result = await mancala("doctor")
    assert result.exit_code == 0 and "3 games replayed, 4 ratings recomputed" in result.output


@pytest.mark.parametrize(
    ("tampering", "says"),
    [
        ("UPDATE games SET moves = 'CC', revision = 9", "game 1: it does not replay"),
        ("UPDATE games SET reason = 'empty_row'", "game 1: its result or turn"),
        ("UPDATE games SET result = 'north'", "does not follow from the results"),
        ("UPDATE ratings SET rating = 2000", "does not follow from the results"),
        ("DELETE FROM rating_changes", "changed no rating"),
        ("DELETE FROM games", "refers to a missing row"),
    ],
)
async def test_doctor_finds_what_is_wrong(club, tampering, says):
    await club.win(club.bob, club.alice)
    club.sql(tampering)
    result = await mancala("doctor")
    assert result.exit_code == 1 and says in result.output


def test_doctor_names_a_missing_token_and_creates_nothing():
    result = CliRunner().invoke(app, ["doctor"])
    assert result.exit_code == 1 and "DISCORD_TOKEN is not set" in result.output
    assert not list(Path().iterdir())


async def test_a_backup_of_a_live_database_restores(club, tmp_path):
    table = await club.start()
    await table.play("CF")
    assert (await mancala("backup", "copy.db")).exit_code == 0
    assert "exists already" in (await mancala("backup", "copy.db")).output
    assert "cannot be copied" in (await mancala("backup", "nowhere/copy.db")).output
    await table.press("a")

    def restore():
        assert not list(tmp_path.glob("mancala.db-*")), "a clean stop leaves no journal"
        shutil.copy("copy.db", club.settings.database)

    await club.restart(meanwhile=restore)
    await club.slash(club.bob, "move", pit="b")
    assert table["moves"] == "CFb"
