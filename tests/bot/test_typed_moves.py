"""`/move` acts unasked only when one game or challenge can be meant."""

import pytest

from tests.conversations import GROUP, conversations
from tests.screen import answer, buttons, labels, private, text
from tests.table import Table


async def suggested(club, typed="A", **options):
    return await club.alice.autocomplete(club.channel, "move", "pit", typed, **options)


async def test_a_game_counts_whoever_is_to_move_and_wherever_it_is(club):
    await club.start(club.carol, club.alice, channel=club.guild.create_text_channel("other"))
    mine = await club.start()
    for pit in "CA":
        asked = await club.ask(club.alice, "move", pit=pit)
        assert asked.ephemeral and "their turn" in text(asked) and pit not in mine["moves"]
        assert labels(asked) == [f"Sow {pit} in game {mine.id}"]
        await club.alice.click(asked, label=labels(asked)[0])
    assert mine["moves"] == "CA"


@pytest.mark.parametrize("terms", [{}, {"clock": 300}, {"first": "opponent"}, None])
async def test_any_challenge_counts(club, terms):
    table = await club.start()
    if terms is None:
        await club.slash(club.carol, "challenge", opponent=club.alice)
    else:
        await club.slash(club.alice, "challenge", opponent=club.carol, **terms)
    asked = await club.ask(club.alice, "move", pit="A")
    assert "Challenge 2" in text(asked) and not table["moves"]
    assert len(labels(asked)) == (2 if terms == {} else 1)


async def test_an_ended_game_counts_until_the_player_acts_but_not_the_opponent(club):
    ended = await club.start()
    offer = await club.ask(club.alice, "challenge", opponent=club.carol, first="me")
    await ended.resign(club.bob)
    await club.carol.click(offer, label="Accept")
    await club.restart()
    table = Table(club, ended.id + 1, club.alice, club.carol)
    asked = await club.ask(club.alice, "move", pit="C")
    assert "aborted" in text(asked) and not table["moves"]
    await club.alice.click(asked, label=f"Sow C in game {table.id}")
    await club.slash(club.alice, "move", pit="A")
    assert table["moves"] == "CA"


async def test_a_game_that_they_ended_themselves_does_not_count(club):
    ended, table = await club.start(), await club.start(north=club.carol)
    await ended.resign(club.alice)
    await club.slash(club.alice, "move", pit="A")
    assert table["moves"] == "A"


async def test_a_thread_names_its_game_even_when_that_has_just_ended(club):
    await club.slash(club.manager, "server", threads=True)
    other, table = await club.start(north=club.carol), await club.start()
    thread = club.channel_of(table)
    assert thread.id != club.channel.id
    await club.alice.slash(thread, "move", pit="C")
    await table.resign(club.bob)
    assert "is over" in private(await club.alice.slash(thread, "move", pit="A"))
    assert (table["moves"], other["moves"]) == ("C", "")


async def test_private_games_and_a_duel_from_another_server_count(club):
    away = club.env.create_guild("Away")
    visitor, lobby = away.add_member(club.alice.user), away.create_text_channel("lobby")
    for player, channel in [(visitor, lobby), (club.alice, club.channel)]:
        await player.click(answer(await player.slash(channel, "help")), custom_id="duel")
    hidden = await club.play(private=True)
    asked = await club.ask(club.alice, "move", pit="A")
    assert asked.ephemeral and "Game 1" in text(asked) and not hidden["moves"]
    shown = answer(await club.alice.click(asked, label=f"Sow A in game {hidden.id}"))
    assert shown.ephemeral and hidden["moves"].startswith("A") and not club.messages()


async def test_the_bots_dm_counts_everything_and_offers_what_it_can_reach(club):
    table = await club.start()
    await club.slash(club.alice, "challenge", opponent=club.carol)
    with conversations(club, GROUP) as (chat, _other):
        await club.start(channel=chat)
        asked = answer(await club.alice.user.slash("move", pit="A"))
    assert labels(asked) == [f"Sow A in game {table.id}"]
    assert text(asked).count("played elsewhere") == 2


async def test_more_games_than_a_row_holds_each_have_a_button(club):
    tables = [await club.start(rated=False) for _ in range(7)]
    asked = await club.ask(club.alice, "move", pit="A")
    assert len(buttons(asked)) == 7 and len(await suggested(club, "")) == 25
    await club.alice.click(asked, label=f"Sow A in game {tables[-1].id}")
    assert [table["moves"] for table in tables] == [""] * 6 + ["A"]


async def test_a_pit_that_fits_no_game_is_told_so(club):
    await club.start()
    await club.slash(club.alice, "challenge", variant="oware")
    asked = await club.ask(club.alice, "move", pit="@everyone")
    assert "can't be sown in any" in text(asked) and not buttons(asked)
    assert text(asked).count("you can play A, B") == 2


@pytest.mark.parametrize("sent", ["value", "name"])
async def test_a_suggestion_carries_its_game_and_its_position(club, sent):
    other, table = await club.start(north=club.carol), await club.start()
    offer = await club.ask(club.alice, "challenge", variant="oware")
    _first, in_game, in_challenge = await suggested(club)
    assert in_game["name"] == f"A · 4 · Game {table.id} · move 1 · Kalah against bob"
    for picked in (in_game, in_challenge):
        refused = await club.slash(club.alice, "move", pit=picked[sent], game=other.id)
        assert f"not for game {other.id}" in private(refused)
        await club.slash(club.alice, "move", pit=picked[sent])
    assert (other["moves"], table["moves"]) == ("", "A") and "sowed A" in text(offer)

    await table.press("a")
    _first, early = await suggested(club, "F")
    await table.play("Dd")
    assert table.mover is club.alice
    assert "moved on" in private(await club.slash(club.alice, "move", pit=early[sent]))
    assert table["moves"] == "AaDd"


@pytest.mark.parametrize("sent", ["value", "name"])
async def test_a_suggestion_for_a_challenge_lapses_when_it_is_accepted(club, sent):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob, first="me")
    (picked,) = await suggested(club)
    await club.bob.click(offer, label="Accept")
    assert "moved on" in private(await club.slash(club.alice, "move", pit=picked[sent]))
    assert club.sql("SELECT moves FROM games") == [("",)]


@pytest.mark.parametrize("command", ["resign", "hint"])
async def test_other_commands_that_change_a_game_do_not_guess(club, command):
    await club.alice.slash(club.guild.create_text_channel("other"), "play", first="me", level=1)
    await club.play(variant="oware")
    assert "Which game?" in private(await club.slash(club.alice, command))
