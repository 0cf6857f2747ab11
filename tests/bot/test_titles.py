"""Podiums, titles and the champion's role."""

import discord
import pytest
from simcord.backend.models import Overwrite

from storage.times import DAY, HOUR
from tests.screen import answer, private, text

JANUARY = 31 * DAY + HOUR


@pytest.fixture
def role(club):
    return club.guild.create_role("Champion", permissions=discord.Permissions.none())


async def erase(club, player):
    notice = await club.ask(player, "privacy")
    for _ in range(2):
        await player.click(notice, label="Erase me")


async def test_a_month_ends_with_podiums_titles_and_a_roll(club):
    await club.slash(club.manager, "server", channel=club.channel, daily=False, variant="oware")
    dan = club.join("dan")
    for winner, loser in [(club.alice, dan), (club.alice, club.carol), (club.carol, dan)]:
        await club.win(winner, loser, variant="kalah")
    for winner in (club.bob, dan):
        await club.win(winner, club.alice)
    assert "champion" not in text(await club.ask(club.alice, "profile"))
    await club.restart(down_for=JANUARY)
    podium = club.messages()[-1]
    assert text(podium).startswith(
        "### Winners of January 2026\n**Oware**\n🥇 **bob**, **dan** · 1 point\n"
        "**Kalah**\n🥇 **alice** · 2 points\n🥈 **carol** · 1 point\n-#"
    )
    assert "🥇 Kalah champion of January 2026" in text(await club.ask(club.alice, "profile"))
    assert "champion" not in text(await club.ask(club.carol, "profile"))
    roll = private(await club.carol.click(podium, label="Past winners"))
    assert "🥇 **bob**, **dan**\n-# Oware champion of January 2026" in roll

    await erase(club, club.alice)
    roll = text(await club.ask(club.carol, "leaderboard", period="winners"))
    assert "**Former player**\n-# Kalah" in roll and "carol" not in roll
    posts = len(club.messages())
    await club.restart(down_for=28 * DAY)
    assert len(club.messages()) == posts, "nobody played in February"


async def test_the_role_follows_the_title_and_is_taken_only_where_it_was_given(club, role):
    club.env.backend.add_member_role(club.guild.id, club.carol.id, role.id)
    await club.slash(club.manager, "server", champion=role)
    await club.win(club.carol, club.bob)
    await club.restart(down_for=JANUARY)
    await club.win(club.alice, club.bob)
    await club.restart(down_for=28 * DAY)
    assert club.holders(role) == {"alice", "carol"}
    deciding = await club.win(club.bob, club.alice)
    await club.restart(down_for=31 * DAY)
    assert club.holders(role) == {"bob", "carol"}

    await club.manager.click(await club.ask(club.manager, "void", game=deciding.id), label="Void")
    assert club.holders(role) == {"alice", "carol"}
    await club.slash(club.manager, "server", clear="champion")
    assert club.holders(role) == {"carol"}
    await club.slash(club.manager, "server", champion=role)
    assert club.holders(role) == {"alice", "carol"}
    await erase(club, club.alice)
    assert club.holders(role) == {"carol"} and club.sql("SELECT * FROM champions") == []


async def test_a_role_with_powers_is_refused_also_when_it_gains_them_later(club, role):
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    assert "moderation powers" in private(await club.slash(club.manager, "server", champion=mods))
    everyone = await club.slash(club.manager, "server", champion=club.guild.default_role)
    assert "can't be given" in private(everyone)
    assert "⚠️" not in private(await club.slash(club.manager, "server", champion=role))
    await club.win(club.alice, club.bob)
    await club.restart(down_for=JANUARY - 2 * HOUR)
    power = discord.Permissions(manage_messages=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(role.id, 0, power, 0))
    await club.env.advance_time(2 * HOUR)
    assert club.holders(role) == set()
    assert "gained moderation powers" in private(await club.slash(club.manager, "server"))


async def test_the_club_works_on_without_the_permission_for_roles(club, role):
    backend, guild = club.env.backend, club.guild.id
    own = club.env.bot.get_guild(guild).me.top_role
    allowed = own.permissions.value
    fewer = allowed & ~discord.Permissions(manage_roles=True, administrator=True).value
    backend.edit_role(guild, own.id, {"permissions": fewer})
    said = await club.slash(
        club.manager, "server", channel=club.channel, daily=False, champion=role
    )
    assert "**Manage Roles**" in private(said)
    await club.env.advance_time(DAY)
    await club.win(club.alice, club.bob)
    await club.restart(down_for=JANUARY)
    assert "Winners of" in text(club.messages()[-1]) and club.holders(role) == set()
    backend.edit_role(guild, own.id, {"permissions": allowed})
    await club.env.advance_time(HOUR)
    assert club.holders(role) == {"alice"}


@pytest.mark.parametrize("is_hidden", [True, False])
async def test_a_role_that_may_open_a_private_channel_takes_an_administrators_word(
    club, role, is_hidden
):
    """A hidden channel arrives with one overwrite that denies everyone, whatever it really has."""
    backend, staff = club.env.backend, club.guild.create_text_channel("staff")
    view = discord.Permissions(view_channel=True).value
    backend.set_overwrite(staff.id, Overwrite(club.guild.id, 0, 0, view))
    for target, kind in () if is_hidden else ((role.id, 0), (club.env.bot.user.id, 1)):
        backend.set_overwrite(staff.id, Overwrite(target, kind, view, 0))
    deputy = club.guild.create_role("Deputy", permissions=discord.Permissions(manage_guild=True))
    backend.add_member_role(club.guild.id, club.alice.id, deputy.id)
    assert "Ask an administrator" in private(await club.slash(club.alice, "server", champion=role))
    question = await club.ask(club.manager, "server", champion=role, daily=False)
    assert "may open private channels" in text(question)
    assert club.sql("SELECT champion_role_id, daily FROM servers") == [(None, 0)]
    await club.manager.click(question, label="Use this role")
    assert f"Champion's role: **<@&{role.id}>**" in text(question)


async def test_the_role_passes_down_while_the_champion_is_away(club, role):
    await club.slash(club.manager, "server", champion=role)
    for winner in (club.alice, club.alice, club.carol):
        await club.win(winner, club.bob)
    await club.restart(down_for=JANUARY)
    assert club.holders(role) == {"alice"}
    club.env.backend.remove_member(club.guild.id, club.alice.id)
    await club.env.advance_time(DAY)
    assert club.holders(role) == {"carol"}
    assert "**alice**" in text(await club.ask(club.bob, "leaderboard", period="winners"))
    club.guild.add_member(club.alice.user)
    await club.env.advance_time(HOUR)
    assert club.holders(role) == {"alice"}

    club.env.backend.remove_member(club.guild.id, club.alice.id)
    club.guild.add_member(club.alice.user)
    await club.env.advance_time(DAY)
    assert club.holders(role) == {"alice"}, "she left and came back between two looks"


async def test_past_winners_lead_back_to_the_leaderboard_that_was_open(club):
    board = await club.ask(club.alice, "leaderboard", variant="oware", period="month")
    roll = answer(await club.alice.click(board, label="Past winners"))
    await club.alice.click(roll, label="Leaderboard")
    assert "Oware leaderboard · This month" in text(roll)


async def test_the_posted_podium_follows_a_void(club):
    await club.slash(club.manager, "server", channel=club.channel, daily=False)
    tables = [await club.win(winner, club.bob) for winner in (club.alice, club.carol)]
    await club.restart(down_for=JANUARY)
    podium = club.messages()[-1]
    await club.restart()
    await club.manager.click(await club.ask(club.manager, "void", game=tables[0].id), label="Void")
    assert "🥇 **carol** · 1 point" in text(podium) and "alice" not in text(podium)
    await club.manager.click(await club.ask(club.manager, "void", game=tables[1].id), label="Void")
    assert podium.id not in [message.id for message in club.messages()]
