"""Heavy work has a limit for each player, and the refusal says when to come back."""

from tests.screen import answer, private


async def test_films_and_exports_are_limited_for_each_player(club):
    table = await club.win(club.alice, club.bob)
    notice = await club.ask(club.alice, "privacy")
    for _ in range(3):
        assert answer(await club.alice.click(notice, label="Send me my data")).attachments
    refused = private(await club.alice.click(notice, label="Send me my data"))
    assert f"3 times in a short while. Try again <t:{club.now + 3601}:R>" in refused
    theirs = await club.ask(club.bob, "privacy")
    assert answer(await club.bob.click(theirs, label="Send me my data")).attachments

    replay = answer(await club.press_stale(club.alice, table.board, f"replay:{table.id}"))
    for _ in range(6):
        assert not (await club.alice.click(replay, label="Play as GIF")).followups
    assert "6 times in a short while" in private(
        await club.alice.click(replay, label="Play as GIF")
    )
    await club.env.advance_time(61)
    assert not (await club.alice.click(replay, label="Play as GIF")).followups
    assert replay.attachments[0].filename == "board.gif"


async def test_a_player_has_five_requests_in_hand_at_most(club):
    async with club.together():
        *served, sixth = [await club.slash(club.alice, "privacy") for _ in range(6)]
        other = await club.slash(club.bob, "privacy")
    assert "still busy with your last 5" in private(sixth)
    assert all("Your data" in private(each) for each in (*served, other))
    assert "Your data" in private(await club.slash(club.alice, "privacy"))


async def test_a_player_who_keeps_flooding_is_served_one_request_a_second(club):
    async def burst():
        async with club.together():
            results = [await club.slash(club.alice, "games") for _ in range(5)]
        return sum("faster than I can answer" in private(each) for each in results)

    assert [await burst() for _ in range(5)] == [0, 0, 2, 4, 5]
    await club.env.advance_time(11)
    assert await burst() == 0


async def test_running_solitaire_to_its_end_has_a_limit(club):
    await club.slash(club.alice, "settings", boards="text")
    message = await club.ask(club.alice, "solitaire")
    for _ in range(5):
        assert not (await club.press_stale(club.alice, message, "solitaire:0:0:100")).followups
    assert "5 times" in private(await club.press_stale(club.alice, message, "solitaire:0:0:100"))
