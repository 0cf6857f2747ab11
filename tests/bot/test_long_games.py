"""Records and study lines have a limit on their moves, and the bot's own games have none."""

import threading

import pytest

from engine import Game, RecordError
from engine.records import MAX_MOVES, Cause, read_record
from tests.games import oware_without_captures, store_finished
from tests.screen import answer, buttons, enabled, private, text

pytestmark = pytest.mark.usefixtures("quick_coaching")

OWARE = '[Rules "oware"] '


@pytest.fixture(scope="module")
def moves():
    return oware_without_captures(MAX_MOVES + 1)


def test_a_record_past_the_limit_is_refused_before_a_move_is_played(moves, monkeypatch):
    assert read_record(OWARE + moves[:-1]).game.moves == moves[:-1]
    monkeypatch.delattr(Game, "play")
    with pytest.raises(RecordError, match="at most 2000 moves") as raised:
        read_record(OWARE + moves)
    assert raised.value.remark.cause is Cause.TOO_MANY_MOVES


async def test_typed_moves_and_a_study_line_keep_to_the_limit(club, moves):
    refused = await club.slash(club.alice, "analyse", variant="oware", moves=moves)
    assert "at most 2000 moves" in private(refused)
    card = await club.ask(club.alice, "analyse", variant="oware", moves=moves[:-1])
    pit = next(b["label"] for b in buttons(card) if " · " in b["label"] and enabled(b))
    assert "at most 2000 moves" in private(await club.alice.click(card, label=pit))
    await club.alice.click(card, label="Back")
    assert "Move 1999 of 2000" in text(card)


async def test_a_longer_stored_game_opens_and_exports_off_the_event_loop(club, moves, monkeypatch):
    table, play, on_the_loop = await store_finished(club, "oware", moves), Game.play, []

    def counted(game, move):
        on_the_loop.append(threading.current_thread() is threading.main_thread())
        return play(game, move)

    monkeypatch.setattr(Game, "play", counted)
    for button, expected in (
        (f"step:{table.id}:2000:0", "Move 2000 of 2001"),
        (f"study_game:{table.id}:2001", "Move 2001 of 2001"),
        (f"review:{table.id}", "Review of game"),
        (f"retry:{table.id}:2000:{moves[-1]}", "move 2001"),
        (f"why:{table.id}:2000:1", "Step 1 of"),
    ):
        assert expected in text(answer(await club.press_stale(club.alice, table.board, button)))
    exported = await club.ask(club.alice, "export", game=table.id)
    assert f"2001.{moves[-1]}".encode() in await exported.attachments[0].read()
    assert sum(on_the_loop) < len(moves)
