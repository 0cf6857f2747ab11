from datetime import UTC, date, datetime

import pytest

from bot.tournaments.rules.drafts import Draft
from storage.times import DAY
from tests.bot.test_visibility import finished_cup
from tests.screen import answer, buttons, custom_id, labels, menus, pick, pinged, private, text


async def open_card(club, player):
    return answer(await player.click(await club.ask(player, "tournament"), label="New tournament"))


async def fill(player, card, label, typed):
    return await player.submit_modal(await player.click(card, label=label), {"text": typed})


async def pick_nth(player, card, question, number):
    await pick(player, card, menus(card)[question]["options"][number]["label"])


async def test_a_card_outlives_a_restart_and_posts_once(club):
    alice, name = club.alice, "**Cup**: @everyone | <@1>"
    card = await open_card(club, alice)
    await fill(alice, card, "Name it", name)
    await pick(alice, card, "League, all play all twice")
    await club.restart()
    await pick(alice, card, "Oware")
    await fill(alice, card, "Find a time zone", "JST")
    await pick_nth(alice, card, "Which day?", -1)
    assert buttons(card)[-1]["disabled"]
    await pick_nth(alice, card, "At what hour?", 20)
    assert "everyone twice" in text(card) and "**Cup**" not in text(card) and not club.messages()
    said, post = text(card), custom_id(card, "Post it")
    await alice.click(card, label="Post it")
    await club.press_stale(alice, card, post)
    ((*terms, at),) = club.sql("SELECT name, rules, format, games, starts_at FROM tournaments")
    assert terms == [name, "oware", "league", 2]
    assert at % DAY == 11 * 3600 and f"<t:{at}:F>" in said
    (standings,) = club.messages()
    assert not pinged(standings) and str(standings.id) in text(card)
    assert not club.sql("SELECT 1 FROM servers WHERE timezone IS NOT NULL")


@pytest.mark.parametrize("meanwhile", [None, "Europe/London"])
async def test_a_managers_zone_is_kept_only_where_there_is_none(club, meanwhile):
    card = await open_card(club, club.manager)
    await fill(club.manager, card, "Name it", "Cup")
    await fill(club.manager, card, "Find a time zone", "Brazil")
    assert "Which day?" not in menus(card)
    await pick_nth(club.manager, card, "Choose a time zone", 0)
    if meanwhile:
        await club.slash(club.manager, "server", timezone=meanwhile)
    await club.manager.click(card, label="Post it")
    assert club.sql("SELECT timezone FROM servers") == [(meanwhile or "America/Sao_Paulo",)]


async def test_a_start_that_has_passed_is_not_posted(club):
    await club.slash(club.manager, "server", timezone="UTC")
    card = await open_card(club, club.alice)
    assert "Choose a time zone" not in menus(card)
    await fill(club.alice, card, "Name it", "Cup")
    await pick_nth(club.alice, card, "Which day?", 1)
    await pick_nth(club.alice, card, "At what hour?", 0)
    club.env.backend.advance_clock(3601)
    assert "has passed" in private(await club.alice.click(card, label="Post it"))
    assert not club.sql("SELECT 1 FROM tournaments")


def test_only_hours_that_will_come_are_offered():
    draft = Draft("kalah", day=date(2027, 3, 14).toordinal(), hour=2, zone="America/New_York")
    midnight = int(datetime(2027, 3, 14, 5, tzinfo=UTC).timestamp())
    assert list(draft.hours(midnight)) == [1, *range(3, 24)]
    assert "skip" in draft.obstacle("Cup", midnight)
    assert draft.days(midnight + 22 * 3600)[0] == draft.day + 1


async def test_only_organisers_are_offered_a_new_tournament(club):
    club.deny("send_messages", channel=(quiet := club.guild.create_text_channel("quiet")))
    card = answer(await club.alice.slash(quiet, "tournament"))
    await club.alice.click(card, label="New tournament")
    await fill(club.alice, card, "Name it", "Cup")
    await club.alice.click(card, label="Post it")
    assert "Cup" in text(club.messages(quiet)[0])
    await club.slash(club.manager, "server", timezone="UTC")
    club.sql("UPDATE servers SET organiser_role_id = 0")
    for command in ("tournament", "help"):
        assert "New tournament" in labels(await club.ask(club.manager, command))
        assert "New tournament" not in labels(door := await club.ask(club.bob, command))
    assert "Who may create" in private(await club.press_stale(club.bob, door, "new_cup"))


async def test_a_play_off_keeps_the_game_and_the_clock(club):
    await finished_cup(club)
    club.sql("UPDATE tournaments SET rules = 'oware', clock = 600, increment = 5")
    for terms in ({}, {"variant": "mangala", "clock": 60}):
        await club.slash(
            club.alice, "tournament", name="Final", format="knockout", after=1, **terms
        )
    played = club.sql("SELECT rules, clock, increment FROM tournaments WHERE after_id")
    assert played == [("oware", 600, 5), ("mangala", 60, None)]
