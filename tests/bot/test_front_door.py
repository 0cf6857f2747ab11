"""A newcomer's first minute."""

import json
from functools import partial
from pathlib import Path
from unittest import mock

import pytest

from bot.games.rules import variants
from bot.games.rules.variants import NAMES
from tests.screen import answer, labels, pinged, press_pit, private, text

WAYS_IN = ["Play a friend", "Play the computer", "Learn"]


async def add_bot(club, may_post=True):
    """To a new server, whose system channel is returned."""
    # simcord has the bot join a server as it is made, before it can have a channel.
    with mock.patch.object(club.env.bot, "on_guild_join", mock.AsyncMock()):
        guild = club.env.create_guild("New")
        channel = guild.create_text_channel("general")
        club.env.backend.edit_guild(guild.id, {"system_channel_id": channel.id})
        if not may_post:
            club.deny("send_messages", channel=channel)
        await club.env.settle()
    await join_again(club, guild)
    return guild, channel


async def join_again(club, guild):
    with club.env._bot_scope():
        club.env.bot.dispatch("guild_join", club.env.bot.get_guild(guild.id))
    await club.env.settle()


async def test_a_new_server_is_welcomed_once(club):
    guild, channel = await add_bot(club)
    (welcome,) = club.messages(channel)
    assert labels(welcome) == WAYS_IN and not pinged(welcome)
    await club.restart()
    await join_again(club, guild)
    assert len(club.messages(channel)) == 1 and not club.messages()


async def test_there_is_no_welcome_where_the_bot_may_not_post(club):
    _guild, channel = await add_bot(club, may_post=False)
    assert not [each for each in club.env.http_requests if str(channel.id) in each.path]


@pytest.mark.parametrize("way", WAYS_IN)
async def test_a_first_move_is_at_most_three_presses_from_the_front_door(club, way):
    door = await club.ask(club.alice, "help")
    assert labels(door)[:3] == WAYS_IN
    board = answer(await club.alice.click(door, label=way))
    if way != "Learn":
        await club.alice.click(door, label=labels(door)[0])
        board = club.messages()[0] if way == "Play a friend" else door
    assert "1500" not in text(board) and "(South)" not in text(board)
    await press_pit(club.alice, board, "C")
    assert "sowed C" in text(board)


async def test_help_shows_what_is_waiting_for_the_player(club):
    table = await club.start()
    await club.slash(club.carol, "challenge", opponent=club.alice, variant="oware")
    said = private(await club.slash(club.alice, "help"))
    assert f"[Game {table.id}]" in said and "for you to answer" in said
    assert "Waiting for you" not in private(await club.slash(club.bob, "help"))


async def test_in_the_bots_dm_playing_a_friend_says_where_to_do_that(club):
    door = answer(await club.alice.user.slash("help"))
    assert "nobody else here" in private(await club.alice.user.click(door, label="Play a friend"))


@pytest.mark.parametrize("command", ["challenge", "play", "tournament", "rules", "analyse"])
async def test_each_game_is_suggested_once_and_its_options_when_it_is_named(club, command):
    suggest = partial(club.alice.autocomplete, club.channel, command, "variant")
    assert [each["name"].split(":")[0] for each in await suggest("")] == list(NAMES.values())
    assert "walak-pussa:rounds=3" in [each["value"] for each in await suggest("walak")]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Oware", "Oware"),
        (" ＯＷＡＲＥ", "Oware"),
        ("Congkak", "Congkak (fair start)"),
        ("Walak-pussa: three rounds", "Walak-pussa (3 rounds)"),
    ],
)
async def test_a_game_is_understood_by_its_name_or_its_suggestion(club, typed, title):
    assert f"**{title}**" in text(await club.ask(club.alice, "challenge", variant=typed))


@pytest.mark.parametrize("command", ["challenge", "play", "rules", "analyse", "server"])
async def test_an_unknown_game_is_refused(club, command):
    assert "no such game" in private(await club.slash(club.manager, command, variant="chess"))


async def test_every_variant_that_was_ever_offered_is_still_accepted(club):
    released = json.loads((Path(__file__).parents[1] / "data/v2/commands.json").read_text())
    for command in ("server", "rules"):
        for value in released[command]["variant"][1]:
            title = variants.title(*variants.read_variant(value))
            assert title in private(await club.slash(club.manager, command, variant=value))


async def test_a_bare_export_gives_the_game_that_has_just_ended(club):
    await club.start(club.alice, club.carol)
    await club.env.advance_time(60)
    won = await club.win(club.alice, club.bob)
    assert f"game {won.id}" in private(await club.slash(club.alice, "export"))
