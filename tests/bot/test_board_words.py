"""The words on a board: who leads, and a last turn that is always told, and told truly."""

import re
from itertools import groupby

import pytest

from bot.games.rules.variants import READY_MADE, TimeControl, pit_name
from bot.games.views import narration
from engine import new_game
from engine.steps import Capture, CaptureRule, NewRound
from tests.conversations import DM, conversations
from tests.games import random_game
from tests.screen import labels, text

ROUNDS = "walak-pussa:rounds=3"
EVERY_GAME = ["kalah", "kalah:capture=always", "avalanche", "congkak", "oware", ROUNDS]
EVERY_GAME += [f"{ROUNDS},style=1909", "togyzkumalak", "bestemshe", "mangala"]


def words_seen(message):
    """Figures count as words, and a countdown as the three that Discord makes of it."""
    shown = re.sub(r"<t:\d+:R>", "in 24 hours", text(message))
    return [word for word in shown.split() if re.search(r"\w", word)]


@pytest.mark.parametrize(
    "rules", [each for each in READY_MADE if ":" not in each and "pussa" not in each]
)
async def test_an_ordinary_move_takes_16_words_with_both_names_and_scores(club, rules):
    """An ordinary move captures nothing, which at Walak-pussa hardly happens."""
    await club.slash(club.alice, "settings", boards="still")
    table = await club.start(variant=rules)
    stage = next(
        game
        for seed in range(20)
        for game in random_game(rules, seed)[2:-1]
        if not (game.moves.isupper() or game.last_move.all(Capture))
        and game.last_moves(2)[0].side is game.turn is not game.last_move.side
    )
    await table.jump_to(stage)
    south, north = stage.position.stores
    assert f"🔵\u00a0**alice** {south}–{north} **bob**\u00a0🔶" in text(table.board)
    assert "Deadline <t:" in text(table.board) and "sowed" in text(table.board)
    assert len(words_seen(table.board)) <= 16


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_what_is_told_of_a_turn_is_what_the_board_shows(rules):
    for seed in range(12):
        games = random_game(rules, seed)[1:]
        for side, group in groupby(games, lambda game: game.last_move.side):
            stages = list(group)
            turn, now = [game.last_move for game in stages], stages[-1]
            said = narration.brief(turn, "SN", now.rules)
            names = [pit_name(now.rules, move.letter) for move in turn]
            assert said.startswith(f"{'SN'[side]} sowed {names[0]}")

            # The picture has a burst with its own number on each captured pit.
            taken = [step for move in turn for step in move.all(Capture)]
            opposite = [int(n) for n in re.findall(r"the (\d+) opposite", said)]
            assert opposite == [
                step.seeds
                for step in taken
                if step.rule is CaptureRule.OPPOSITE and now.start.owner(step.pit) is not side
            ]
            counted = sum(map(int, re.findall(r"(?:captured|ate) (\d+)", said)))
            counted += sum(opposite) + said.count("that seed") + 3 * said.count("as a tuzdyk")
            assert counted == sum(step.seeds for step in taken), said

            if not now.is_over:
                won = now.position.tuzdyks - turn[0].before.tuzdyks
                named = re.findall(r"other row's (#\d) and won", said)
                assert named == [pit_name(now.rules, now.start.letter(pit)) for pit in won]
            if turn[-1].all(NewRound):
                closed = "".join(re.findall(r"skipped: [SN]'s ([^.]*)", said)[-1:])
                letters = ", ".join(map(now.start.letter, sorted(now.position.closed)))
                assert closed == letters or (not letters and said.count("Round ") > 1)
            for game in stages:
                if "an extra move" in narration.brief([game.last_move], "SN", now.rules):
                    assert game.turn is side, said


def test_a_three_that_wins_no_tuzdyk_is_explained():
    game = new_game("togyzkumalak", "1,1,1,1,1,1,1,1,1/2,t,1,1,1,1,1,1,1 70-70 s").play("I")
    assert "only one tuzdyk" in narration.brief([game.last_move], "SN", game.rules)


@pytest.mark.parametrize(("label", "thing"), [("Draw", "draw offer"), ("Undo", "request to undo")])
async def test_the_last_turn_stays_through_offers_and_their_answers(club, label, thing):
    table = await club.start(rated=False)
    await table.play("Aa")
    for asker, fate in ((club.alice, "declined"), (club.bob, "withdrawn")):
        await table.choose(asker, label)
        assert "**bob** sowed a." in text(table.board) and "Why?" in labels(table.board)
        await club.bob.click(table.board, label="Decline")
        assert f"**bob** sowed a.\nThe {thing} was {fate}." in text(table.board)


async def test_the_last_turn_stays_through_an_undo_and_a_resignation(club):
    table = await club.start(rated=False)
    await table.play("AaB")
    await table.choose(club.alice, "Undo")
    await club.bob.click(table.board, label="Accept")
    assert "A move was undone. Before it: **bob** sowed a." in text(table.board)
    await table.resign(club.alice)
    assert "**bob** sowed a." in text(table.board) and "Why?" in labels(table.board)


async def test_the_ending_leads_with_the_winner_and_the_score_as_it_then_stood(club):
    first = await club.win(club.alice, club.bob)
    voided = await club.win(club.alice, club.bob)
    await club.manager.click(await club.ask(club.manager, "void", game=voided.id), label="Void")
    await (await club.start()).resign(club.bob)
    await club.win(club.alice, club.carol)
    assert "It is 1–1 in games." in text((await club.win(club.bob, club.alice)).board)
    last = await club.win(club.bob, club.alice)
    assert text(last.board).splitlines()[1:3] == [
        "🏆 **bob** wins. **alice** resigned.",
        "**bob** leads 2–1 in games.",
    ]
    assert "in games" not in text(voided.board)
    assert "**alice** leads 1–0 in games." in text(await club.ask(club.bob, "board", game=first.id))


async def test_the_results_alert_gives_the_running_score(club):
    await club.win(club.alice, club.bob)
    await club.env.advance_time(300)
    assert "You won. You lead 1–0 in games." in text(club.pings(club.alice)[-1])


async def test_a_conversation_keeps_its_own_score_and_says_that_it_has_no_clock(club):
    await club.win(club.bob, club.alice)
    with conversations(club, DM) as (chat, _):
        table = await club.win(club.alice, club.bob, channel=chat)
    assert "**alice** leads 1–0 in games." in text(table.board)
    assert "Unrated · No clock" in text(table.board)


async def test_a_rating_is_shown_once_it_has_settled(club):
    said = text((await club.win(club.alice, club.bob)).board)
    assert "**alice**, **bob**: 4 more rated games of Kalah" in said and "1662" not in said
    for _ in range(4):
        last = await club.win(club.alice, club.bob)
    assert re.search(r"\*\*alice\*\*: rating \d+ \(\+\d+\)", text(last.board))


async def test_long_names_take_a_line_each(club):
    table = await club.start(north=club.join("bartholomew_the_great"))
    await table.press("C")
    assert "🔵 **alice**:\u00a01\n🔶 **bartholomew\\_the\\_great**:\u00a00" in text(table.board)


async def test_no_line_can_break_inside_a_score_or_a_games_number(club):
    table = await club.start(variant=ROUNDS)
    stage = next(game for game in random_game(ROUNDS, 1) if game.position.round == 2)
    await table.jump_to(stage)
    sent = "".join(part.get("content", "") for part in table.board.components)
    assert "Game\u00a01" in sent and sent.count("–") == sent.count("–\u2060") == 2


async def test_a_move_takes_16_words_with_two_clocks_too(club):
    table = await club.start(clock=TimeControl(180, 2).option)
    await table.play("Aa")
    assert "`3:0" in text(table.board) and len(words_seen(table.board)) <= 16
