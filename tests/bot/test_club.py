"""A club's channel, its panel and its posts."""

import re

from storage.times import DAY, HOUR
from tests.screen import answer, labels, private, text


def headings(club, channel=None):
    return [re.match("### ([^·\n]*)", text(each))[1].strip() for each in club.messages(channel)]


async def found(club, **options):
    return private(await club.slash(club.manager, "server", channel=club.channel, **options))


async def test_nothing_is_posted_until_a_channel_is_named_or_after_it_is_cleared(club):
    assert "Channel: **None**" in private(await club.slash(club.manager, "server", daily=True))
    await club.env.advance_time(2 * DAY)
    assert headings(club) == []
    assert f"Channel: **<#{club.channel.id}>**" in await found(club)
    await found(club)
    await club.env.advance_time(9 * HOUR)
    assert headings(club) == ["Mancala club", "Good morning"]
    both = await club.slash(club.manager, "server", channel=club.channel, clear="channel")
    assert "nothing was changed" in private(both)
    await club.slash(club.manager, "server", clear="channel")
    await club.env.advance_time(2 * DAY)
    assert headings(club) == ["Good morning"]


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


async def test_missing_permissions_are_named_and_posts_resume_once(club):
    club.deny("send_messages", "attach_files")
    assert "permissions: **Send Messages**, **Attach Files**" in await found(club)
    await club.env.advance_time(DAY + 10 * HOUR)
    assert headings(club) == []
    club.deny("attach_files")
    await club.env.advance_time(HOUR)
    assert sorted(headings(club)) == ["Good morning", "Mancala club"]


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
