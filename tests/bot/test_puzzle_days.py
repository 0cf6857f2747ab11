"""The daily puzzle goes by each server's own game and midnight."""

from engine.puzzles import of_the_day
from storage.times import DAY, HOUR
from tests.bot.test_puzzles import miss, shown, solve
from tests.screen import answer, private, text

EAST, WEST = "Pacific/Kiritimati", "America/Los_Angeles"


async def at_noon(club):
    """Go on to noon in UTC, and return the date. It is then 02:00 the next day in the east."""
    await club.env.advance_time((12 * HOUR - club.now) % DAY)
    return club.now // DAY


def elsewhere(club, variant=None, zone=None):
    """Put Alice in another server, and return her with a way to open its puzzle."""
    guild = club.env.create_guild("Other")
    channel, alice = guild.create_text_channel("there"), guild.add_member(club.alice.user)
    sql = """INSERT INTO servers (guild_id, rules, chose_game, timezone, clock, threads)
        VALUES (?, ?, ?, ?, 86400, 0)"""
    club.sql(sql, guild.id, variant or "kalah", bool(variant), zone)

    async def ask():
        return answer(await alice.slash(channel, "puzzle"))

    return alice, ask


async def test_a_zone_moves_only_the_midnight_and_kalah_can_be_chosen(club):
    while of_the_day(day := await at_noon(club) + 1).rules == "kalah":
        await club.env.advance_time(DAY)
    await club.slash(club.manager, "server", timezone=EAST)
    assert shown(await club.ask(club.alice, "puzzle")) == of_the_day(day)
    await club.slash(club.manager, "server", variant="kalah")
    card = await club.ask(club.alice, "puzzle")
    assert shown(card) == of_the_day(day, "kalah") != of_the_day(day)
    await solve(club, club.alice, card, shown(card))
    assert f"<t:{(day + 1) * DAY - 14 * HOUR}:R>" in text(await club.ask(club.alice, "puzzle"))
    assert "Kalah" in text(answer(await club.alice.click(card, label="Share result")))


async def test_misses_follow_their_own_puzzle_and_a_date_counts_once(club):
    day = await at_noon(club)
    await club.slash(club.manager, "server", variant="mangala")
    alice, ask = elsewhere(club, "mangala")
    await miss(alice, await ask())
    card = await solve(club, club.alice, puzzle=of_the_day(day, "mangala"))
    assert "1 miss · 🔥 1-day" in text(await ask())

    await club.slash(club.manager, "server", variant="bestemshe")
    await solve(club, club.alice, puzzle=of_the_day(day, "bestemshe"))
    assert "first try · 🔥 1-day" in text(await club.ask(club.alice, "puzzle"))
    assert private(await club.alice.click(card, label="Solvers")).count("alice") == 1


async def test_dates_solved_out_of_order_make_one_streak(club):
    day = await at_noon(club)
    alice, ask = elsewhere(club, "congkak", EAST)
    assert "1-day" in text(await solve(club, alice, await ask(), of_the_day(day + 1, "congkak")))
    assert "1-day" in text(await solve(club, club.alice))
    assert "2-day" in text(await ask())


async def test_a_date_that_has_not_begun_here_gives_nothing_away(club):
    day, card = await at_noon(club), await club.ask(club.alice, "help")
    for ahead in (1, 3):
        puzzle = of_the_day(day + ahead, "mangala")
        for forged in (
            f"daily:{day + ahead}",
            f"puzzle:{puzzle.id}:0",
            f"solve:{puzzle.id}:0:{puzzle.questions[0].best}",
            f"study_puzzle:{puzzle.id}",
        ):
            assert "has not begun here" in private(await club.press_stale(club.alice, card, forged))
    position = of_the_day(day + 1, "mangala").game_at(0).named_notation()
    assert "`/puzzle`" in private(await club.slash(club.alice, "analyse", position=position))


async def test_a_date_that_is_over_here_still_takes_misses_and_keeps_its_solution(club):
    day = await at_noon(club)
    puzzle, card = of_the_day(day), await club.ask(club.alice, "puzzle")
    alice, ask = elsewhere(club, zone=WEST)
    await club.env.advance_time(15 * HOUR)
    study = f"study_puzzle:{puzzle.id}"
    assert "give away" in private(await club.press_stale(club.alice, card, study))
    await miss(club.alice, card)
    await club.alice.click(card, label="Try again")
    assert "streak" not in text(await solve(club, club.alice, card, puzzle))
    assert "final lead" in private(await club.alice.click(card, label="Study"))
    await solve(club, alice, await ask(), puzzle)
    assert "1 miss · 🔥 1-day" in text(await ask())

    card = await club.ask(club.bob, "help")
    await club.env.advance_time(10 * HOUR)
    assert "final lead" in private(await club.press_stale(club.bob, card, study))


async def test_a_forged_button_skips_no_question(club):
    while (puzzle := of_the_day(club.now // DAY)).difficulty == 1:
        await club.env.advance_time(DAY)
    card, last = await club.ask(club.alice, "puzzle"), puzzle.difficulty - 1
    for forged in (
        f"puzzle:{puzzle.id}:{last}",
        f"solve:{puzzle.id}:{last}:{puzzle.questions[last].best}",
    ):
        assert "give away" in private(await club.press_stale(club.alice, card, forged))
