"""Leaderboards, profiles, history and moderation."""

import random
import re

from bot.audit import audit
from engine import new_game
from storage.times import DAY
from tests.screen import alt, answer, buttons, labels, private, text


def order(message):
    return re.findall(r"`(\d+)` \*\*(\w+)\*\*", text(message))


async def test_pages_always_show_your_own_rank(club):
    rng, guild = random.Random(1), club.guild.id
    players = {n: f"p{n}" for n in range(1, 25)} | {club.alice.id: "alice"}
    for user_id, name in players.items():
        club.sql(
            "INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)", guild, user_id, name
        )
        club.sql(
            "INSERT INTO ratings VALUES (?, 'kalah', ?, 0, 80, 0.06, 9, 2, 1, 3, 9e9, 0)",
            *(guild, user_id),
        )
        rating = 1400.5 if name == "alice" else rng.choice([1400.25, 1400.5, 1400.75, 1401, 1650])
        club.sql("UPDATE ratings SET rating = ? WHERE user_id = ?", rating, user_id)
    rows = club.sql("SELECT user_id, rating FROM ratings ORDER BY -rating, 1")
    ranked, shown = [players[u] for u, _ in rows], [round(rating) for _, rating in rows]
    expected = [
        (str(shown.index(each) + 1), name) for each, name in zip(shown, ranked, strict=True)
    ]
    own = expected[ranked.index("alice")]

    first = await club.ask(club.alice, "leaderboard")
    assert order(first) == [*expected[:10], own]
    assert "9 won, 2 drawn, 1 lost · won 3 in a row" in text(first)
    second = answer(await club.bob.click(first, label="Next"))
    assert second.ephemeral and order(second) == expected[10:20]
    assert "**bob** is not on this board" in text(second)
    await club.bob.click(second, label="Next")
    assert order(second) == expected[20:]


async def test_established_come_first_and_the_idle_drop_off_until_they_play(club):
    dan = club.join("dan")
    for _ in range(5):
        await club.win(club.alice, club.bob)
    await club.win(club.carol, dan)
    board = await club.ask(club.alice, "leaderboard")
    assert [name for _, name in order(board)] == ["alice", "bob", "carol", "dan"]

    await club.env.advance_time(90 * DAY + 1)
    assert not order(await club.ask(club.alice, "leaderboard"))
    await club.win(club.bob, dan)
    assert [name for _, name in order(await club.ask(dan, "leaderboard"))] == ["bob", "dan"]


async def test_a_months_board_ranks_by_that_months_results(club):
    for _ in range(2):
        await club.win(club.alice, club.bob)
    await club.env.advance_time(31 * DAY)
    await club.win(club.bob, club.carol)
    now = await club.ask(club.alice, "leaderboard", period="month")
    assert order(now) == [("1", "bob"), ("2", "carol")] and "**bob** · 1 point" in text(now)
    before = answer(await club.alice.click(now, label="Last month"))
    assert order(before) == [("1", "alice"), ("2", "bob")] and "2 points" in text(before)


async def test_a_months_board_breaks_ties_by_losses_and_always_shows_your_own_rank(club):
    await club.win(club.alice, club.bob)
    await club.win(club.bob, club.carol)
    for n in range(1, 13):
        club.sql(
            "INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)",
            club.guild.id,
            n,
            f"p{n}",
        )
        club.sql(
            "INSERT INTO month_results SELECT guild_id, variant, month, ?, 1, 0, 2, ? "
            "FROM month_results LIMIT 1",
            *(n, n % 3),
        )
    ranked = "p3 p6 p9 p12 alice p1 p4 p7 p10 bob p2 p5 p8 p11 carol"
    ranks = ["1"] * 5 + ["6"] * 5 + ["11"] * 4 + ["15"]
    expected = list(zip(ranks, ranked.split(), strict=True))
    board = await club.ask(club.carol, "leaderboard", period="month")
    assert order(board) == [*expected[:10], expected[-1]]
    ahead = re.findall(r"(\w+)\*\* .*\n.*ahead on fewer losses", text(board))
    assert ahead == ranked.split()[:5]
    board = await club.ask(club.bob, "leaderboard", period="month")
    (onward,) = (label for label in labels(board) if "Next" in label)
    assert order(answer(await club.bob.click(board, label=onward))) == [*expected[10:], expected[9]]


async def test_the_computer_board_counts_only_unaided_wins(club):
    won = new_game()
    rng = random.Random(0)
    while not (won.is_over and won.outcome.winner == 0 and won.moves[-1].isupper()):
        won = new_game() if won.is_over else won.play(rng.choice(won.legal_moves()))
    *_, nearly, _ = won.history()
    for player, level, aided in [(club.alice, 2, 0), (club.alice, 5, 1), (club.bob, 3, 0)]:
        table = await club.play(player, level=level)
        await table.jump_to(nearly)
        club.sql("UPDATE games SET helped = ? WHERE id = ?", aided, table.id)
        await table.press(won.moves[-1])
    await (await club.play(club.carol, level=6)).resign(club.carol)
    board = await club.ask(club.carol, "leaderboard", period="computer")
    assert re.findall(r"(\w+)\*\* · Level (\d)", text(board)) == [("bob", "3"), ("alice", "2")]
    club.sql("UPDATE games SET level = 3")
    assert [
        rank for rank, _ in order(await club.ask(club.bob, "leaderboard", period="computer"))
    ] == ["1", "1"]


async def test_only_a_pairs_first_games_of_the_day_are_rated(club):
    early = await club.ask(club.alice, "challenge")
    assert "rated games" not in text(early) and "each day" not in text(early)
    for _ in range(5):
        await club.win(club.alice, club.bob)
    offer = await club.ask(club.bob, "challenge", opponent=club.alice, variant="oware")
    assert "Unrated, because you two have had today's 5" in text(offer)
    await club.bob.click(early, label="Accept")
    assert "Unrated · Daily limit reached" in text(early)
    assert (await club.start(north=club.carol))["rated"]
    notice = await club.ask(club.bob, "privacy")
    for _ in range(2):
        await club.bob.click(notice, label="Erase me")
    assert not (await club.start(club.bob, club.alice))["rated"], "being erased is no way round"
    await club.env.advance_time(DAY)
    assert (await club.start())["rated"]


async def test_voiding_a_game_recomputes_ratings_as_if_it_had_not_been_played(club):
    farmed = await club.win(club.alice, club.bob)
    await club.win(club.carol, club.alice)
    asked = await club.ask(club.manager, "void", game=farmed.id)
    assert "Manage Server" in private(await club.press_stale(club.bob, farmed.board, "void:1"))
    await club.manager.click(asked, label="Void")

    assert "voided" in text(farmed.board)
    board = await club.ask(club.alice, "leaderboard")
    assert re.findall(r"(\w+)\*\* · (\d+)", text(board)) == [("carol", "1662"), ("alice", "1338")]
    async with club.env.bot.ctx.db.read() as tx:
        assert (await audit(tx)).problems == []


async def test_a_profile_has_ratings_records_head_to_head_and_a_chart(club):
    assert "No finished games" in text(await club.ask(club.alice, "profile"))
    await club.win(club.alice, club.bob)
    await club.win(club.alice, club.carol, seeds=6)
    await club.win(club.bob, club.alice, variant="oware")
    await club.win(club.alice, club.bob, variant="congkak", rated=False)
    profile = await club.ask(club.bob, "profile", player=club.alice)
    assert "**Kalah** · 1751? · rank 1 of 3\n-# Rated: 2 won, 0 drawn, 0 lost" in text(profile)
    assert "**Congkak**\n-# Unrated: 1 won" in text(profile)
    assert "**bob** against them, rated or not: 1 won, 0 drawn, 2 lost" in text(profile)
    assert alt(profile).startswith("Kalah rating: from 1500 to 1751")
    assert "to 1338" in alt(answer(await club.bob.click(profile, label="Oware")))


async def test_history_pages_and_replays(club):
    for _ in range(6):
        await club.win(club.alice, club.carol, rated=False)
    table = await club.start()
    await table.play("CFb")
    await table.resign(club.alice)
    history = await club.ask(club.carol, "history", player=club.alice)
    assert "Kalah against **bob** · lost" in text(history) and "1 / 2" in labels(history)

    replay = answer(await club.carol.click(history, custom_id=buttons(history)[0]["custom_id"]))
    for label, says in [
        ("Forward", "Move 1 of 3\n**alice** sowed C"),
        ("End", "**alice** resigned"),
        ("Back", "Move 2 of 3\n**alice** sowed F"),
        ("Start", "Move 0 of 3"),
    ]:
        await club.carol.click(replay, label=label)
        assert says in text(replay)
    await club.carol.click(replay, label="Play as GIF")
    assert replay.attachments[0].filename == "board.gif" and "whole game" in alt(replay)


async def test_last_months_board_has_only_last_months_figures(club):
    await club.win(club.alice, club.bob)
    await club.env.advance_time(31 * DAY)
    for _ in range(2):
        await club.win(club.bob, club.alice)
    board = text(await club.ask(club.alice, "leaderboard", period="last-month"))
    assert "`2` **bob** · 0 points\n-# 0 won, 0 drawn, 1 lost\n" in board


async def test_a_public_board_shames_nobody_and_has_current_names(club):
    for _ in range(2):
        await club.win(club.alice, club.bob)
    club.env.backend.guilds[club.guild.id].members[club.bob.id].nick = "Robert"
    await club.slash(club.bob, "help")
    board = text(await club.ask(club.carol, "leaderboard"))
    assert "won 2 in a row" in board and "lost 2" not in board
    assert "carol" not in board and "**Robert**" in board


async def test_a_profile_and_history_tell_rated_games_from_the_rest(club):
    await club.win(club.alice, club.bob)
    await club.win(club.bob, club.alice, rated=False)
    profile = text(await club.ask(club.alice, "profile"))
    assert "Rated: 1 won, 0 drawn, 0 lost\n-# Unrated: 0 won, 0 drawn, 1 lost" in profile
    await club.slash(club.alice, "tournament", name="Cup")
    club.sql("UPDATE games SET tournament_id = 1, round = 1 WHERE id = 1")
    history = text(await club.ask(club.alice, "history"))
    assert "Game 1 · Rated · Tournament ·" in history and "Game 2 · Unrated · <t" in history


async def test_the_first_page_says_who_leads_who_climbs_and_why_a_new_player_is_lower(club):
    for _ in range(5):
        await club.win(club.alice, club.bob)
    dan = club.join("dan")
    await club.win(club.carol, dan)
    await club.env.advance_time(8 * DAY)
    for _ in range(2):
        await club.win(dan, club.carol)
    board = text(await club.ask(club.carol, "leaderboard"))
    assert "**carol** · rank 4 of 4\n> 📈 **dan** · up 1 place, to rank 3\n`1`" in board
    assert re.findall(r"(\w+)\*\* · \d+ 👑", board) == ["alice"]
    assert "**New players rank lower until game 5**\n`3` **dan**" in board
    await club.env.advance_time(8 * DAY)
    assert "📈" not in text(await club.ask(club.carol, "leaderboard"))
