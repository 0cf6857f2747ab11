"""A player is told what happened and why: the story, results, rounds and Why?."""

import re

import pytest

from bot.games.views import narration, position, why
from engine import Side, new_game
from engine.stages import stages
from engine.steps import NewRound
from renderer import render_move
from tests import pseudo
from tests.games import random_game
from tests.screen import alt, answer, buttons, enabled, labels, private, text

ROUNDS = "walak-pussa:rounds=3"
EVERY_RULE = ["kalah:capture=always", "oware", "congkak", "avalanche", f"{ROUNDS},style=1909"]
EVERY_RULE += ["togyzkumalak", "bestemshe", "mangala"]


@pytest.mark.parametrize(
    ("rules", "start", "pits", "says"),
    [
        ("kalah", None, "C", "4 seeds. The last seed fell in the store. That earns an extra move."),
        ("kalah", None, "CF", "extra move.\nS sowed F: 5 seeds. The last seed fell in N's d."),
        (
            "kalah",
            "4,7,4,4,4,4/0,0,0,1,0,4 0-0 n",
            "d",
            "The last seed fell in their own empty e, so it takes the 7 opposite in S's B. "
            "Seeds won: 8.",
        ),
        ("kalah:capture=always", "1,0,4,4,4,4/4,4,4,4,0,4 0-0 s", "A", "empty B, so it is won."),
        (
            "oware",
            "3,0,1,3,4,1/4,1,2,5,0,4 10-10 s",
            "E",
            "made 3 in N's c, so they are won. So are the 2s and 3s just before: N's b. "
            "Seeds won: 5.",
        ),
        ("oware", "1,0,0,0,0,2/1,2,0,0,0,0 21-21 s", "F", "since it would take all"),
        ("walak-pussa", None, "A", "the last seed was empty, so they eat the 6 in N's b."),
        (
            "walak-pussa",
            "1,1,0,5,0,3,0/4,1,1,1,1,1,1 18-18 s",
            "A",
            "A pearl necklace! Past more gaps they also eat: S's F, N's a. Seeds won: 12.",
        ),
        ("kalah", "0,0,0,0,0,1/1,0,0,8,0,4 22-12 s", "F", "left in their row: 13 seeds to N."),
        ("congkak", "1,0,0,0,0,0,0/0,0,0,0,0,0,0 50-47 s", "A", "N has no seeds and is passed"),
        (
            "avalanche",
            None,
            "BBCEABDDAEDC",
            "S sowed B, B, C, …, C: 12 moves in a row. Seeds won: 25.",
        ),
        (
            ROUNDS,
            "0,0,0,0,0,0,1/0,0,0,0,0,0,0 33-22 s",
            "G",
            "N had no move.\nRound 1 ended 34–22 for S.\nEach refilled their pits from what they "
            "won, and S kept 8 seeds in store. Closed for lack of seeds, and skipped: N's g. The "
            "part-filled pit and the one opposite start equal: S's B, N's f. Both are marked",
        ),
        (ROUNDS, "0,0,0,0,0,0,1/0,0,0,0,0,0,0 27-28 s", "G", "ended level, 28 each"),
    ],
)
def test_moves_are_told_from_their_steps(rules, start, pits, says):
    moves = new_game(rules, start).play_all(pits).last_moves(len(pits))
    assert says in narration.story(moves, "SN").replace("\u2060", "")


@pytest.mark.parametrize("rules", EVERY_RULE)
def test_no_pit_is_known_only_by_its_letter_case(rules):
    for game in random_game(rules, 4)[1:]:
        said = narration.story([game.last_move], ["South", "North"], game.rules)
        owned = r"(sowed|own|own empty|'s) [A-Ga-g]\b(, [A-Ga-g]\b)*"
        rest = re.sub(owned, "", said)
        assert not re.search(r"\b([B-Gb-g]\b|[Aa][.,:])", rest), said


@pytest.mark.parametrize("language", pseudo.LANGUAGES)
@pytest.mark.parametrize("rules", EVERY_RULE)
def test_why_has_a_rule_for_every_stage_and_alt_text_fits(rules, language):
    games = random_game(rules, 2)
    setting = {"players": "SN", "style": "text", "bottom": Side.SOUTH, "asked": (1, 1, 1)}
    with pseudo.speaking(language):
        for game in games[1:]:
            for stage in stages(game.last_move):
                card = why.page(game.rules, [game.last_move], stage.number, **setting)
                assert re.fullmatch(r"(?s).{9,}\n> \*\*.+\*\*.{9,}", card.parts[-2])
        assert len(position.alt_text(game, False, game.last_moves(len(games)))) <= 1024


@pytest.mark.parametrize(
    ("rules", "says"), [("kalah", "A to F, South's store, North's a"), ("oware", "but no store")]
)
def test_the_text_boards_route_says_whether_the_store_is_on_it(rules, says):
    assert says in position.text_board(new_game(rules))


@pytest.mark.parametrize(("rules", "first"), [("kalah", "a"), ("congkak", "g")])
def test_norths_buttons_follow_a_picture_with_north_at_the_bottom(rules, first):
    game = new_game(rules).play("B")
    assert position.move_buttons(game, "pit", bottom=Side.NORTH)[0][0].label[0] == first


async def test_the_opponent_is_shown_the_whole_turn(club):
    table = await club.start()
    await table.play("CF")
    assert "**alice** sowed C, F.\n" in text(table.board)
    assert "South sowed C: 4 seeds" in alt(table.board) and "North's d." in alt(table.board)
    assert "sowed C: 4 seeds" in private(await table.choose(club.bob, "Text"))
    assert "Move 1 of 2" in private(await club.bob.click(table.board, label="Why?"))


async def test_against_the_computer_the_picture_and_buttons_are_from_the_players_side(club):
    table = await club.play(first="opponent")
    assert [label[0] for label in labels(table.board)[:6]] == list("abcdef")
    game = new_game().play_all(table["moves"])
    seen = render_move(game, game.last_moves(len(game.moves)), bottom=Side.NORTH)
    assert await table.board.attachments[0].read() == seen


async def test_why_shows_the_board_the_same_way_up_to_both_players(club):
    table = await club.start()
    await table.press("A")
    cards = [answer(await each.click(table.board, label="Why?")) for each in (club.alice, club.bob)]
    assert await cards[0].attachments[0].read() == await cards[1].attachments[0].read()


async def test_why_steps_privately_through_the_turn_even_after_a_restart_and_a_move(club):
    table = await club.start(variant="walak-pussa")
    assert "Why?" not in labels(table.board)
    await table.press("A")
    card = answer(await club.carol.click(table.board, label="Why?"))
    assert card.ephemeral and "Step 1 of 8" in text(card) and "South: A\u00a00" in alt(card)
    assert "**alice** lifted 4 seeds from their own A" in text(card)
    assert "If the pit after your last seed has seeds" in text(card)

    await table.press(table.pits()[0])
    await club.restart()
    await club.carol.click(card, label="Next")
    assert "from their own F" in text(card)
    await club.carol.click(card, label="End")
    assert "eat the 6 in **bob**'s b" in text(card) and "pearl necklace" in text(card)
    assert [each["label"] for each in buttons(card) if enabled(each)] == ["Start", "Back", "Rules"]


async def test_why_says_so_if_the_turn_was_undone(club):
    table = await club.play()
    await table.press("A")
    card = answer(await club.alice.click(table.board, label="Why?"))
    await club.alice.click(answer(await table.choose(club.alice, "Undo")), label="Undo")
    await club.alice.click(card, label="Next")
    assert text(card) == "That turn was undone."


async def test_a_rounds_end_is_one_line_and_its_new_layout_is_under_why(club):
    games = random_game(ROUNDS, 1)
    turn = next(n for n, game in enumerate(games) if n and game.last_move.all(NewRound))
    offer = await club.ask(club.carol, "challenge", variant=ROUNDS)
    assert "Only the last round's count decides" in text(offer)
    table = await club.start(variant=ROUNDS)
    await table.jump_to(games[turn - 1])
    await table.press(games[turn].moves[-1])
    heading, _score, happened, *_rest = text(table.board).splitlines()
    assert re.search(rf"sowed {games[turn].moves[-1]}\b.*Round 1 ended.*Closed for lack", happened)
    assert "Round 2 of 3" in heading and "Only the last round counts" in happened
    card = answer(await club.bob.click(table.board, label="Why?"))
    await club.bob.click(card, label="End")
    assert "Round 1 ended" in happened and "Each refilled their pits" in text(card)


@pytest.mark.parametrize("seed", range(2))
async def test_against_the_computer_no_rounds_count_goes_unseen(club, seed):
    club.env.bot.ctx.rng.seed(seed)
    table = await club.play(variant=ROUNDS, first="opponent")
    while not table["result"] and new_game(ROUNDS).play_all(table["moves"]).position.round == 1:
        await table.press(table.pits()[0], club.alice)
    assert text(table.board).count("Round 1 ended") == 1


async def test_a_result_names_the_winner_the_score_and_who_could_not_move(club):
    *_, before, end = next(
        games
        for seed in range(99)
        for games in [random_game(ROUNDS, seed)]
        if games[-1].outcome.reason == "no_move" and games[-1].outcome.winner is not None
    )
    table = await club.start(variant=ROUNDS)
    await table.jump_to(before)
    await table.press(end.moves[-1])
    names, (south, north) = ("alice", "bob"), end.position.stores
    result, _games, score, happened = text(table.board).splitlines()[1:5]
    assert f"**{names[before.turn.other]}** had no move" in happened
    assert result == f"🏆 **{names[end.outcome.winner]}** wins."
    assert f"**alice** {south}–{north} **bob**" in score
