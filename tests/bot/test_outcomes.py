"""A title is won by play, and every message tells the same outcome."""

import pytest

from bot.tournaments.rules import details
from storage.times import DAY, MINUTE
from tests.bot.test_knockouts import knockout
from tests.bot.test_matches import end
from tests.bot.test_tournament_winners import bar, titles, two_boards, void, win
from tests.bot.test_tournaments import Night
from tests.screen import answer, labels, private, text
from tests.table import Table


async def leave(night, player):
    await player.click(answer(await player.click(night.standings, label="Leave")), label="Leave")


async def in_the_brackets_box(club):
    async with club.env.bot.ctx.db.read() as tx:
        return (await details.load(tx, 1)).bracket[-1]


async def warning(club, table):
    return text(await club.ask(club.manager, "void", game=table.id))


@pytest.mark.parametrize("top_seed_comes", [False, True])
async def test_forfeits_alone_win_no_cup(club, top_seed_comes):
    night = await knockout(club, 4, games=1, days=1)
    p0, p1, p2, _p3 = night.players.values()
    for player in (p1, p2):
        await night.ready(player)
    await night.finish_round()
    await club.env.advance_time(DAY)
    if top_seed_comes:
        await night.ready(p0)
    await club.env.advance_time(DAY)
    assert await titles(club) == [] and await in_the_brackets_box(club) == [None]
    assert "no winner" in night.words() and "🏆" not in night.words()
    assert "higher seed wins" not in (await night.all_rounds()).split("**Final**")[1]


async def test_a_final_that_is_played_out_counts_though_both_have_left(club):
    night = await knockout(club, 4, games=1)
    await night.finish_round()
    (final,) = night.tables()
    for player in (final.south, final.north):
        await leave(night, player)
    await win(final, final.north)
    assert await titles(club) == [final.north.id] == await in_the_brackets_box(club)
    assert "`1` **p1** (2) · 🏆\n`2` **p0** (1) · Final" in night.words()
    play_off = await club.slash(
        club.manager, "tournament", name="Again", format="knockout", after=1, top=2
    )
    assert "Fewer than two" in private(play_off), "nobody who left is entered in another"


@pytest.mark.parametrize(
    ("top_seed_stays", "times", "line"),
    [
        (False, 3, "0–1 **p1** (2) · by time spent ready"),
        (True, 3, "0–1 **p1** (2) · by time spent ready"),
        (True, 1, "½–½"),
        (False, 0, "0–0"),
    ],
)
async def test_the_time_spent_ready_decides_a_game_that_was_not_played(
    club, top_seed_stays, times, line
):
    night = await knockout(club, 2, days=1)
    p0, p1 = night.players.values()
    for _ in range(4):
        waiting = answer(await night.ready(p0))
    if not top_seed_stays:
        await p0.click(waiting, label="Stop waiting")
    for _ in range(times):
        await club.env.advance_time(20 * MINUTE)
        await night.ready(p1)
    await club.env.advance_time(DAY)
    assert line in await night.all_rounds()


async def test_a_forfeit_does_not_share_the_title_with_a_win(club):
    played, missed = await two_boards(Night(club))
    await win(played, played.south)
    await missed.play("A")
    await club.env.advance_time(300)
    assert missed["reason"] == "forfeit" and await titles(club) == [played.south.id]


async def test_a_void_final_has_no_winner_anywhere(club):
    night = await knockout(club, 2, games=1)
    (final,) = night.tables()
    await night.finish_round()
    assert "**Cup** will have no winner" in await warning(club, final)
    await void(club, final)
    assert await titles(club) == [] and not night.tables()
    assert "no winner" in night.words() and "🏆" not in night.words()
    assert "two more games" not in text(final.board) and "no winner" in text(final.board)


async def test_a_void_in_an_open_round_is_played_off_as_promised(club):
    night = await knockout(club, 4, games=1)
    semi, _other = night.tables()
    await win(semi, semi.south)
    assert "match will go on" in await warning(club, semi)
    await void(club, semi)
    assert len(night.tables()) == 2 and "two more games" in text(semi.board)


async def test_the_standings_name_the_finalists_of_the_bracket(club):
    night = await knockout(club, 4, games=1)
    p0, p1, _p2, _p3 = night.players.values()
    for _ in range(2):
        await night.finish_round()
    await bar(club, p0, "Bar and void")
    assert await titles(club) == [p1.id]
    assert "**p3** (4) · Semi-finals" in night.words()
    assert "**p0** (1) had already gone through" in await night.all_rounds()


async def test_whoever_beat_a_cheat_keeps_the_title(club):
    night = await knockout(club, 2, games=1)
    p0, p1 = night.players.values()
    await night.finish_round()
    await bar(club, p1, "Bar and void")
    assert await titles(club) == [p0.id]


async def test_a_void_does_not_reopen_a_match_that_has_ended(club):
    first = await club.start(club.alice, club.bob, games=3)
    await end(first, club.alice)
    last = Table(club, first.id + 1, first.north, first.south)
    await end(last, club.alice)
    assert "match will end unfinished" in await warning(club, first)
    await void(club, first)
    assert "goes on" not in text(last.board) and "Rematch" in labels(last.board)
