"""The morning post: switching it on and off, when it comes, and what it tells."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from bot.chat import channels
from storage.times import DAY, HOUR, MINUTE
from tests.bot.test_duel import enter, play_out
from tests.bot.test_puzzles import solve
from tests.club import open_club
from tests.screen import answer, buttons, enabled, labels, menus, pinged, private, text

pytestmark = pytest.mark.usefixtures("quick_coaching")
SWITCH, STOP = "Post results here each morning", "Stop these posts"


def posts(club, channel=None):
    return [each for each in club.messages(channel) if "Good morning" in text(each)]


async def duel(club, player, channel=None):
    """Finish today's duel in the fewest presses, and return its board."""
    door = answer(await player.slash(channel or club.channel, "help"))
    board = (await player.click(door, label="Today's duel")).response
    while not club.sql("SELECT moves GLOB '*[a-z]*' FROM games ORDER BY id DESC")[0][0]:
        await player.click(board, label=next(b["label"] for b in buttons(board) if enabled(b)))
    menu = answer(await player.click(board, label="More"))
    for _ in range(2):
        await player.click(menu, label="Resign")
    return board


async def switch_on(club, player, channel=None):
    return answer(await player.click(await duel(club, player, channel), label=SWITCH))


async def choose_zone(player, card, zone):
    return await player.select(card, [zone], custom_id="morning_zone")


async def until_hour(club, hour):
    await club.env.advance_time((hour * HOUR - club.now) % DAY or DAY)


async def test_one_press_brings_yesterday_at_eight_until_three_days_are_quiet(club):
    await until_hour(club, 12)
    board = await enter(club, club.alice)
    margin = await play_out(club.alice, board)
    assert "each morning at eight, UTC" in private(await club.alice.click(board, label=SWITCH))
    assert SWITCH not in labels(board) + labels(await duel(club, club.bob))
    await solve(club, club.carol)
    await club.win(club.bob, club.carol)
    await club.env.advance_time(20 * HOUR - MINUTE)
    assert not posts(club)
    await until_hour(club, 8)
    (post,) = posts(club)
    for line in (
        f"👑 **alice** · {margin}\n`2` **bob**",
        "1-day streak",
        "**carol** solved",
        "**bob** beat **carol**",
    ):
        assert line in text(post)
    assert not pinged(post) and not post.attachments
    assert "Puzzle of the day" in private(await club.bob.click(post, label="Today's puzzle"))
    await club.env.advance_time(6 * DAY)
    assert len(posts(club)) == 3
    assert "Yesterday" not in text(posts(club)[-1]) and "streak" not in text(posts(club)[-1])
    await duel(club, club.bob)
    await until_hour(club, 8)
    assert len(posts(club)) == 4 and "**alice** won last week's duels" in text(posts(club)[-1])


async def test_a_stopped_post_stays_off_for_other_players_and_a_manager_has_the_last_word(club):
    stale = await duel(club, club.carol)
    await switch_on(club, club.alice)
    await until_hour(club, 8)
    (post,) = posts(club)
    assert "Only a manager" in private(await club.bob.click(post, label=STOP))
    assert "is off" in private(await club.alice.click(post, label=STOP))
    assert "was stopped" in private(await club.carol.click(stale, label=SWITCH))
    assert SWITCH not in labels(await duel(club, club.bob))
    await until_hour(club, 8)
    assert len(posts(club)) == 1
    said = private(await club.slash(club.manager, "server", daily=True))
    assert f"Morning post: **<#{club.channel.id}>**" in said
    await club.env.advance_time(DAY)
    await club.manager.click(post, label=STOP)
    assert SWITCH not in labels(await duel(club, club.alice))
    await club.env.advance_time(DAY)
    assert len(posts(club)) == 2


async def test_the_switch_is_only_where_it_can_work_and_a_club_takes_the_post_over(club):
    mute, first, second = map(club.guild.create_text_channel, ("mute", "first", "second"))
    club.deny("send_messages", channel=mute)
    dan = club.join("dan")
    assert SWITCH not in labels(await duel(club, club.alice, mute))
    assert SWITCH not in labels(await duel(club, dan, club.private_thread(dan)))
    await switch_on(club, club.bob, first)
    club.env.backend.delete_channel(first.id)
    await club.env.settle()
    await switch_on(club, club.carol, second)
    await until_hour(club, 8)
    await club.slash(club.manager, "server", channel=club.channel, only_there=True)
    assert "Only a manager" in private(await club.carol.click(posts(club, second)[0], label=STOP))
    assert not posts(club)
    await club.env.advance_time(DAY)
    assert (len(posts(club)), len(posts(club, second))) == (1, 1)


async def test_a_zone_is_chosen_once_and_no_change_of_it_gives_two_posts_or_two_tries(club):
    await until_hour(club, 12)
    card = await switch_on(club, club.alice)
    await choose_zone(club.alice, card, "America/Los_Angeles")
    assert "America/Los" in text(card) and not menus(card)
    again = await club.press_stale(club.alice, card, "morning_zone", "Asia/Tokyo")
    assert "Only a manager" in private(again)
    assert "More" not in labels(await enter(club, club.alice))
    await until_hour(club, 16)
    await until_hour(club, 20)
    assert len(posts(club)) == 1
    for zone in ("Pacific/Kiritimati", "Pacific/Honolulu", "UTC"):
        await club.slash(club.manager, "server", timezone=zone)
        await club.env.advance_time(HOUR)
    assert len(posts(club)) == 1


async def test_private_hidden_barred_and_erased_games_are_left_out(club):
    await club.slash(club.manager, "server", channel=club.channel)
    await until_hour(club, 9)
    staff, lounge = map(club.guild.create_text_channel, ("staff", "lounge"))
    club.deny("view_channel", to=club.carol, channel=staff)
    dan, eve, fay, gus = map(club.join, ("dan", "eve", "fay", "gus"))
    await club.win(club.alice, club.bob, channel=lounge)
    await club.win(club.alice, club.bob)
    await club.win(dan, club.bob, channel=staff)
    await club.win(eve, club.bob)
    await club.win(fay, club.bob)
    secret = await club.play(gus, private=True)
    club.sql(
        "UPDATE games SET result = 'south', reason = 'resignation', "
        "mover_id = NULL, finished_at = ? WHERE id = ?",
        club.now,
        secret.id,
    )
    await club.manager.click(
        await club.ask(club.manager, "bar", player=eve), custom_id=f"bar:{eve.id}:0"
    )
    notice = await club.ask(fay, "privacy")
    for _ in range(2):
        await fay.click(notice, label="Erase me")
    await until_hour(club, 8)
    assert text(posts(club)[-1]).split("\n")[1:-1] == [
        "-# **Yesterday's games**",
        "**alice** beat **bob** · 2 games",
    ]


async def test_a_big_server_with_long_names_gets_a_short_post(club):
    await until_hour(club, 9)
    players = [club.join(f"{n}_{'w' * 30}") for n in range(6)]
    await switch_on(club, players[0])
    for player in players[1:]:
        await duel(club, player)
        await club.win(player, players[0])
    await until_hour(club, 8)
    said = text(posts(club)[0])
    assert "and 1 more player" in said and "and 2 more games" in said
    assert "w" * 20 not in said and said.count("\n") < 20


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_crash_at_eight_and_hours_of_downtime_neither_skip_nor_repeat_it(club, arrives):
    await club.slash(club.manager, "server", channel=club.channel)
    send = channels.send

    async def die(*arguments):
        if arrives:
            await send(*arguments)
        raise asyncio.CancelledError

    with mock.patch.object(channels, "send", die):
        await until_hour(club, 8)
    await club.restart(down_for=3 * HOUR)
    assert len(posts(club)) == 1
    await club.restart(down_for=2 * DAY)
    assert len(posts(club)) == 2


async def test_it_outlasts_an_outage(club):
    await club.slash(club.manager, "server", channel=club.channel)
    with club.outage("api"):
        await club.env.advance_time(8 * HOUR + 10 * MINUTE)
    await club.env.advance_time(5 * MINUTE)
    assert len(posts(club)) == 1


async def test_someone_who_played_their_way_up_is_named(club):
    await club.win(club.alice, club.bob)
    await until_hour(club, 9)
    await club.env.advance_time(DAY)
    await club.slash(club.manager, "server", channel=club.channel)
    for _ in range(2):
        await club.win(club.bob, club.alice)
    await until_hour(club, 8)
    assert "**bob** climbed 1 place, and is number 1" in text(posts(club)[0])


@pytest.mark.parametrize(("zone", "hours"), [("UTC", 32), ("America/Los_Angeles", 16)])
async def test_an_upgraded_club_has_its_next_post_at_eight_on_a_new_date(tmp_path, zone, hours):
    database = Path(shutil.copy(Path(__file__).parents[1] / "data/v3/mancala.db", tmp_path))
    async with open_club(tmp_path / "ids.db") as club:
        guild_id, channel_id, now = club.guild.id, club.channel.id, club.now
    with closing(sqlite3.connect(database)) as db, db:
        db.executescript(f"""
            DELETE FROM agenda;
            REPLACE INTO servers (guild_id, rules, clock, threads, timezone, channel_id)
            VALUES ({guild_id}, 'kalah', 86400, 0, '{zone}', {channel_id});
            REPLACE INTO club_posts VALUES ({guild_id}, 'daily', {now // DAY}, 1, NULL);
            REPLACE INTO puzzle_results VALUES (1, {now // DAY}, {guild_id}, 1, NULL, 0);
            INSERT INTO agenda (task, kind, subject_id, due_at, lane)
            VALUES ('daily', 'server', {guild_id}, {now + DAY + HOUR}, {channel_id});
        """)
    async with open_club(database) as club:
        await club.env.advance_time(hours * HOUR - MINUTE)
        assert not posts(club)
        await club.env.advance_time(MINUTE)
        assert len(posts(club)) == 1
