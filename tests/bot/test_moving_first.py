"""A challenge that carries its first turn, and waits a week."""

import pytest

from storage.times import DAY
from tests.conversations import DM, conversations
from tests.screen import alt, buttons, custom_id, labels, pinged, press_pit, private, text
from tests.table import Table


def pits(message):
    return [label for label in labels(message) if " · " in label]


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("first", ["me", "random"])
async def test_the_friend_sees_the_first_turn_and_is_to_move_once_they_accept(club, is_open, first):
    to = {} if is_open else {"opponent": club.bob}
    offer = await club.ask(club.alice, "challenge", first=first, **to)
    assert offer.content and pinged(offer) == (set() if is_open else {club.bob.id})
    assert "Press Accept" in private(await press_pit(club.bob, offer, "A"))
    await press_pit(club.alice, offer, "C")
    assert "an extra move" in text(offer) and "alice** moves first" in text(offer)
    await club.slash(club.alice, "move", pit="F")
    assert "sowed C, F" in text(offer) and not pits(offer) and "Store 2" in alt(offer)

    await club.restart(down_for=3 * DAY)
    (offer,) = club.messages()
    await club.bob.click(offer, label="Accept")
    table = Table(club, 1, club.alice, club.bob)
    assert "**bob** to move" in text(table.board) and table.deadline == club.now + DAY
    await table.press("a")
    await table.resign(club.alice)
    assert table["moves"] == "CFa" and "4 more rated games" in text(table.board)


async def test_a_first_turn_is_played_in_a_dm_and_from_a_fair_start(club):
    with conversations(club, DM) as (chat, _):
        offer = (await club.alice.slash(chat, "challenge", variant="kalah/fair")).response
        await club.alice.click(offer, label=pits(offer)[0])
        before = alt(offer).split("South:")[1].split("to move")[0]
        await club.bob.click(offer, label="Accept")
    assert before in alt(club.messages(chat)[-1])


async def test_a_withdrawn_challenge_leaves_no_trace(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    await press_pit(club.alice, offer, "A")
    await club.alice.click(offer, label="Cancel")
    assert not offer.attachments and not buttons(offer)
    assert "No finished games" in private(await club.slash(club.alice, "history"))
    assert "no game going" in private(await club.slash(club.alice, "games"))


@pytest.mark.parametrize("terms", [{"clock": 300}, {"first": "opponent"}])
async def test_nobody_moves_first_on_a_quick_clock_or_when_they_asked_to_be_second(club, terms):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob, **terms)
    assert not pits(offer)
    assert "until this challenge" in private(await club.slash(club.alice, "move", pit="A"))


async def test_a_double_press_is_one_move(club):
    offer = await club.ask(club.alice, "challenge")
    stale = custom_id(offer, "A · ")
    await press_pit(club.alice, offer, "C")
    assert "made that move already" in private(await club.press_stale(club.alice, offer, stale))


async def test_move_asks_when_a_game_and_a_challenge_both_wait(club):
    table = await club.start()
    offer = await club.ask(club.alice, "challenge", opponent=club.carol, first="me")
    asked = await club.ask(club.alice, "move", pit="A")
    await club.alice.click(asked, label=labels(asked)[-1])
    assert "Which" not in text(asked) and "sowed A" in text(offer) and not table["moves"]


@pytest.mark.parametrize("alerts", [True, False])
async def test_a_slow_challenge_lasts_a_week_and_its_friend_is_reminded_once(club, alerts):
    await club.slash(club.bob, "settings", alerts=alerts)
    await club.slash(club.alice, "challenge", opponent=club.bob, clock=3 * DAY)
    seen = set()
    for _ in range(7):
        (offer,) = club.messages()
        assert "Accept" in labels(offer) and bool(pinged(offer)) == alerts
        seen.add(offer.id)
        await club.env.advance_time(DAY)
    assert len(seen) == 1 + alerts and "expired" in text(offer)
