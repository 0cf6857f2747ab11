"""Sixty days of a club, and of a server with no manager, with every post counted."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest
import simcord

from storage.times import DAY, HOUR, MINUTE
from tests.bot.test_mornings import choose_zone, duel, switch_on
from tests.bot.test_puzzles import shown, solve
from tests.screen import answer, labels, pinged, text
from tests.table import Table

ZONE = ZoneInfo("America/New_York")
# Daylight saving begins there on 8 March. The bot is down over a month's end and a Friday.
FIRST, DOWN, UP = date(2026, 2, 20), date(2026, 3, 30), date(2026, 4, 5)
DAYS = [FIRST + timedelta(n) for n in range(60)]
RESTARTS = {date(2026, 2, 28), date(2026, 3, 1), date(2026, 3, 6), date(2026, 4, 6)}
PLAYED = {date(2026, 2, 20), date(2026, 3, 6), date(2026, 3, 13), date(2026, 4, 10)}
KINDS = {
    "### Mancala club": "panel",
    "### Good morning": "morning",
    "### Winners of": "podium",
    "### Friday Cup": "standings",
    "⏰": "reminder",
    "it is your move": "turn",
    "More": "board",
    "is over": "result",
    "wins **Friday Cup**": "winner",
    "bye": "bye",
    "has begun": "call",
}


def at(day, hour, zone=UTC):
    return int(datetime(day.year, day.month, day.day, hour, tzinfo=zone).timestamp())


def record_posts(club):
    """As they are made, so that one which is deleted or edited later still counts."""
    posts = []

    def record(event, payload):
        if event == "MESSAGE_CREATE" and int(payload["channel_id"]) == club.channel.id:
            stored = club.env.backend.get_message(club.channel.id, int(payload["id"]))
            message = simcord.ResponseMessage(club.env, stored)
            said = " ".join([text(message), *labels(message)])
            kind = next((kind for words, kind in KINDS.items() if words in said), said)
            if not stored.interaction_metadata:
                posts.append((kind, club.now, message))

    club.env.backend.subscribers.append(record)
    return posts


async def play_the_cup(club, day):
    *_, standings = (each for each in club.messages() if "Join" in labels(each))
    for player in (club.alice, club.bob, club.carol):
        await player.click(standings, label="Join")
    await club.env.advance_time(at(day, 20, ZONE) + 1 - club.now)
    ((game_id, *seats),) = club.sql("SELECT id, south_id, north_id FROM games WHERE result IS NULL")
    players = {each.id: each for each in (club.alice, club.bob, club.carol)}
    table = Table(club, game_id, *(players[seat] for seat in seats))
    await table.both_move()
    await table.resign(table.north)


async def test_sixty_days(club):
    posts, lounge = record_posts(club), club.guild.create_text_channel("lounge")
    role = club.guild.create_role("Champion", permissions=discord.Permissions.none())
    dan = club.join("dan")

    def made(kind):
        return [(when, message) for each, when, message in posts if each == kind]

    await club.restart(down_for=at(FIRST, 15) - club.now)
    await club.slash(
        club.manager, "server", channel=club.channel, timezone="new york", champion=role
    )
    cup = {"name": "Friday Cup", "start": "friday 8pm", "rounds": 1, "variant": "oware"}
    await club.slash(club.manager, "tournament", weekly=True, **cup)
    for day in DAYS:
        if day == UP:
            await club.restart(down_for=at(day, 15) - club.now)
        elif DOWN < day < UP:
            continue
        await club.env.advance_time(max(at(day, 15) - club.now, 0))
        if day in RESTARTS:
            await club.restart(down_for=10 * MINUTE)
        if day.day == 22:
            winner = club.bob if day.month == 2 else dan
            await club.win(winner, club.alice, channel=lounge)
            card = answer(await winner.click(made("morning")[-1][1], label="Today's puzzle"))
            await solve(club, winner, card)
        if day.day == 10:
            assert club.holders(role) == {"bob" if day.month == 3 else "dan"}
        if day in PLAYED:
            await play_the_cup(club, day)

    up = [day for day in DAYS if not DOWN < day < UP]
    active = PLAYED | {day for day in up if day.day == 22}
    mornings = [day for day in up if any(day - timedelta(n) in active for n in (1, 2, 3))]
    fridays = [day for day in up if day.weekday() == 4]
    assert Counter(kind for kind, _, _ in posts) == {
        "panel": 1,
        "morning": len(mornings),
        "podium": 2,
        # They are posted again below a round's boards.
        "standings": len(fridays) + len(PLAYED),
        **dict.fromkeys(
            ("reminder", "bye", "board", "call", "turn", "result", "winner"), len(PLAYED)
        ),
    }
    assert [when for when, _ in made("morning")] == [at(day, 8, ZONE) for day in mornings]
    assert [(when, text(podium).split("\n")[0]) for when, podium in made("podium")] == [
        (at(date(2026, 3, 1), 1), "### Winners of February 2026"),
        (at(UP, 15), "### Winners of March 2026"),
    ]
    assert sum("solved" in text(message) for _, message in made("morning")) == 2
    starts = [when for when, _ in made("board")]
    assert starts == [at(day, 20, ZONE) for day in sorted(PLAYED)]
    assert {when % DAY for when in starts} == {HOUR, 0}, "the hour in UTC has moved"
    roll = text(await club.ask(club.alice, "leaderboard", period="winners"))
    assert roll.count("Won Friday Cup") == len(PLAYED) and "Kalah champion of March" in roll


@pytest.mark.usefixtures("quick_coaching")
async def test_sixty_days_with_no_manager(club):
    posts = record_posts(club)
    # Around the change of the clocks, after a lull, and up to the downtime.
    duels = {FIRST, *(date(2026, 3, n) for n in (6, 7, 8, 9, 29)), date(2026, 4, 14)}
    await club.restart(down_for=at(FIRST, 15) - club.now)
    await choose_zone(club.alice, await switch_on(club, club.alice), ZONE.key)
    for day in DAYS[1:]:
        if day == UP:
            await club.restart(down_for=at(day, 15) - club.now)
        elif DOWN < day < UP:
            continue
        if day in (date(2026, 3, 7), date(2026, 3, 9)):
            await club.env.advance_time(at(day, 8, ZONE) - MINUTE - club.now)
            await club.restart(down_for=MINUTE)
        await club.env.advance_time(at(day, 18, ZONE) - club.now)
        if day == date(2026, 3, 7):
            await duel(club, club.alice)
            await solve(club, club.carol, card := await club.ask(club.carol, "puzzle"), shown(card))
            await club.win(club.carol, club.bob)
        if day in duels:
            # It is tomorrow in UTC by then.
            await club.env.advance_time(3 * HOUR)
            await duel(club, club.bob)

    told = {when: text(message) for kind, when, message in posts if kind == "morning"}
    up = [day for day in DAYS if not DOWN < day < UP]
    mornings = [day for day in up if any(day - timedelta(n) in duels for n in (1, 2, 3))]
    assert list(told) == [at(day, 8, ZONE) for day in mornings]
    assert {when % DAY for when in told} == {12 * HOUR, 13 * HOUR}, "the hour in UTC has moved"
    assert not any(pinged(message) for kind, _, message in posts if kind == "morning")
    on = {day: told[at(day, 8, ZONE)] for day in mornings}
    assert {day - timedelta(1) for day in on if "👑" in on[day]} == duels
    assert "4-day streak" in on[date(2026, 3, 10)]
    assert "**carol** solved" in on[date(2026, 3, 8)] and "**carol** beat" in on[date(2026, 3, 8)]
    mondays = [date(2026, 2, 23), date(2026, 3, 9), DOWN]
    assert [day for day in on if "🏆" in on[day]] == mondays
