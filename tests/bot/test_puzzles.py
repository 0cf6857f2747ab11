import json
import re

import pytest

from bot.learning.rules.puzzles import find
from engine import puzzles
from storage.times import DAY, HOUR, MINUTE
from tests.screen import answer, buttons, labels, press_pit, private, text


def today(club):
    return puzzles.of_the_day(club.now // DAY)


async def solve(club, player, card=None, puzzle=None):
    card = card or await club.ask(player, "puzzle")
    for question in (puzzle or today(club)).questions:
        await press_pit(player, card, question.best)
    return card


def shown(card):
    return find(int(buttons(card)[0]["custom_id"].split(":")[1]))


async def miss(player, card):
    first = shown(card).questions[0]
    await press_pit(player, card, next(pit for pit in first.lines if pit != first.best))


async def practise(club, player, card, times):
    """Solve so many in a row, and return them."""
    solved = []
    for _ in range(times):
        solved.append(shown(card))
        await solve(club, player, card, solved[-1])
        await player.click(card, custom_id=buttons(card)[0]["custom_id"])
    return solved


async def have_played(club, player, *variants):
    for variant in variants:
        table = await club.play(player, variant=variant)
        await table.press(table.pits()[0])


async def puzzle_rating(club, player):
    found = re.search(r"Puzzle rating\D+(\d+)", text(await club.ask(player, "profile")))
    return found and int(found[1])


async def past_daily(club, player, position):
    day = next(day for day in range(732) if puzzles.of_the_day(day).position == position)
    return answer(await club.press_stale(player, await club.ask(player, "help"), f"daily:{day}"))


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
    dailies = {puzzles.of_the_day(day, "walak-pussa").id for day in range(732)}
    assert not dailies & {puzzle.id for puzzle in puzzles.for_practice("walak-pussa")}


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
    puzzle = shown(card)
    first = puzzle.questions[0]
    await press_pit(club.alice, card, next(pit for pit in first.lines if pit != first.best))
    assert "forces no win within 3 moves" in text(card)
    await club.alice.click(card, label="Try again")
    assert "North had no way out" in text(await solve(club, club.alice, card, puzzle))


async def test_practice_is_in_the_game_that_one_plays_or_else_the_servers(club):
    await club.slash(club.manager, "server", variant="oware")
    await have_played(club, club.alice, "avalanche", "avalanche", "kalah")
    await (await club.start(club.bob, club.carol, variant="walak-pussa:rounds=3")).press("A")
    # Carol has a board, but has yet to move.
    for player, game in [
        (club.alice, "Avalanche"),
        (club.bob, "Walak-pussa"),
        (club.carol, "Oware"),
    ]:
        card = await club.ask(player, "puzzle")
        await player.click(card, label=f"Practise {game}")
        assert f"### Puzzle\n-# {game} · Easy" in text(card)
        assert f"{game} · Hard" in text(await club.ask(player, "puzzle", difficulty=3))

    card = await solve(club, club.alice)
    await club.alice.click(card, label="Another puzzle")
    assert "Avalanche · Easy" in text(card)


async def test_practice_gets_harder_and_earns_a_rating_that_a_newcomer_does_not_see(club):
    await club.slash(club.alice, "settings", boards="text")
    card = await club.ask(club.alice, "puzzle", variant="congkak")
    solved = await practise(club, club.alice, card, 4)
    assert await puzzle_rating(club, club.alice) is None
    await club.restart()
    solved += await practise(club, club.alice, card, 7)
    assert [each.difficulty for each in solved] == [1] * 4 + [2] * 6 + [3]
    assert {each.rules for each in solved} == {"congkak"}
    best = await puzzle_rating(club, club.alice)

    await miss(club.alice, card)
    lower = await puzzle_rating(club, club.alice)
    assert lower < best and f"Puzzle rating: {lower} (−{best - lower})" in text(card)
    await miss(club.alice, await club.ask(club.alice, "puzzle", variant="congkak"))
    assert "Medium" in text(await club.ask(club.alice, "puzzle", variant="congkak"))


async def test_only_the_first_try_at_a_practice_puzzle_is_rated(club):
    await club.slash(club.alice, "settings", boards="text")
    card = await club.ask(club.alice, "puzzle", difficulty=1)
    *_, last = await practise(club, club.alice, card, 5)
    before = await puzzle_rating(club, club.alice)
    for pit in last.questions[0].lines:
        await club.press_stale(club.alice, card, f"solve:{last.id}:0:{pit}")
    await solve(club, club.alice)
    assert before and await puzzle_rating(club, club.alice) == before

    card = await club.ask(club.alice, "puzzle", difficulty=2)
    await miss(club.alice, card)
    after = await puzzle_rating(club, club.alice)
    await club.alice.click(card, label="Try again")
    assert "rating" not in text(await solve(club, club.alice, card, shown(card)))
    assert await puzzle_rating(club, club.alice) == after < before


async def test_a_chosen_difficulty_stays_and_its_puzzles_come_round_in_turn(club):
    await club.slash(club.alice, "settings", boards="text")
    card = await club.ask(club.alice, "puzzle", variant="oware", difficulty=1)
    seen = await practise(club, club.alice, card, 6)
    for _ in range(46):
        seen.append(shown(card))
        await club.press_stale(club.alice, card, "practice:oware:1")
    assert {(each.rules, each.difficulty) for each in seen} == {("oware", 1)}
    assert len({each.id for each in seen}) == 50 and seen[50:] == seen[:2]
    assert "does nothing" in private(await club.press_stale(club.alice, card, "practice:go:1"))


async def test_a_puzzle_rating_is_shown_only_where_its_player_is_known_and_can_be_erased(club):
    await practise(club, club.alice, await club.ask(club.alice, "puzzle", difficulty=1), 5)
    rating = await puzzle_rating(club, club.alice)
    assert str(rating) in text(await club.ask(club.bob, "profile", player=club.alice))
    other = club.env.create_guild("Other")
    there = other.create_text_channel("there")
    alice, bob = other.add_member(club.alice.user), other.add_member(club.bob.user)
    assert "Puzzle" not in text(answer(await bob.slash(there, "profile", player=alice)))
    assert str(rating) in text(answer(await alice.slash(there, "profile")))

    notice = await club.ask(club.alice, "privacy")
    assert "puzzle rating" in text(notice)
    sent = answer(await club.alice.click(notice, label="Send me my data"))
    data = json.loads(await sent.attachments[0].read())
    assert data["puzzle_ratings"][0]["rating"] == rating and len(data["practice"]) == 6
    for _ in range(2):
        await club.alice.click(notice, label="Erase me")
    assert await puzzle_rating(club, club.alice) is None


@pytest.mark.parametrize(
    ("position", "rule"),
    [
        ("2,1,1,1,4,4/0,1,0,0,0,0 11-23 s", "New to Kalah? Last seed in an empty pit of yours"),
        ("1,0,3,0,0,3/2,0,0,1,3,5 15-15 s", "New to Kalah? Last seed in your store: move again."),
        ("1,7,0,5,0,0/0,0,0,0,3,2 10-20 s", "New to Kalah? When a row is empty"),
        ("5,0,3,1,0,2/0,5,3,1,0,0 23-5 s", "New to Oware? Last seed makes 2 or 3"),
        ("1,1,0,2,0,0,0/0,0,1,1,1,0,0 23-26 s", "lift them and sow on. If it is empty, eat"),
    ],
)
async def test_a_daily_puzzle_in_a_new_game_brings_the_rule_that_solves_it(club, position, rule):
    card = await past_daily(club, club.alice, position)
    assert rule in text(card) and text(card).count("💡") == 1
    await have_played(club, club.alice, shown(card).rules)
    assert "💡" not in text(await past_daily(club, club.alice, position))


async def test_a_new_games_rule_and_the_way_to_practice_are_in_japanese(club):
    with club.locale("ja"):
        card = await club.ask(club.alice, "puzzle")
    assert "が初めての方へ" in text(card) and "カラハを練習" in labels(card)


@pytest.mark.parametrize("boards", ["text", "still"])
async def test_buttons_have_colours_only_where_a_picture_does(club, boards):
    def has_colours(card):
        return any(button.get("emoji") for button in buttons(card))

    await club.slash(club.alice, "settings", boards=boards)
    card = await club.ask(club.alice, "puzzle", difficulty=2)
    assert has_colours(card) == (boards != "text")
    await press_pit(club.alice, card, shown(card).questions[0].best)
    assert has_colours(card) == (boards != "text")
    assert has_colours(await club.ask(club.alice, "learn")) == (boards != "text")
    assert not has_colours(await club.ask(club.alice, "solitaire"))


@pytest.mark.parametrize(
    ("variant", "task", "pit"),
    [
        ("togyzkumalak", "82 seeds win", r"#\d"),
        ("bestemshe", "26 seeds win", r"#\d"),
        ("mangala", "Only one move wins", "[A-F]"),
    ],
)
async def test_practice_speaks_as_the_games_own_players_do(club, variant, task, pit):
    await have_played(club, club.alice, variant)
    card = await club.ask(club.alice, "puzzle", difficulty=2)
    puzzle = shown(card)
    assert puzzle.rules == variant and task in text(card)
    await miss(club.alice, card)
    assert re.search(f"South sowed {pit}.*Not {pit}:", text(card), re.DOTALL)
    await club.alice.click(card, label="Try again")
    assert "Solved!" in text(await solve(club, club.alice, card, puzzle))
