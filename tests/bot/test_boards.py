"""What boards show: pictures, text, sentences and records."""

import random
import re

import pytest

from bot.games.rules.moves import BANS
from bot.games.rules.variants import READY_MADE
from bot.games.views import position
from engine import new_game
from engine.records import read_record
from tests.games import random_game
from tests.screen import alt, buttons, enabled, labels, press_pit, private, text

PIT_IN_WORDS = r"(?:\b[A-Ga-g]|#\d)(?:(?:\u00a0has)?\u00a0(\d+)| closed| is \w+'s tuzdyk)"


def files(message):
    return [file.filename for file in message.attachments]


async def test_one_players_text_setting_leaves_the_other_their_picture(club):
    table = await club.start()
    await table.press("C")
    assert files(table.board) == ["board.gif"]
    await club.slash(club.alice, "settings", boards="still")
    assert files(table.board) == ["board.png"]
    assert "Boards: **Text**" in private(await club.slash(club.bob, "settings", boards="text"))
    await table.press("A")
    assert files(table.board) == ["board.png"] and "Store 1." in text(table.board)
    await club.slash(club.alice, "settings", boards="text")
    assert files(table.board) == [] and "Store 1." in text(table.board)


async def test_anyone_can_have_the_text_form_in_private(club):
    table = await club.start()
    said = private(await table.choose(club.carol, "Text")).replace("\u00a0", " ")
    assert "South: A 4, B 4, C 4, D 4, E 4, F 4. Store 0." in said and "A faces North's f" in said


@pytest.mark.parametrize("variant", READY_MADE)
async def test_a_whole_game_can_be_played_from_text_alone(club, variant):
    for player in (club.alice, club.bob):
        await club.slash(player, "settings", boards="text")
    table, game, rng = await club.start(variant=variant), new_game(variant), random.Random(5)
    while not game.is_over:
        said = text(table.board)
        counts = re.findall(PIT_IN_WORDS, said)
        assert tuple(int(count or 0) for count in counts) == game.position.pits
        assert tuple(map(int, re.findall(r"Store (\d+)", said))) == game.position.stores
        assert said.count("\u00a0") and not table.board.attachments
        mover = club.alice if "**alice** to move" in said else club.bob
        pit = rng.choice(game.legal_moves())
        await club.slash(mover, "move", pit=pit)
        game = game.play(pit)
    assert table["result"]


async def test_if_drawing_fails_the_player_still_gets_the_position(club, monkeypatch, caplog):
    table = await club.start()
    monkeypatch.setattr(position, "render_move", lambda *_, **__: 1 / 0)
    await table.press("C")
    assert files(table.board) == ["board.png"]
    monkeypatch.setattr(position, "render_board", lambda *_, **__: 1 / 0)
    await table.press("A")
    assert "South: A\u00a00, B\u00a05" in text(table.board) and table.pits()
    assert "drawing failed" in caplog.text
    club.expected_errors += ["ZeroDivisionError"]


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ("oware", "you must feed it"),
        ("walak-pussa:style=1909", "A single seed must wait"),
        ("walak-pussa:rounds=3", "It is marked"),
        ("walak-pussa:rounds=3", "It is closed"),
    ],
)
async def test_a_forbidden_pit_is_disabled_and_move_names_the_rule(club, rules, says):
    (ban,) = (ban for ban, sentence in BANS.items() if says in sentence)
    game, pit = next(
        (game, game.position.letter(pit))
        for seed in range(500)
        for game in random_game(rules, seed)[:-1]
        for pit in game.position.row(game.turn)
        if game.rules.ban(game.position, pit) is ban
    )
    table = await club.start(variant=rules)
    await table.jump_to(game)
    assert not enabled(next(b for b in buttons(table.board) if b["label"].startswith(f"{pit} ·")))
    assert says in private(await club.slash(table.mover, "move", pit=pit))


async def test_export_gives_a_record_of_the_last_game(club):
    table = await club.start(north=club.join('b"ob]'), seeds=5)
    await table.play("BAc")
    await table.resign(club.alice)
    (file,) = (await club.ask(club.alice, "export")).attachments
    record = read_record(await file.read())
    assert (str(record.game.rules), record.game.moves) == ("kalah:seeds=5", "BAc")
    assert record.tags == {
        "South": "alice",
        "North": 'b"ob]',
        "Date": "2026-01-01",
        "Result": "0-1",
        "Termination": "resigned",
    }


async def test_solitaire_goes_lap_by_lap_or_runs_on(club):
    board = await club.ask(club.alice, "solitaire")
    await press_pit(club.alice, board, "B")
    assert "1 lap from South's B. Next to lift: North's b." in text(board) and "B\u00a00" in alt(
        board
    )
    await club.alice.click(board, label="Next lap")
    assert "the sowing stops" in text(board) and labels(board) == ["Start again"]

    await club.alice.click(board, label="Start again")
    await press_pit(club.alice, board, "a")
    await club.restart()
    await club.alice.click(board, label="Run to the end")
    assert "105 laps from North's a. 🏆 Every seed is home" in text(board) and files(board) == [
        "board.gif"
    ]
