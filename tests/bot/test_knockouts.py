"""Knockouts: seeding, matches, the tie-break and the bracket."""

import io

import pytest
from PIL import Image

from renderer.brackets import render_bracket
from renderer.palette import GOLD
from storage.times import DAY
from tests.bot.test_matches import end
from tests.bot.test_moderation import bar
from tests.bot.test_tournament_news import saying
from tests.bot.test_tournament_winners import titles, void
from tests.bot.test_tournaments import Night
from tests.screen import answer, labels, pinged, private, text


async def knockout(club, size, **options):
    night = await Night(club).open(size, format="knockout", **options)
    await night.start()
    return night


async def test_a_knockout_is_seeded_by_rating_and_gives_the_best_a_bye(club):
    night = await Night(club).open(3, format="knockout", games=1)
    p0, p1, p2 = night.players.values()
    await club.win(p2, p0)
    await night.start()
    assert "**p1** (2) vs **p0** (3)" in night.words() and "**p2** (1) · bye" in night.words()
    assert night.standings.attachments and pinged(*saying(club, "go straight through")) == {p2.id}
    assert "too late" in private(await club.press_stale(club.bob, night.standings, "join:1"))

    await club.slash(club.bob, "settings", boards="text")
    bracket = answer(await club.bob.click(night.standings, label="Bracket"))
    assert "**Final**\n**p2** (1) vs **p1** (2) or **p0** (3)" in night.words(bracket)
    assert not bracket.attachments

    await night.finish_round()
    assert "Out: **p1** (2)" in night.words()
    assert "**Cup**" not in private(await club.slash(p1, "games"))
    assert "knocked out" in private(await p1.click(night.standings, label="Leave"))
    await club.restart()
    await night.finish_round()
    assert pinged(*saying(club, "wins **Cup**!")) == {p0.id} == set(await titles(club))
    assert "`2` **p2** (1) · Final\n`3` **p1** (2) · Semi-finals" in night.words()


@pytest.mark.parametrize(
    ("winners", "champion", "line"),
    [
        ([1, 1], 1, "0–2 **p1** (2)"),
        ([0, 1, None, 1], 1, "1½–2½ **p1** (2)"),
        ([0, 1, 0, 1], 0, "2–2 **p1** (2) · the higher seed wins"),
    ],
)
async def test_a_final_of_two_with_its_tie_break(club, winners, champion, line):
    night = await knockout(club, 2)
    players = list(night.players.values())
    assert "two more games, and then the higher seed" in text(night.standings)
    for number, winner in enumerate(winners):
        (table,) = night.tables()
        assert table.south is players[number % 2] and table["round"] == 1
        assert f"game {number + 1} of {2 if number < 2 else 4}" in text(table.board)
        await end(table, None if winner is None else players[winner])
    assert not night.tables() and await titles(club) == [players[champion].id]
    assert line in await night.all_rounds()


async def test_the_best_of_a_finished_tournament_play_off(club):
    night = await Night(club).open(4, format="league", clock=DAY)
    await night.start()
    await club.env.advance_time(10)
    for table in night.tables():
        await end(table, max(table.south, table.north, key=lambda player: player.id))
    (offered,) = await club.alice.autocomplete(club.channel, "tournament", "after", "ｃｕ")
    terms = {"name": "Play-off", "format": "knockout", "after": offered["value"], "top": 2}
    assert "organiser or a server" in private(await club.slash(club.bob, "tournament", **terms))
    await club.slash(club.alice, "tournament", **terms)
    await club.env.advance_time(60)
    assert pinged(*saying(club, "You have qualified")) == set(list(night.players)[2:])
    assert "Join" not in labels(night.standings)
    assert "qualified" in private(await club.press_stale(club.bob, night.standings, "join:2"))
    await night.start()
    assert "**p3** (1) vs **p2** (2)" in night.words()


async def test_a_leaver_loses_the_rest_of_the_match(club):
    night = await knockout(club, 4, games=3)
    table = night.tables()[0]
    asked = answer(await table.south.click(night.standings, label="Leave"))
    await table.south.click(asked, label="Leave")
    await end(table, table.south)
    assert "**p0** (1) 0–1 **p3** (4) · forfeit" in night.words() and len(night.tables()) == 1


async def test_with_dates_the_higher_seed_goes_through_if_neither_shows_up(club):
    night = await knockout(club, 4, days=2)
    await night.ready(night.pairs()[0][1])
    await club.env.advance_time(2 * DAY)
    assert "**p1** (2) vs **p3** (4)" in night.words()


async def test_a_void_does_not_reopen_a_round_that_is_past(club):
    night = await knockout(club, 3, games=1)
    (semi,) = night.tables()
    await night.finish_round()
    await void(club, semi)
    (final,) = night.tables()
    await night.finish_round()
    await void(club, final)
    assert not night.tables() and await titles(club) == []
    await night.decide(final.south, final.north, "p1 wins")
    assert await titles(club) == [final.north.id]


def test_the_picture_follows_the_winner_to_the_middle():
    def gold(columns):
        image = Image.open(io.BytesIO(render_bracket(columns))).convert("RGB")
        halves = (image.crop((x, 0, x + 400, image.height)) for x in (0, 560))
        return [sum(n for n, colour in each.getcolors() if colour == GOLD) for each in halves]

    assert gold([[1, 4, 2, 3], [None, None], [None]]) == [0, 0]
    left, right = gold([[1, 4, 2, 3], [4, 2], [4]])
    assert left > right > 0


async def test_a_cheats_game_is_voided_though_it_was_past_the_daily_limit(club, monkeypatch):
    monkeypatch.setattr("bot.games.rules.starting.RATED_GAMES_A_DAY", 0)
    night = await Night(club).open(2, format="knockout", games=1)
    await night.start()
    (table,) = night.tables()
    await night.finish_round()
    await bar(club, night.players[min(night.players)], "Bar and void")
    assert table["voided"] and "0–1 **p1** (2) · forfeit" in await night.all_rounds()


@pytest.mark.parametrize("is_played", [False, True])
async def test_the_cup_is_beside_whoever_has_the_title(club, is_played):
    night = await Night(club).open(2, format="knockout", games=1, days=1)
    await night.start()
    first, second = night.players.values()
    if is_played:
        for player in (first, second):
            await night.ready(player)
        await end(*night.tables(), second)
    await club.env.advance_time(DAY)
    assert "Final standings" in night.words()
    assert night.words().count("🏆") == night.words().count("**p1** (2) · 🏆") == is_played
    await bar(club, second)
    assert "🏆" not in night.words() and await titles(club) == []
