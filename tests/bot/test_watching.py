"""Listing other people's games, and following one."""

import asyncio
import re

from bot.chat import followers, replies
from bot.chat.client import TOKEN_LASTS
from tests.club import until
from tests.screen import alt, answer, labels, private, text


async def listed(club, player, channel=None):
    overview = answer(await player.slash(channel or club.channel, "games"))
    for label in labels(overview):
        if label.startswith("Watch a game"):
            await player.click(overview, label=label)
    return overview, [int(n) for n in re.findall(r"Watch game (\d+)", " ".join(labels(overview)))]


async def test_anyone_finds_a_game_and_follows_it_to_its_end(club):
    solo, table = await club.play(), await club.start()
    games, ids = await listed(club, club.carol)
    assert ids == [table.id, solo.id] and "**alice** – **bob**" in text(games)
    copy = answer(await club.carol.click(games, label=f"Watch game {table.id}"))
    assert copy.ephemeral and labels(copy) == ["Rules", "Keep watching"]
    await table.play("A")
    assert "**alice** sowed A" in text(copy) and alt(copy) == alt(table.board)
    await table.both_move()
    await table.resign(club.bob)
    assert "**alice** wins" in text(copy) and "4 more rated games" in text(copy)
    assert "Live until" not in text(copy) and (await listed(club, club.carol))[1] == [solo.id]
    await club.carol.click(games, label="Back")
    assert "Watch a game (1)" in labels(games)


async def test_each_spectator_has_their_own_language_and_style(club):
    table, dan = await club.start(), club.join("dan")
    await club.slash(dan, "settings", boards="text", language="ja")
    copies = [await club.ask(each, "board", game=table.id) for each in (club.carol, dan)]
    await table.play("A")
    assert copies[0].attachments[0].filename == "board.png" and "sowed A" in text(copies[0])
    assert not copies[1].attachments and re.search("先手.*A\u00a00", text(copies[1]))


async def test_a_copy_says_how_long_it_follows_and_a_press_renews_it(club):
    table = await club.start()
    earlier = await club.ask(club.carol, "board", game=table.id)
    copy = await club.ask(club.carol, "board", game=table.id)
    assert earlier.id not in club.env.backend.messages[club.channel.id]
    assert f"Live until <t:{club.now + TOKEN_LASTS}:t>" in text(copy)
    await club.env.advance_time(TOKEN_LASTS)
    await table.play("A")
    assert "sowed" not in text(copy)
    await club.carol.click(copy, label="Keep watching")
    await table.play("a")
    assert "**bob** sowed a" in text(copy)


async def test_a_slow_copy_holds_no_move_up_and_then_shows_the_latest(club, monkeypatch):
    table = await club.start()
    copy = await club.ask(club.carol, "board", game=table.id)
    edit, released = replies.edit, asyncio.Event()

    async def held_up(interaction, message_id, payload):
        if message_id == copy.id:
            await released.wait()
        return await edit(interaction, message_id, payload)

    monkeypatch.setattr(replies, "edit", held_up)
    async with club.together():
        for letter in "Aa":
            await table.press(letter)
            await until(lambda letter=letter: f"sowed {letter}" in text(table.board))
        assert "sowed" not in text(copy)
        released.set()
    assert "**bob** sowed a" in text(copy)


async def test_a_crowd_is_served_at_a_set_pace_and_after_the_players(club):
    table = await club.start()
    await club.slash(club.alice, "settings", boards="text")
    await club.slash(club.bob, "settings", boards="text")
    crowd = [club.join(f"fan{number}") for number in range(14)]
    *copies, own = [await club.ask(fan, "board", game=table.id) for fan in crowd]
    (following,) = club.env.bot.followers.values()
    following[crowd[-1].id].is_player = True

    await table.play("A")
    assert sum("sowed A" in text(copy) for copy in copies) == followers.SPECTATOR_EDITS
    assert "sowed A" in text(own)
    await table.play("a")
    assert "sowed a" in text(table.board) and "sowed a" in text(own)
    assert not any("sowed a" in text(copy) for copy in copies)

    await club.env.advance_time(followers.IN_SECONDS + 1)
    assert "sowed a" in text(copies[-1]), "whoever has waited longest goes next, and skips a move"
    await club.env.advance_time(2 * followers.IN_SECONDS)
    assert all("sowed a" in text(copy) for copy in copies)


async def test_a_running_game_is_only_for_those_who_can_see_its_board(club):
    hidden = club.guild.create_text_channel("hidden")
    club.deny("view_channel", to=club.carol, channel=hidden)
    dan = club.join("dan")
    thread = club.private_thread(club.alice, club.bob, dan)
    tables = [await club.start(channel=place) for place in (hidden, thread)]
    await club.play(private=True)
    overview, ids = await listed(club, club.carol)
    assert not ids and not labels(overview)
    for game in (1, 2, 3):
        for tried in (
            await club.slash(club.carol, "board", game=game),
            await club.slash(club.carol, "export", game=game),
            await club.press_stale(club.carol, overview, f"watch:{game}"),
        ):
            assert f"There is no game {game} here" in private(tried)
    assert (await listed(club, dan))[1] == [tables[0].id]
    assert (await listed(club, dan, thread))[1] == [table.id for table in tables]


async def test_a_copy_does_not_follow_a_board_into_a_hidden_channel(club):
    hidden = club.guild.create_text_channel("hidden")
    club.deny("view_channel", to=club.carol, channel=hidden)
    table = await club.start()
    copy = await club.ask(club.carol, "board", game=table.id)
    await club.alice.slash(hidden, "move", pit="A")
    assert table["channel_id"] == hidden.id and "sowed" not in text(copy)
