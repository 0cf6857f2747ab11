"""Two newcomers play for days in a chatty channel, with one `/help` and no scrolling back."""

from storage.times import DAY, HOUR
from tests.games import random_game
from tests.screen import labels, pick, pinged, press_pit, text
from tests.table import Table


async def called(club, player):
    """Others chat and time passes. Return the last message, which must have notified the player."""
    await club.carol.send(club.channel, "Lunch, anyone?")
    await club.env.advance_time(HOUR / 4)
    await club.env.advance_time(DAY - 4 * HOUR)
    last = club.messages()[-1]
    assert pinged(last) == {player.id}
    return last


async def test_from_help_through_three_days_to_the_rematch(club):
    alice, bob = club.alice, club.bob
    card = await club.ask(alice, "help")
    await alice.click(card, label="Play a friend")
    await pick(alice, card, bob)
    await alice.click(card, label="Send the challenge")
    await press_pit(alice, club.messages()[-1], "A")
    await bob.click(club.messages()[-1], label="Accept")
    table = Table(club, club.sql("SELECT id FROM games")[0][0], alice, bob)
    await table.press("a")

    for player, near_row in [(alice, "ABCDEF"), (bob, "abcdef")] * 2:
        board = await called(club, player)
        assert "".join(label[0] for label in labels(board)[:6]) == near_row
        assert "sowed" in text(board)
        assert text(board).count("move") == text(board).count("Kalah") == 1
        while table.mover is player:
            await press_pit(player, board, table.pits()[0])

    *_, nearly, over = random_game("kalah", 1)
    await table.jump_to(nearly)
    last, other = (alice, bob) if table.mover is alice else (bob, alice)
    await table.press(over.moves[-1])
    assert "wins" in text(table.board) and "1–0 in games" in text(table.board)

    await club.env.advance_time(HOUR)
    result = club.messages()[-1]
    assert pinged(result) == {other.id}
    await other.click(result, label="Rematch")
    offer = club.messages()[-1]
    assert pinged(offer) == {last.id}
    await last.click(offer, label="Accept")
    rematch = Table(club, club.sql("SELECT max(id) FROM games")[0][0], bob, alice)
    assert rematch.id != table.id and rematch["south_id"] == bob.id
    await rematch.press("A")
    assert (await called(club, alice)).id == rematch.board.id
