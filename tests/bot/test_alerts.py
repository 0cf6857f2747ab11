"""What the player who was not looking is told, and in which language."""

import pytest

from bot.games.rules.alerts import STAYS_FOR
from engine.steps import NewRound
from storage.times import HOUR
from tests.games import random_game
from tests.screen import answer, labels, press_pit, private, text


async def test_whoever_is_to_move_is_called_however_they_came_to_stop(club):
    extra, offered, declined = [await club.start(club.join(f"p{n}")) for n in range(3)]
    await extra.press("C")
    await offered.press("C")
    await offered.choose(offered.south, "Draw")
    await declined.press("C")
    await declined.choose(club.bob, "Draw")
    await declined.south.click(declined.board, label="Decline")
    offer = await club.ask(club.alice, "challenge", opponent=club.carol, first="opponent")
    await club.carol.click(offer, label="Accept")
    await club.env.advance_time(120)
    for player in (extra.south, offered.south, declined.south, club.carol):
        (alert,) = club.pings(player)
        assert "your move" in text(alert)


async def test_an_alert_by_dm_says_what_the_opponent_played(club):
    await club.slash(club.bob, "settings", dm=True)
    table = await club.start()
    await club.env.advance_time(HOUR)
    await table.play("CF")
    (alert,) = club.dms(club.bob)
    assert "Kalah (game 1). **alice** sowed C, F. Time runs out" in text(alert)
    await table.choose(club.alice, "Draw")
    (alert,) = club.dms(club.bob)
    assert all(said in text(alert) for said in ("your move", "sowed C, F", "offers a draw"))


async def test_an_alert_by_dm_gives_the_count_of_a_round_that_has_just_ended(club):
    games = random_game("walak-pussa:rounds=3", 2)
    after = next(game for game in games if game.position.round == 2)
    for player in (club.alice, club.bob):
        await club.slash(player, "settings", dm=True)
    table = await club.start(variant="walak-pussa", rounds=3)
    await table.jump_to(games[len(after.moves) - 1])
    await table.press(after.moves[-1])
    await club.env.advance_time(120)
    alert = text(club.dms(table.mover)[-1])
    assert (
        f"ended with {after.last_move.all(NewRound)[0].score[after.turn]} for you" in alert
        and "refilled" not in alert
    )


@pytest.mark.parametrize("ending", ["resigned", "ran out of time", "agreed"])
async def test_the_absent_player_is_told_the_result_once(club, ending):
    table = await club.start(clock=300)
    await table.play("Aa")
    if ending == "resigned":
        await table.resign(club.alice)
    elif ending == "agreed":
        await table.choose(club.bob, "Draw")
        await club.alice.click(table.board, label="Accept")
    await club.env.advance_time(300)
    await club.restart()
    await club.env.advance_time(300)
    (told,) = club.pings(club.bob)
    assert ending in text(told) and f"/{table.board.id})" in text(told)
    assert ("A draw" if ending == "agreed" else "You won") in text(told) and "bob" not in text(told)
    assert labels(told) == ["Rematch", "Review"]
    assert len(club.pings(club.alice)) == (ending == "ran out of time")
    for player in (club.bob, club.alice):
        await player.click(told, label="Rematch")
    assert "begun already" in private(await club.bob.click(told, label="Rematch"))
    assert club.sql("SELECT count(*) FROM games") == [(2,)] and ending in text(table.board)


async def test_with_alerts_off_a_result_waits_for_the_players_next_visit(club):
    await club.slash(club.bob, "settings", alerts=False)
    await club.win(club.bob, club.alice)
    assert not [each for each in club.pings(club.bob) if "is over" in text(each)]
    assert "**alice** resigned" in private(await club.slash(club.bob, "games"))


async def test_an_offer_calls_the_player_who_is_to_answer_it(club):
    table = await club.start(rated=False)
    await table.play("A")
    await table.play("cb")
    await club.env.advance_time(HOUR)
    await table.choose(club.alice, "Undo")
    (call,) = club.pings(club.bob)
    assert "goes back 3 moves" in text(call) and "goes back 3 moves" in text(table.board)
    await club.bob.click(table.board, label="Decline")
    assert not club.pings(club.bob)


async def test_what_is_addressed_to_one_player_is_in_their_language(club):
    with club.locale("ja"):
        await club.play(club.bob)
    assert "挑戦" in text(
        await club.ask(club.alice, "challenge", opponent=club.bob, variant="oware")
    )
    offer = await club.ask(club.alice, "challenge", opponent=club.bob, first="me")
    with club.locale("ja"):
        await club.bob.click(offer, custom_id="accept:2")
    await club.env.advance_time(HOUR)
    (board,) = club.pings(club.alice)
    assert "to move" in text(board) and "accepted" in text(board)
    await press_pit(club.alice, board, "A")
    await club.env.advance_time(STAYS_FOR)
    assert "あなたの番" in text(club.pings(club.bob)[-1])
    await club.slash(club.manager, "server", language="en")
    await club.env.advance_time(22 * HOUR)
    assert "short of time" in text(club.pings(club.bob)[-1])


async def test_move_does_not_ask_about_a_game_that_ended_before_this_one_began(club):
    await club.win(club.alice, club.bob)
    table = await club.start()
    await club.slash(club.alice, "move", pit="A")
    assert table["moves"] == "A"


async def test_a_private_game_against_the_computer_stays_private_across_a_restart(club):
    board = answer(await club.slash(club.alice, "play", private=True, first="me", level=1))
    await club.restart()
    await press_pit(club.alice, board, "A")
    assert board.ephemeral and "**Computer** sowed" in text(board)
    again = answer(await club.slash(club.alice, "board"))
    menu = answer(await club.alice.click(again, label="More"))
    for _ in range(2):
        await club.alice.click(menu, label="Resign")
    assert answer(await club.alice.click(again, label="Rematch")).ephemeral
    assert not club.messages()
