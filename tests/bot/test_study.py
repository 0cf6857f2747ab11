"""The study board, and the ways to it."""

import re
import string
from unittest import mock

import discord
import pytest

from bot import i18n
from bot.audit import audit
from bot.computer.rules import remarks, study
from bot.games.views import narration
from engine import Side, new_game, puzzles
from engine.records import MAX_BYTES, Cause, Record, read_record, write_record
from renderer import render_choice
from tests.games import random_game
from tests.screen import alt, answer, buttons, custom_id, labels, press_pit, private, text
from tests.table import Table

pytestmark = pytest.mark.usefixtures("quick_coaching")

ENDGAME = "0,0,0,0,2,1/1,0,0,0,0,0 0-0 s"


def shows(card, game):
    return f"`{game.named_notation()}`" in text(card)


def file(*games, **tags):
    return "games.txt", "\n".join(write_record(Record(game, tags)) for game in games).encode()


async def test_it_opens_at_the_start_and_either_side_is_pressed(club):
    card, game = await club.ask(club.alice, "analyse"), new_game()
    assert card.ephemeral and shows(card, game) and "Best line: South" in text(card)
    for pit in "Ab":
        await press_pit(club.alice, card, pit)
    assert shows(card, game.play_all("Ab"))
    await club.alice.click(card, label="Back")
    assert shows(card, game.play("A")) and labels(card)[0] == "f · 4"
    await club.alice.click(card, label="Flip")
    assert labels(card)[0] == "a · 4"


async def test_a_position_has_each_moves_value_and_the_best_in_green(club, monkeypatch):
    monkeypatch.setattr("bot.computer.rules.coaching.ANALYSIS_SECONDS", 5)
    card = await club.ask(club.alice, "analyse", position=ENDGAME, variant="kalah")
    assert "**F** · +2 · proven\n**E** · 0 · proven" in text(card)
    assert [b["label"] for b in buttons(card) if b["style"] == 3] == ["F · 1"]
    for pit in "FEF":
        await press_pit(club.alice, card, pit)
    assert "The game is over: South 3, North 1." in text(card)


async def test_a_side_line_leads_back_to_the_moves_that_were_given(club):
    card = await club.ask(club.alice, "analyse", moves="1. A b 2. C", variant="oware")
    assert "Oware · Move 3 of 3" in text(card)
    await club.alice.click(card, label="Start")
    await press_pit(club.alice, card, "A")
    assert "Move 1 of 3" in text(card)
    await press_pit(club.alice, card, "f")
    assert "in a side line" in text(card)
    for label in ("Main line", "Forward"):
        await club.alice.click(card, label=label)
    assert shows(card, new_game("oware").play_all("Ab"))


async def test_a_line_of_any_length_survives_a_restart(club):
    stages = next(s for seed in range(99) if len(s := random_game("oware", seed)) > 150)
    await club.slash(club.alice, "settings", boards="text")
    card = await club.ask(club.alice, "analyse", moves=stages[110].moves, variant="oware")
    await club.press_stale(club.alice, card, f"study:1:110:{stages[149].moves[110:]}:0:0")
    assert max(len(each["custom_id"]) for each in buttons(card)) < 80
    await press_pit(club.alice, card, stages[150].moves[-1])
    assert max(len(each["custom_id"]) for each in buttons(card)) < 30
    await club.restart()
    await club.alice.click(card, label="Back")
    assert shows(card, stages[149])


async def test_only_a_players_latest_lines_are_kept_and_erasing_takes_them(club, monkeypatch):
    monkeypatch.setattr(study, "LINES_KEPT", 2)
    first, *_ = [await club.ask(club.alice, "analyse", moves=pit) for pit in "ABD"]
    assert "is gone" in private(await club.alice.click(first, label="Back"))
    await club.press_stale(club.alice, first, "erase:1")
    assert club.sql("SELECT count(*) FROM studies") == [(0,)]


async def test_a_copied_position_names_its_game_and_a_bare_one_is_asked_about(club):
    table = await club.start(variant="congkak", rated=False)
    await table.press("B")
    game = new_game("congkak").play("B")
    assert shows(answer(await table.choose(club.bob, "Text")), game)
    assert shows(await club.ask(club.bob, "analyse", position=game.named_notation()), game)
    card = await club.ask(club.bob, "analyse", position=game.notation())
    assert labels(card) == ["Walak-pussa", "Congkak"] and "final lead" not in text(card)
    await club.bob.click(card, label="Congkak")
    assert shows(card, game)


async def test_bad_input_is_explained(club):
    record = file(new_game())
    for options, says in [
        ({"position": "hello"}, "Write a position"),
        ({"position": "0,0,0,0,0,0/0,0,0,0,0,0 1-0 -"}, "over"),
        ({"position": f"kalah {ENDGAME}", "variant": "oware"}, "names another game"),
        ({"position": f"kalah {ENDGAME}", "moves": "F A"}, "column 3: Move 2, “A”, can't be"),
        ({"moves": "A @everyone"}, "as Kalah. Line 1, column 3"),
        ({"record": record, "moves": "A"}, "its own start"),
        ({"number": 2}, "Attach the file"),
        ({"record": record, "number": 2}, "no game 2"),
        ({"record": ("moves.txt", b"A b")}, "with a `variant`"),
        ({"record": ("board.png", b"\x89PNG\0\0\0\x01\xff")}, "not a text file"),
    ]:
        said = private(await club.slash(club.alice, "analyse", **options))
        assert says in said and "@everyone" not in said


async def test_a_file_past_the_limit_is_refused_unread(club):
    with mock.patch.object(discord.Attachment, "read", side_effect=AssertionError):
        result = await club.slash(club.alice, "analyse", record=("a.txt", b" " * (MAX_BYTES + 1)))
    assert "at most 1000 kB" in private(result)


async def test_a_file_of_several_games_lets_one_be_chosen(club):
    games = [random_game("oware", seed)[5 + seed] for seed in range(8)]
    name, data = file(*games, South="**@everyone**" * 30)
    record = name, data.replace(b"1.", b"1.?? Z ", 1)
    card = await club.ask(club.alice, "analyse", record=record)
    assert "holds 8 games" in text(card) and "is not a pit" in text(card)
    assert "@everyone" not in text(card) and len(buttons(card)) == 5
    await club.alice.click(card, custom_id=buttons(card)[0]["custom_id"])
    assert shows(card, games[1])
    assert shows(await club.ask(club.alice, "analyse", record=record, number=8), games[7])


async def test_a_records_notes_and_faults_are_told_in_japanese_too(club):
    over = random_game("kalah", 1)[-1]
    with club.locale("ja"):
        long = "game.txt", f'[Rules "kalah"]\n{" ".join(over.moves)} A b'.encode()
        card = await club.ask(club.alice, "analyse", record=long)
        assert "残りの2手は読んでいません" in text(card) and shows(card, new_game())
        bad = await club.ask(club.alice, "analyse", record=("a.txt", b'[Rules "chess"]'))
        assert "1行目・1文字目" in text(bad) and "対応していない" in text(bad)


@pytest.mark.parametrize("language", i18n.languages())
def test_every_remark_of_the_reader_can_be_told(language):
    """With no more details than the reader's own sentence is given."""
    extra = {Cause.BAD_POSITION: {"flaw", "error"}, Cause.ILLEGAL_MOVE: {"ban", "legal"}}
    with i18n.speaking(language):
        for cause in Cause:
            given = set(fields(cause.value)) | {"text", "known"} | extra.get(cause, set())
            assert set(fields(i18n.catalogue(language).gettext(remarks.CAUSES[cause]))) <= given


def fields(sentence):
    return [name for _, name, _, _ in string.Formatter().parse(sentence) if name]


async def test_play_from_here_is_a_whole_game_that_does_not_count(club):
    position = "0,0,0,1,0,2/0,0,3,0,2,1 10-29 n"
    card = await club.ask(club.alice, "analyse", position=position, variant="kalah")
    levels = answer(await club.alice.click(card, label="Play from here"))
    board = answer(await club.alice.click(levels, label="Level 1: Seed"))
    table = Table(club, 1, club.alice, club.alice)
    assert (table["start"], table["north_id"], table["moves"]) == (position, club.alice.id, "")
    assert board.ephemeral and "Set-up position" in text(board)
    await table.play_out()
    assert table["result"] == "north" and not table["helped"]
    ranking = await club.ask(club.bob, "leaderboard", variant="kalah", period="computer")
    assert "alice" not in text(ranking)
    club.sql("UPDATE games SET fair = 1, result = result")
    ranking = await club.ask(club.bob, "leaderboard", variant="kalah", period="computer")
    assert "alice" in text(ranking)
    club.sql("UPDATE games SET fair = 0")

    exported = await club.ask(club.alice, "export", game=1)
    assert read_record(await exported.attachments[0].read()).game.moves == table["moves"]
    await club.alice.click(table.board, label="Rematch")
    again = Table(club, 2, club.alice, club.alice)
    assert (again["start"], again["south_id"]) == (position, club.alice.id)
    assert again["moves"].islower()
    async with club.env.bot.ctx.db.write() as tx:
        assert (await audit(tx)).problems == []

    replay = answer(await club.press_stale(club.alice, card, "replay:1"))
    await club.alice.click(replay, label="Forward")
    study = answer(await club.alice.click(replay, label="Study"))
    assert shows(study, new_game("kalah", position).play(table["moves"][0]))


async def test_a_review_leads_with_the_costliest_move_and_lets_it_be_tried_again(club):
    stages = random_game("kalah", 2)
    table = await club.start(rated=False)
    await table.jump_to(stages[-2])
    await table.press(stages[-1].moves[-1])
    card = answer(await club.bob.click(table.board, label="Review"))
    told = re.search(r"Move (\d+): .* played \*\*(.).*Better was \*\*(.)", text(card), re.DOTALL)
    number, played, better = told.groups()
    before = stages[int(number) - 1]
    pictures = [await each.read() for each in card.attachments]
    assert render_choice(before, played, better, bottom=Side.NORTH) in pictures

    retry = answer(await club.bob.click(card, custom_id=custom_id(card, "Try again")))
    assert "Find a better move" in text(retry) and "Mancala board" in alt(retry)
    await press_pit(club.bob, retry, better)
    assert f"✅ Yes, **{better}**" in text(retry)
    assert shows(answer(await club.bob.click(card, custom_id=custom_id(card, "Study"))), before)


async def test_a_second_try_is_told_what_it_costs(club, monkeypatch):
    monkeypatch.setattr("bot.computer.rules.coaching.REVIEW_SECONDS", 10)
    monkeypatch.setattr("bot.computer.rules.coaching.ANALYSIS_SECONDS", 5)
    table = await club.start(rated=False)
    club.sql("UPDATE games SET start = ?", ENDGAME)
    await club.slash(club.alice, "board")
    await table.press("E")
    await table.play_out()
    card = answer(await club.alice.click(table.board, label="Review"))
    retry = answer(await club.alice.click(card, label="Try again"))
    await press_pit(club.alice, retry, "E")
    assert "❌ E costs 2 seeds (proven)" in text(retry)
    misjudged = "guess:1:0:E:E"
    await club.press_stale(club.alice, retry, misjudged)
    assert "On a closer look, **E** was no mistake" in text(retry)


async def test_the_days_puzzle_opens_only_for_one_who_has_solved_it(club):
    puzzle = puzzles.of_the_day(club.now // 86400)
    card = await club.ask(club.alice, "puzzle")
    for question in puzzle.questions:
        assert "Study" not in labels(card)
        await press_pit(club.alice, card, question.best)
    study = answer(await club.alice.click(card, label="Study"))
    assert shows(study, puzzle.game_at(0)) and "final lead" in text(study)
    asked = await club.ask(club.bob, "analyse", position=puzzle.game_at(0).named_notation())
    assert "today's `/puzzle`" in text(asked) and "final lead" not in text(asked)


async def test_a_puzzle_is_told_briefly_and_the_rest_is_under_why(club):
    puzzle = puzzles.for_practice("togyzkumalak")[0]
    card = await club.ask(club.alice, "puzzle")
    pit = puzzle.questions[0].best
    await club.press_stale(club.alice, card, f"solve:{puzzle.id}:0:{pit}")
    letters = pit + puzzle.questions[0].lines[pit].moves
    game = puzzle.game_at(0).play_all(letters)
    told = narration.brief(game.last_moves(len(letters)), narration.sides(), game.rules)
    assert told.replace("\u2060", "") in text(card).splitlines()
    why = answer(await club.alice.click(card, label="Why?"))
    await club.alice.click(why, label="Next")
    assert why.ephemeral and "Step 2 of" in text(why) and "**Rule:**" in text(why)


async def test_heavy_work_has_a_limit_for_each_player(club, monkeypatch):
    monkeypatch.setattr("bot.chat.limits.STUDY", ("study", 1, 60))
    card = await club.ask(club.alice, "analyse")
    assert "in a short while" in private(await club.slash(club.alice, "analyse"))
    await press_pit(club.alice, card, "A")
    assert "Move 1" in text(card) and "final lead" in text(card)
    assert "Study board" in private(await club.slash(club.bob, "analyse"))
