import json
from unittest import mock

from bot.audit import audit
from bot.players.rules import privacy
from storage import erasure
from storage.times import DAY
from tests.screen import answer, labels, private, text


def columns(club):
    tables = club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {t: [row[1] for row in club.sql(f"PRAGMA table_info({t})")] for (t,) in tables}


def traces(club, value):
    return [
        (table, column)
        for table, names in columns(club).items()
        for column in names
        if club.sql(f"SELECT 1 FROM {table} WHERE {column} = ?", value)
    ]


async def lively(club):
    """Leave as many kinds of trace of one player as there are."""
    player = club.join("Zebediah")
    await club.slash(player, "settings", boards="still")
    await club.win(club.alice, player)
    running = await club.start(player, club.bob)
    await running.both_move()
    await club.play(player)
    await club.slash(player, "challenge")
    cup = await club.ask(player, "tournament", name="Cup")
    for each in (player, club.alice, club.bob):
        await each.click(cup, label="Join")
    await player.click(cup, label="Start now")
    return player, running


async def test_a_player_gets_their_own_data_and_nobody_elses(club):
    player, _ = await lively(club)
    sent = answer(await player.click(await club.ask(player, "privacy"), label="Send me my data"))
    raw = await sent.attachments[0].read()
    data = json.loads(raw)
    assert sent.ephemeral and data["members"][0]["name"] == "Zebediah"
    assert data["games"][0]["side"] and data["preferences"][0]["boards"] == "still"
    assert str(club.alice.id).encode() not in raw


async def test_erasing_leaves_results_anonymous_and_opponents_whole(club):
    player, running = await lively(club)
    alices = club.sql("SELECT rating FROM ratings WHERE user_id = ?", club.alice.id)
    notice = await club.ask(player, "privacy")
    await player.click(notice, label="Erase me")
    assert traces(club, player.id), "it asks first"
    club.sql("UPDATE games SET rated = 0 WHERE tournament_id")
    await player.click(notice, label="Erase me")

    assert traces(club, player.id) == []
    for file in club.settings.database.parent.glob("mancala.db*"):
        assert b"Zebediah" not in file.read_bytes()
    assert "**Former player** resigned" in text(running.board)
    assert "Rematch" not in labels(running.board)
    assert not any("Hint" in labels(message) for message in club.messages())
    assert club.sql("SELECT rating FROM ratings WHERE user_id = ?", club.alice.id) == alices
    assert "Former" not in text(await club.ask(club.alice, "leaderboard"))
    assert "against **Former player** · won" in text(await club.ask(club.alice, "history"))
    async with club.env.bot.ctx.db.write() as tx:
        assert (await audit(tx)).problems == []


async def test_every_table_about_players_is_covered(club):
    about_players = {table for table, names in columns(club).items() if "user_id" in names}
    assert about_players == {*erasure.DELETED, *erasure.ANONYMISED, *erasure.KEPT}


async def test_a_servers_data_is_erased_30_days_after_the_bot_is_removed(club):
    await lively(club)
    await club.slash(club.manager, "server", clock=300)
    await club.alice.user.slash("play", first="me")
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    # Stopped, the bot spends no weeks on boards that it cannot show.
    await club.restart(down_for=30 * DAY - 1)
    assert traces(club, club.guild.id)
    await club.restart(down_for=1)
    assert traces(club, club.guild.id) == []
    assert club.sql("SELECT guild_id FROM games") == [(0,)]


async def test_a_bot_that_is_left_running_erases_a_server_on_the_day(club):
    await club.slash(club.manager, "server", clock=300)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(down_for=29 * DAY)
    await club.env.advance_time(DAY - 1)
    assert traces(club, club.guild.id)
    await club.env.advance_time(1)
    assert traces(club, club.guild.id) == []


async def test_a_removal_while_the_bot_was_down_is_noticed(club):
    await club.start()
    await club.restart(meanwhile=lambda: club.env.backend.guilds.pop(club.guild.id))
    assert club.sql("SELECT guild_id FROM absences") == [(club.guild.id,)]


async def test_an_alert_that_was_never_heard_is_not_kept_for_ever(club):
    await club.slash(club.bob, "settings", alerts=False)
    await club.win(club.bob, club.alice)
    await club.restart(down_for=31 * DAY)
    assert "While you were away" not in private(await club.slash(club.bob, "games"))


async def test_an_erasure_that_a_restart_cuts_short_is_finished(club, monkeypatch):
    monkeypatch.setattr(erasure, "GAMES_AT_ONCE", 1)
    player = club.bob
    for _ in range(3):
        await club.win(club.alice, player)
    with mock.patch.object(privacy, "finish_erasing", mock.AsyncMock()):
        await club.press_stale(player, await club.ask(player, "privacy"), "erase:1")
    assert traces(club, player.id)
    await club.restart(down_for=120)
    assert traces(club, player.id) == []
