"""A club's channel, its panel and its posts."""

import asyncio
from unittest import mock

from bot.chat import channels
from storage.times import DAY, HOUR, MINUTE
from tests.bot.test_puzzles import solve
from tests.club import alt, answer, labels, private, text


def headings(club, channel=None):
    return [text(message).split("\n")[0].removeprefix("### ") for message in club.messages(channel)]


async def found(club, **options):
    return private(await club.slash(club.manager, "server", channel=club.channel, **options))


async def test_nothing_is_posted_until_a_channel_is_named_or_after_it_is_cleared(club):
    assert "Channel: **None**" in private(await club.slash(club.manager, "server", daily=True))
    await club.env.advance_time(2 * DAY)
    assert headings(club) == []
    assert f"Channel: **<#{club.channel.id}>**" in await found(club)
    await found(club)
    assert headings(club) == ["Mancala club", "Puzzle of the day"]
    both = await club.slash(club.manager, "server", channel=club.channel, clear="channel")
    assert "nothing was changed" in private(both)
    await club.slash(club.manager, "server", clear="channel")
    await club.env.advance_time(2 * DAY)
    assert headings(club) == ["Puzzle of the day"]


async def test_the_panel_leads_everywhere_and_stays_as_it_is(club):
    await found(club, daily=False, variant="oware")
    (panel,) = club.messages()
    before = text(panel)
    assert "Oware" in private(await club.alice.click(panel, label="Learn"))
    assert "Oware leaderboard" in private(await club.alice.click(panel, label="Leaderboard"))
    card = answer(await club.alice.click(panel, label="Play the computer"))
    assert card.ephemeral and "Start the game" in labels(card)
    for player in (club.alice, club.bob):
        card = answer(await player.click(panel, label="Play a friend"))
        await player.click(card, label="Challenge anyone")
    _panel, offer = club.messages()
    assert "More" in labels(offer) and text(panel) == before


async def test_the_panel_follows_the_channel_and_the_language(club):
    with club.locale("ja"):
        await found(club, daily=False)
    assert headings(club) == ["マンカラクラブ"]
    await club.slash(club.manager, "server", language="en")
    assert headings(club) == ["Mancala club"]
    other = club.guild.create_text_channel("other")
    await club.slash(club.manager, "server", channel=other)
    assert (headings(club), headings(club, other)) == ([], ["Mancala club"])
    club.env.backend.delete_message(other.id, club.messages(other)[0].id)
    await club.slash(club.manager, "server", channel=other)
    assert headings(club, other) == ["Mancala club"]


async def test_the_days_post_is_solved_in_private_and_the_next_names_the_solvers(club):
    await found(club)
    post = club.messages()[-1]
    assert alt(post).startswith("Mancala board") and labels(post) == ["Solve", "Today's duel"]
    card = answer(await club.alice.click(post, label="Solve"))
    assert card.ephemeral and "1-day streak" in text(await solve(club, club.alice, card))
    await club.env.advance_time(DAY + HOUR)
    assert "solved by **alice**." in text(club.messages()[-1])
    assert "of the day" not in private(await club.bob.click(post, label="Solve"))


async def test_missing_permissions_are_named_and_posts_resume_once(club):
    club.deny("send_messages", "attach_files")
    assert "permissions: **Send Messages**, **Attach Files**" in await found(club)
    await club.env.advance_time(DAY + 2 * HOUR)
    assert headings(club) == []
    club.deny("attach_files")
    await club.env.advance_time(HOUR)
    assert sorted(headings(club)) == ["Mancala club", "Puzzle of the day"]
    assert any("South: A" in text(message) for message in club.messages())


async def test_a_post_outlasts_an_outage(club):
    await found(club)
    await club.env.advance_time(DAY + HOUR - MINUTE)
    with club.outage("api"):
        await club.env.advance_time(10 * MINUTE)
    await club.env.advance_time(5 * MINUTE)
    assert headings(club).count("Puzzle of the day") == 2


async def test_a_crash_just_after_sending_does_not_post_twice(club):
    await found(club)
    send = channels.send

    async def send_and_die(*arguments):
        await send(*arguments)
        raise asyncio.CancelledError

    with mock.patch.object(channels, "send", send_and_die):
        await club.env.advance_time(DAY + HOUR)
    await club.restart(down_for=HOUR)
    await club.env.advance_time(DAY)
    assert headings(club).count("Puzzle of the day") == 3


async def test_games_can_be_kept_to_the_channel(club):
    general = club.guild.create_text_channel("general")
    begun_before = await club.start(club.bob, club.carol, channel=general)
    await found(club, only_there=True)
    table = await club.start()
    for command, options in [("challenge", {}), ("play", {}), ("tournament", {"name": "Cup"})]:
        said = private(await club.alice.slash(general, command, **options))
        assert f"keeps its games in <#{club.channel.id}>" in said
    assert "Computer" in private(await club.carol.slash(general, "play", private=True))
    assert answer(await club.alice.slash(general, "move", pit="A")).ephemeral
    assert (table["moves"], table["channel_id"]) == ("A", club.channel.id)
    await club.bob.slash(general, "move", pit="A", game=begun_before.id)
    assert (begun_before["moves"], begun_before["channel_id"]) == ("A", general.id)

    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert "Anyone may accept" in text((await club.alice.slash(general, "challenge")).response)
    assert "Channel: **None**" in private(await club.manager.slash(general, "server"))
