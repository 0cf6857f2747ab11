from bot.learning.rules.puzzles import find
from engine import puzzles
from storage.times import DAY, HOUR, MINUTE
from tests.club import answer, buttons, press_pit, private, text


def today(club):
    return puzzles.of_the_day(club.now // DAY)


async def solve(club, player, card=None, puzzle=None):
    card = card or await club.ask(player, "puzzle")
    for question in (puzzle or today(club)).questions:
        await press_pit(player, card, question.best)
    return card


async def test_the_days_puzzle_is_private_and_a_miss_shows_the_refutation(club):
    while today(club).rules == "oware":
        await club.env.advance_time(DAY)
    card = await club.ask(club.alice, "puzzle")
    assert card.ephemeral and "Puzzle of the day" in text(card)
    first = today(club).questions[0]
    pit, line = next(
        (pit, line) for pit, line in first.lines.items() if line.moves and pit != first.best
    )
    await press_pit(club.alice, card, pit)
    assert f"Not {pit}: with best play you lose by {-line.margin}." in text(
        card
    ) and f"North sowed {line.moves.lstrip('ABCDEFG')[0]}" in text(card)
    await club.restart()
    await club.alice.click(card, label="Try again")
    assert "Solved!" in text(await solve(club, club.alice, card))

    await solve(club, club.bob)
    again = await club.ask(club.alice, "puzzle")
    assert "You have solved this one.\n1 miss · 🔥 1-day streak" in text(again)
    await club.alice.click(again, label="Play it again")
    await solve(club, club.alice, again)
    board = private(await club.alice.click(card, label="Solvers"))
    assert "`1` **bob** · first try" in board and "`2` **alice** · 1 miss" in board


async def test_a_streak_grows_by_the_day_and_breaks_on_a_day_missed(club):
    seen = set()
    for days_later, streak in [(0, 1), (1, 2), (1, 3), (2, 1)]:
        await club.env.advance_time(days_later * DAY)
        seen.add(today(club).id)
        assert f"{streak}-day streak" in text(await solve(club, club.alice))
    assert len(seen) == 4


async def test_solvers_of_one_server_do_not_show_in_another(club):
    await solve(club, club.alice)
    other = club.env.create_guild("Other")
    channel, alice = other.create_text_channel("there"), other.add_member(club.alice.user)
    card = answer(await alice.slash(channel, "puzzle"))
    assert "Nobody here" in private(await alice.click(card, label="Solvers"))


async def test_practice_is_by_game_and_difficulty_and_is_never_a_daily_puzzle(club):
    card = await club.ask(club.alice, "puzzle", variant="walak-pussa", difficulty=3)
    assert "### Puzzle\n-# Walak-pussa · Hard" in text(card)
    dailies = {puzzles.of_the_day(day).id for day in range(1000)}
    assert not dailies & {puzzle.id for puzzle in puzzles.for_practice()}


async def test_analyse_does_not_give_away_the_days_puzzle(club):
    puzzle = today(club)
    last = puzzle.game_at(puzzle.difficulty - 1)
    onward = next(
        g
        for g in map(puzzle.game_at(0).play, "".join(puzzle.questions[0].lines))
        if g.turn is not None
    )
    for game in (puzzle.game_at(0), last, onward):
        said = private(await club.slash(club.alice, "analyse", position=game.named_notation()))
        assert "today's `/puzzle`" in said


async def test_a_puzzle_opened_before_midnight_counts_just_after(club):
    await solve(club, club.alice)
    await club.env.advance_time(2 * DAY - 2 * MINUTE)
    puzzle = today(club)
    late, crossed, too_late = [
        await club.ask(player, "puzzle") for player in (club.alice, club.bob, club.carol)
    ]
    await club.env.advance_time(3 * MINUTE)
    assert "2-day streak" in text(await solve(club, club.alice, late, puzzle))
    assert "3-day streak" in text(await solve(club, club.alice))

    await solve(club, club.bob)
    asked = await club.slash(club.bob, "analyse", position=puzzle.position, variant=puzzle.rules)
    assert "`/puzzle`" in private(asked)
    await solve(club, club.bob, crossed, puzzle)
    assert "2-day streak" in text(await club.ask(club.bob, "puzzle"))

    await club.env.advance_time(HOUR)
    said = text(await solve(club, club.carol, too_late, puzzle))
    assert "Solved!" in said and "streak" not in said and "of the day" not in said


async def test_a_shared_result_gives_nothing_away(club):
    card = await club.ask(club.alice, "puzzle")
    first = today(club).questions[0]
    await press_pit(club.alice, card, next(pit for pit in first.lines if pit != first.best))
    await club.alice.click(card, label="Try again")
    await solve(club, club.alice, card)
    shared = answer(await club.alice.click(card, label="Share result"))
    assert not shared.ephemeral and not shared.attachments
    assert text(shared).startswith(
        "**alice** solved the puzzle of the day.\n🟥🟩 1 miss · 🔥 1-day streak\n-# Jan 1 · "
    )
    assert "find it" in private(await club.bob.click(shared, label="Solve"))
    forged = await club.press_stale(club.bob, shared, f"share:{club.now // DAY}")
    assert "no result to share" in private(forged)


async def test_an_oware_puzzle_asks_for_a_win_within_so_many_moves(club):
    card = await club.ask(club.alice, "puzzle", variant="oware", difficulty=2)
    assert "within 3 moves" in text(card)
    puzzle = find(int(buttons(card)[0]["custom_id"].split(":")[1]))
    first = puzzle.questions[0]
    await press_pit(club.alice, card, next(pit for pit in first.lines if pit != first.best))
    assert "forces no win within 3 moves" in text(card)
    await club.alice.click(card, label="Try again")
    assert "North had no way out" in text(await solve(club, club.alice, card, puzzle))
