"""Cancelling challenges, limiting organisers, and bars."""

import json
import re

from bot.audit import audit
from tests.bot.test_leaderboards import order
from tests.bot.test_titles import erase
from tests.screen import answer, labels, private, text


async def bar(club, player, label="Bar"):
    asked = await club.ask(club.manager, "bar", player=player)
    await club.manager.click(asked, label=label)
    return asked


async def test_a_manager_can_cancel_anyones_challenge(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    assert "Only the challenger" in private(await club.carol.click(offer, label="Cancel"))
    await club.manager.click(offer, label="Cancel")
    assert text(offer) == "A manager cancelled **alice**'s challenge to Kalah."


async def test_tournaments_can_be_left_to_a_role_or_to_managers(club):
    hosts = club.guild.create_role("Hosts")
    host = club.guild.add_member(club.env.create_user("host"), roles=[hosts])

    async def may(player):
        return "Join" in labels(await club.ask(player, "tournament", name="Cup"))

    (offered,) = await club.manager.autocomplete(club.channel, "server", "organisers", "hos")
    for typed, expected in [
        (offered["value"], [False, True, True]),
        ("Managers only", [False, False, True]),
        ("no such role", [False, False, True]),
    ]:
        await club.slash(club.manager, "server", organisers=typed)
        assert [await may(each) for each in (club.alice, host, club.manager)] == expected
    await club.slash(club.manager, "server", organisers="@everyone")
    assert await may(club.alice)


async def test_a_bar_closes_every_way_in_until_it_is_lifted(club):
    finished = await club.win(club.alice, club.bob)
    await club.win(club.carol, club.bob)
    own = await club.ask(club.alice, "challenge", variant="oware")
    others = await club.ask(club.carol, "challenge")
    entered, later = [await club.ask(club.bob, "tournament", name=name) for name in "AB"]
    await club.alice.click(entered, label="Join")
    forged = await club.press_stale(club.bob, others, f"bar:{club.alice.id}:1")
    assert "Manage Server" in private(forged)
    await bar(club, club.alice)

    assert "A manager cancelled" in text(own) and "alice" not in text(entered)
    assert "removed from **A**" in private(await club.slash(club.alice, "help"))
    for tried in (
        await club.slash(club.alice, "challenge"),
        await club.slash(club.alice, "tournament", name="Mine"),
        await club.alice.click(others, label="Accept"),
        await club.alice.click(finished.board, label="Rematch"),
        await club.alice.click(later, label="Join"),
    ):
        assert "has barred you" in private(tried)
    assert "can't be challenged" in private(await club.bob.click(finished.board, label="Rematch"))
    for period in ("all", "month"):
        for asker in (club.alice, club.bob):
            board = await club.ask(asker, "leaderboard", period=period)
            assert order(board) == [("1", "carol"), ("2", "bob")]
    assert "rank 2 of 2" in text(await club.ask(club.bob, "profile"))

    await club.manager.click(await club.ask(club.manager, "bar"), label="Lift the bar")
    assert order(await club.ask(club.bob, "leaderboard"))[0] == ("1", "alice")
    await club.alice.click(others, label="Accept")
    assert "More" in labels(others)


async def test_erasing_oneself_does_not_lift_a_bar(club):
    await bar(club, club.alice)
    await erase(club, club.alice)
    assert "has barred you" in private(await club.slash(club.alice, "challenge"))
    notice = await club.ask(club.alice, "privacy")
    sent = answer(await club.alice.click(notice, label="Send me my data"))
    assert json.loads(await sent.attachments[0].read())["bars"][0]["guild_id"] == club.guild.id


async def test_a_cheats_games_are_all_voided_in_one_step(club, monkeypatch):
    monkeypatch.setattr("bot.club.rules.moderation.GAMES_AT_ONCE", 2)
    for victim in (club.bob, club.carol, club.bob):
        await club.win(club.alice, victim)
    await club.win(club.carol, club.bob)
    friendly = await club.win(club.alice, club.bob, rated=False)
    running = await club.start(club.carol, club.alice)
    assert "their 4 rated or tournament games" in text(
        await club.ask(club.manager, "bar", player=club.alice)
    )
    await bar(club, club.alice, "Bar and void")

    board = text(await club.ask(club.bob, "leaderboard"))
    assert re.findall(r"(\w+)\*\* · (\d+)", board) == [("carol", "1662"), ("bob", "1338")]
    assert running["voided"] and not friendly["voided"]
    async with club.env.bot.ctx.db.read() as tx:
        assert (await audit(tx)).problems == []


async def test_a_barred_organiser_loses_their_say_until_the_bar_is_lifted(club):
    standings = await club.ask(club.alice, "tournament", name="Cup")
    panel = answer(await club.alice.click(standings, label="Manage"))
    asked = await bar(club, club.alice)
    assert "barred" in private(await club.press_stale(club.alice, panel, "call_off:1:1"))
    lounge = club.guild.create_text_channel("lounge")
    assert answer(await club.alice.slash(lounge, "tournament")).ephemeral
    await club.press_stale(club.manager, asked, f"lift:{club.alice.id}")
    await club.press_stale(club.alice, panel, "call_off:1:1")
    assert club.sql("SELECT state FROM tournaments") == [("cancelled",)]


async def test_a_void_corrects_the_ratings_on_later_boards_and_is_not_offered_twice(
    club, monkeypatch
):
    monkeypatch.setattr("storage.ratings.PROVISIONAL_GAMES", 1)
    struck = await club.win(club.alice, club.bob)
    later = await club.win(club.carol, club.alice)
    assert "rating 1338" not in text(later.board)
    await club.manager.click(await club.ask(club.manager, "void", game=struck.id), label="Void")
    assert "**alice**: rating 1338 (−162)" in text(later.board)
    again = await club.ask(club.manager, "void", game=struck.id)
    assert "voided already" in text(again) and not labels(again)


async def test_a_manager_cannot_void_their_way_out_of_a_loss(club):
    lost, running = await club.win(club.alice, club.manager), await club.start(club.manager)
    for table in (lost, running):
        assert "another manager" in private(await club.slash(club.manager, "void", game=table.id))
        await club.press_stale(club.manager, table.board, f"void:{table.id}")
    assert "Bar and void" not in labels(await club.ask(club.manager, "bar", player=club.manager))
    others = await club.win(club.alice, club.carol)
    asked = await club.ask(club.manager, "bar", player=club.alice)
    assert "their 1 rated" in text(asked) and "another manager" in text(asked)
    await club.manager.click(asked, label="Bar and void")
    assert others["voided"] and not lost["voided"] and not running["voided"]
    won = await club.win(club.manager, club.carol)
    await club.manager.click(await club.ask(club.manager, "void", game=won.id), label="Void")
    assert won["voided"]
