"""A challenge of several games."""

import pytest

from bot.chat.sync import Translator
from tests.screen import labels, private, text
from tests.table import Table


def running(club):
    players = {each.id: each for each in (club.alice, club.bob)}
    rows = club.sql("SELECT id, south_id, north_id FROM games WHERE result IS NULL")
    return [Table(club, game, players[south], players[north]) for game, south, north in rows]


async def end(table, winner):
    await table.both_move()
    if winner:
        await table.resign(table.north if winner is table.south else table.south)
    else:
        await table.choose(table.south, "Draw")
        await table.north.click(table.board, label="Accept")


async def test_sides_alternate_on_each_start_until_the_match_is_decided(club):
    alice, bob = club.alice, club.bob
    tables = [await club.start(games=5, variant="kalah/fair")]
    for winner in (alice, None, alice):
        await end(tables[-1], winner)
        assert "The match goes on" in text(tables[-1].board)
        assert "Rematch" not in labels(tables[-1].board)
        await club.restart()
        tables += running(club)
    assert "Match, game 4 of 5 · **alice** 2½–½ **bob**" in text(tables[-1].board)
    assert "game 1 of 5 · **alice** 1–0 **bob**" in text(tables[0].board)
    assert [table.south for table in tables] == [alice, bob, alice, bob]
    first, second, third, fourth = (table["start"] for table in tables)
    assert first == second != third == fourth
    assert any("it is your move" in text(each) for each in club.pings(bob))

    await end(tables[-1], None)
    assert "**alice** wins the match 3–1" in text(tables[-1].board) and not running(club)
    await bob.click(tables[-1].board, label="Rematch")
    assert "Best of 5 games" in text(club.messages()[-1])


async def test_a_match_can_be_drawn(club):
    await end(await club.start(games=2), club.alice)
    (second,) = running(club)
    await end(second, club.bob)
    assert "The match is drawn, 1–1" in text(second.board) and not running(club)


@pytest.mark.parametrize("how", ["nobody moves", "a bar", "a block", "an erasure"])
async def test_a_match_ends_for_a_player_who_has_gone(club, how):
    table = await club.start(games=5, clock=60)
    await table.both_move()
    if how == "a bar":
        await club.manager.click(await club.ask(club.manager, "bar", player=club.bob), label="Bar")
    if how == "a block":
        await club.slash(club.alice, "settings", block=club.bob)
    if how == "an erasure":
        await club.press_stale(club.bob, table.board, "erase:1")
    await club.env.advance_time(60)
    if how == "nobody moves":
        (table,) = running(club)
    await club.env.advance_time(120)
    assert "The match ends here" in text(table.board) and not running(club)
    assert club.sql("SELECT sum(rated) FROM games") == [(1,)]


async def test_where_the_bot_cannot_post_a_button_brings_the_next_game(club):
    club.deny("send_messages")
    first = await club.start(games=3)
    await end(first, club.alice)
    assert not running(club)
    assert "not playing" in private(await club.carol.click(first.board, label="Next game"))
    await club.bob.click(first.board, label="Next game")
    again = await club.press_stale(club.alice, first.board, f"next_game:{first.id}")
    (second,) = running(club)
    assert "begun already" in private(again) and "Next game" not in labels(first.board)
    assert "game 2 of 3" in text(second.board) and second.pits()


async def test_only_someone_who_asks_for_a_match_is_given_one(club):
    await club.slash(club.alice, "challenge", games=3)
    await club.slash(club.bob, "challenge")
    assert not running(club)
    said = private(await club.slash(club.alice, "challenge", opponent=club.the_bot, games=3))
    assert "one game at a time" in said


async def test_the_option_is_not_named_after_the_command_in_japanese(club):
    tree = club.env.bot.tree
    sent = await tree.get_command("challenge").get_translated_payload(tree, Translator(tree))
    names = {each["name"]: each["name_localizations"]["ja"] for each in sent["options"]}
    assert names["games"] == "対局数"


async def test_a_match_says_which_games_the_daily_limit_leaves_unrated(club, monkeypatch):
    monkeypatch.setattr("bot.games.rules.starting.RATED_GAMES_A_DAY", 1)
    offer = await club.ask(club.carol, "challenge", opponent=club.bob, games=2)
    assert "1 rated game a day" in text(offer)
    await end(await club.start(games=2), club.alice)
    (second,) = running(club)
    assert "Daily limit reached" in text(second.board)
    await end(second, club.bob)
    assert "Daily limit reached" in text(second.board)


async def test_a_void_corrects_the_score_on_the_later_boards(club):
    first = await club.start(games=3)
    await end(first, club.alice)
    await club.manager.click(await club.ask(club.manager, "void", game=first.id), label="Void")
    assert "game 2 of 3 · **alice** 0–0 **bob**" in text(running(club)[0].board)
