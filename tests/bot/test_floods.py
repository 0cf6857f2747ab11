"""Heavy work has a limit for each player, and the refusal says when to come back."""

import asyncio

from bot.services import visits
from tests.club import answer, private, until


async def test_films_and_exports_are_limited_for_each_player(club):
    table = await club.win(club.alice, club.bob)
    notice = await club.ask(club.alice, "privacy")
    for _ in range(3):
        assert answer(await club.alice.click(notice, label="Send me my data")).attachments
    refused = private(await club.alice.click(notice, label="Send me my data"))
    assert f"3 times in 1 hour. Try again <t:{club.now + 3601}:R>" in refused
    theirs = await club.ask(club.bob, "privacy")
    assert answer(await club.bob.click(theirs, label="Send me my data")).attachments

    replay = answer(await club.press_stale(club.alice, table.board, f"replay:{table.id}"))
    for _ in range(6):
        assert not (await club.alice.click(replay, label="Play as GIF")).followups
    assert "6 times in 1 minute" in private(await club.alice.click(replay, label="Play as GIF"))
    await club.env.advance_time(61)
    assert not (await club.alice.click(replay, label="Play as GIF")).followups
    assert replay.attachments[0].filename == "board.gif"


async def test_a_player_has_five_requests_in_hand_at_most(club, monkeypatch):
    gate, look_up = asyncio.Event(), visits.look_up

    async def slow_for_alice(ctx, guild_id, user_id):
        if user_id == club.alice.id:
            await gate.wait()
        return await look_up(ctx, guild_id, user_id)

    monkeypatch.setattr(visits, "look_up", slow_for_alice)
    async with club.together():
        *served, sixth = [await club.slash(club.alice, "privacy") for _ in range(6)]
        other = await club.slash(club.bob, "privacy")
        await until(lambda: sixth.acknowledged and other.acknowledged)
        gate.set()
    assert "still busy with your last 5" in private(sixth)
    assert all("Your data" in private(each) for each in (*served, other))
    assert "Your data" in private(await club.slash(club.alice, "privacy"))
