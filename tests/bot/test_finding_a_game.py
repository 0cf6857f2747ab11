"""Finding an opponent, and being left alone."""

import pytest

from storage.times import HOUR
from tests.screen import answer, labels, pinged, private, text
from tests.table import Table


def games(club):
    return club.sql("SELECT south_id, north_id FROM games")


async def test_like_open_challenges_start_a_game(club):
    offer = await club.ask(club.alice, "challenge", variant="oware")
    assert "**alice** wants to play" in text(offer)
    matched = await club.slash(club.bob, "challenge", variant="oware", first="me")
    assert "against **alice** has begun" in private(matched) and f"/{offer.id})" in private(matched)
    assert games(club) == [(club.bob.id, club.alice.id)] and "**bob** to move" in text(offer)
    assert len(club.pings(club.alice)) == 1 and len(club.messages()) == 2
    assert club.sql("SELECT count(*) FROM challenges") == [(0,)]


async def test_two_posted_at_the_same_moment_start_one_game(club):
    async with club.together():
        for player in (club.alice, club.bob):
            await club.slash(player, "challenge")
    assert len(games(club)) == 1 and not any("Accept" in labels(m) for m in club.messages())


@pytest.mark.parametrize(
    "terms", [{"variant": "kalah/fair"}, {"clock": 60}, {"rated": False}, {"first": "me"}]
)
async def test_unlike_ones_keep_waiting(club, terms):
    await club.slash(club.alice, "challenge", first="me")
    await club.slash(club.bob, "challenge", **terms)
    assert games(club) == [] and len(club.messages()) == 2


async def test_nobody_is_matched_into_a_channel_that_they_cannot_see(club):
    backroom = club.guild.create_text_channel("backroom")
    club.deny("view_channel", to=club.bob, channel=backroom)
    await club.alice.slash(backroom, "challenge")
    assert "alice" not in private(await club.slash(club.bob, "games"))
    await club.slash(club.bob, "challenge")
    assert games(club) == []


async def test_games_lists_all_that_is_waiting_with_a_button_to_take_a_challenge(club):
    theirs, mine = await club.start(club.carol, club.bob), await club.start(club.bob, club.alice)
    await club.slash(club.carol, "challenge", opponent=club.bob, variant="congkak")
    await club.bob.click(await club.ask(club.alice, "tournament", name="Cup"), label="Join")
    offer = await club.ask(club.alice, "challenge", variant="oware")
    card = await club.ask(club.bob, "games")
    order = [f"Game {mine.id}", f"Game {theirs.id}", "for you to answer", "**Cup**", "Oware"]
    assert sorted(order, key=text(card).index) == order
    assert "has begun" in private(await club.bob.click(card, label="Play alice"))
    assert "to move" in text(offer)


async def test_after_a_wait_the_computer_is_offered_meanwhile(club):
    offer = await club.ask(club.alice, "challenge", variant="avalanche/fair")
    assert "Play the computer" not in labels(offer)
    await club.env.advance_time(180)
    board = answer(await club.alice.click(offer, label="Play the computer"))
    assert board.ephemeral and "Avalanche (fair start)" in text(board)
    await club.bob.click(offer, label="Accept")
    assert Table(club, 2, club.alice, club.bob).pits()


async def test_a_pair_has_one_challenge_of_a_kind_and_one_ping(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    for maker, other in ((club.alice, club.bob), (club.bob, club.alice)):
        again = await club.slash(maker, "challenge", opponent=other, seeds=5)
        assert f"/{offer.id}" in private(again)
    await club.alice.click(offer, label="Cancel")
    for variant in ("kalah", "oware"):
        assert not pinged(
            await club.ask(club.alice, "challenge", opponent=club.bob, variant=variant)
        )
    await club.slash(club.carol, "settings", alerts=False)
    assert not pinged(await club.ask(club.alice, "challenge", opponent=club.carol))


async def test_a_decline_brings_a_cooldown_and_offers_a_block(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    note = answer(await club.bob.click(offer, label="Decline"))
    again = await club.slash(club.alice, "challenge", opponent=club.bob, variant="oware")
    assert f"<t:{club.now + HOUR}:R>" in private(again)
    await club.env.advance_time(HOUR)
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    assert pinged(offer) == {club.bob.id}
    await club.bob.click(note, label="Block")
    assert "declined" in text(offer)
    await club.bob.click(note, label="Unblock")
    assert (await club.start())["rated"]


async def test_a_block_keeps_two_people_apart_until_it_is_undone(club):
    assert f"<@{club.alice.id}>" in private(
        await club.slash(club.bob, "settings", block=club.alice)
    )
    notice = await club.ask(club.alice, "privacy")
    for _ in range(2):
        await club.alice.click(notice, label="Erase me")
    assert "not taking games" in private(
        await club.slash(club.alice, "challenge", opponent=club.bob)
    )
    offer = await club.ask(club.bob, "challenge")
    assert "not taking games" in private(await club.alice.click(offer, label="Accept"))
    await club.slash(club.alice, "challenge")
    assert games(club) == [] and "bob" not in private(await club.slash(club.alice, "games"))
    assert "Blocked" not in private(await club.slash(club.bob, "settings", unblock=club.alice))
    await club.alice.click(offer, label="Accept")
    assert len(games(club)) == 1
