"""The card that sets up a game."""

from unittest import mock

import pytest

from bot.games.rules import variants
from bot.games.views import position
from bot.newgame.rules import Setup
from engine import Side
from storage.times import DAY
from tests.bot.test_ladder import beat
from tests.conversations import DM, GROUP, conversations
from tests.screen import (
    answer,
    buttons,
    chosen,
    custom_id,
    enabled,
    labels,
    menus,
    pick,
    pinged,
    press_pit,
    private,
    text,
)
from tests.table import Table

SEND = "Send the challenge"


async def open_card(club, player=None, way="Play a friend", channel=None):
    player = player or club.alice
    door = answer(await player.slash(channel or club.channel, "help"))
    await player.click(door, label=way)
    return door


async def send(player, card):
    return await player.click(card, custom_id=buttons(card)[0]["custom_id"])


def stands(club, message):
    return message.id in club.env.backend.messages[message.channel_id]


async def test_five_taps_lead_from_help_to_a_pinged_friend_and_a_first_move(club):
    alice, card = club.alice, await club.ask(club.alice, "help")
    with (
        mock.patch.object(alice, "click", wraps=alice.click) as presses,
        mock.patch.object(alice, "select", wraps=alice.select) as picks,
    ):
        await alice.click(card, label="Play a friend")
        await pick(alice, card, club.bob)
        await alice.click(card, label=SEND)
        (offer,) = club.messages()
        await press_pit(alice, offer, "A")
    # A menu takes one tap to open, and one to pick from.
    assert presses.call_count + 2 * picks.call_count <= 5
    assert club.sql("SELECT moves FROM challenges") == [("A",)] and not stands(club, card)
    # Only a new plain message notifies, and only one sent through the channel is no reply.
    path = f"/channels/{club.channel.id}/messages"
    (sent,) = (each.json for each in club.env.http_requests if each.path == path)
    assert f"<@{club.bob.id}>" in sent["content"] and "message_reference" not in sent
    assert pinged(offer) == {club.bob.id}


async def test_it_starts_from_the_servers_defaults_and_then_from_the_last_choice(club):
    await club.slash(club.manager, "server", variant="oware", clock=3600)
    card = await open_card(club)
    assert chosen(card) == ["Oware", "1 hour a move"]
    for choice in (club.bob, "Kalah", "Live"):
        await pick(club.alice, card, choice)
    await club.alice.click(card, label="More options")
    await club.restart()
    for choice in ("6 seeds in each pit", "Best of 3 games", "Unrated", "You move second"):
        await pick(club.alice, card, choice)
    await send(club.alice, card)
    terms = "SELECT opponent_id, rules, clock, increment, best_of, rated, first FROM challenges"
    assert club.sql(terms) == [(club.bob.id, "kalah:seeds=6", 600, 5, 3, 0, "opponent")]
    again = await open_card(club)
    assert chosen(again) == ["Kalah", "Live"] and labels(again)[0] == "Challenge anyone"
    assert "6 seeds" in text(again) and "Best of 3 games · Unrated" in text(again)
    assert chosen(await open_card(club, club.bob)) == ["Oware", "1 hour a move"]

    notice = await club.ask(club.alice, "privacy")
    data = answer(await club.alice.click(notice, label="Send me my data")).attachments[0]
    assert b'"variant": "kalah:seeds=6"' in await data.read()
    for _press in range(2):
        await club.alice.click(notice, label="Erase me")
    assert not club.sql("SELECT * FROM last_choices")


async def test_only_the_choices_that_fit_are_shown(club):
    card = await open_card(club)
    for choice in ("Oware", "No clock"):
        await pick(club.alice, card, choice)
    await club.alice.click(card, label="More options")
    assert chosen(card) == ["No clock", "Random first move", "One game"]
    await club.alice.click(card, label="Back")
    await pick(club.alice, card, "Walak-pussa")
    await club.alice.click(card, label="More options")
    await pick(club.alice, card, "Fair start")
    await pick(club.alice, card, "3 rounds")
    assert "**Walak-pussa (3 rounds)**" in text(card) and "Which start?" not in menus(card)


@pytest.mark.parametrize("waiting", [False, True])
async def test_a_card_is_sent_once(club, waiting):
    if waiting:
        await club.slash(club.bob, "challenge")
    card = await open_card(club)
    go = custom_id(card, "Challenge anyone")
    async with club.together():
        for _press in range(2):
            await club.press_stale(club.alice, card, go)
    assert len(club.messages()) == 1
    assert club.sql("SELECT count(*) FROM challenges") == [(int(not waiting),)]
    assert "has begun" in text(card) and not labels(card) if waiting else not stands(club, card)


async def test_the_computers_card_offers_the_level_earned_and_becomes_the_board(club):
    await beat(await club.play(variant="oware"), "oware")
    card = await open_card(club, way="Play the computer")
    assert chosen(card) == ["Oware", "Level 2: Sprout"] and len(menus(card)) == 2
    await pick(club.alice, card, "Kalah")
    assert chosen(card) == ["Kalah", "Level 1: Seed"]
    go = custom_id(card, "Start")
    await send(club.alice, card)
    await press_pit(club.alice, card, "C")
    await club.press_stale(club.alice, card, go)
    running = club.sql("SELECT rules, level, moves FROM games WHERE result IS NULL")
    assert running == [("kalah", 1, "C")] and card.ephemeral


async def test_picking_the_bot_is_playing_the_computer(club):
    card = await open_card(club)
    await pick(club.alice, card, club.the_bot)
    assert "Which level?" in menus(card)


async def test_who_cannot_be_challenged_is_told_when_they_are_picked(club):
    dan = club.join("dan")
    await club.slash(club.bob, "settings", block=club.alice)
    await club.slash(club.alice, "challenge", opponent=club.carol)
    club.sql("INSERT INTO bars VALUES (?, ?, 0)", club.guild.id, dan.id)
    card = await open_card(club)
    for person, why in [
        (club.bob, "not taking games"),
        (club.alice, "yourself"),
        (club.carol, "already have a challenge"),
        (dan, "can't be challenged"),
    ]:
        await pick(club.alice, card, person)
        assert why in text(card) and not enabled(buttons(card)[0])
    await pick(club.alice, card, None)
    assert enabled(buttons(card)[0])
    door = await club.ask(dan, "help")
    assert "barred you" in private(await dan.click(door, label="Play a friend"))


async def test_a_server_that_keeps_its_games_elsewhere_says_so_before_any_choice(club):
    there = club.guild.create_text_channel("club")
    await club.slash(club.manager, "server", channel=there, only_there=True)
    door = await club.ask(club.alice, "help")
    assert f"<#{there.id}>" in private(await club.alice.click(door, label="Play a friend"))


@pytest.mark.parametrize(("kind", "questions"), [(DM, 1), (GROUP, 2)])
async def test_a_conversation_is_asked_only_what_applies(club, kind, questions):
    with conversations(club, kind) as (chat, _):
        card = await open_card(club, channel=chat)
        assert len(menus(card)) == questions and "Unrated · No clock" in text(card)
        offer = answer(await send(club.alice, card))
        assert not offer.ephemeral and "Accept" in labels(offer)
        # The challenge is a reply to it, so it has to stay.
        assert stands(club, card) and not labels(card) and not menus(card)


@pytest.mark.parametrize(
    ("what", "value"),
    [("game", "chess"), ("clock", 7), ("seeds", 9), ("pits", 6), ("games", 99), ("whom", "x|")],
)
async def test_a_pick_that_was_never_offered_changes_nothing(club, what, value):
    card = await open_card(club)
    pressed = f"setup:{what}:{Setup(-1, 'kalah', False).packed()}"
    assert "out of date" in private(await club.press_stale(club.alice, card, pressed, value))


async def test_a_game_with_no_clock_is_unrated_and_so_are_its_match_and_its_rematch(club):
    terms = {"opponent": club.bob, "clock": variants.NO_CLOCK, "rated": True, "games": 2}
    result = await club.slash(club.alice, "challenge", **terms)
    offer = result.response
    assert "never rated" in private(result) and "Unrated · No clock" in text(offer)
    await press_pit(club.alice, offer, "A")
    await club.bob.click(offer, label="Accept")
    for table in (Table(club, 1, club.alice, club.bob), Table(club, 2, club.bob, club.alice)):
        await club.env.advance_time(2 * DAY)
        await table.both_move()
        await table.resign(club.bob)
    await club.bob.click(table.board, custom_id=f"rematch:{table.id}")
    assert club.sql("SELECT clock, rated FROM games") == [(None, 0)] * 2
    assert club.sql("SELECT clock, rated FROM challenges") == [(None, 0)]


async def test_a_challenge_explains_a_fair_start_and_turns_to_the_invited_player(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob, variant="Congkak")
    assert "seeds lie unevenly" in text(offer)
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    with mock.patch.object(position, "render_board", wraps=position.render_board) as drawn:
        # The first of these earns another move.
        for pit, bottom in (("C", Side.SOUTH), ("A", Side.NORTH)):
            await press_pit(club.alice, offer, pit)
            assert drawn.call_args.kwargs["bottom"] is bottom


@pytest.mark.parametrize(
    ("typed", "title"),
    [("mancala", "Kalah"), ("Capture", "Kalah"), ("avalanche mode", "Avalanche (fair start)")],
)
async def test_a_game_is_found_by_the_name_that_an_app_gives_it(club, typed, title):
    suggested = await club.alice.autocomplete(club.channel, "challenge", "variant", typed)
    assert title.startswith(suggested[0]["name"].split(":")[0])
    assert f"**{title}**" in text(await club.ask(club.alice, "challenge", variant=typed))
