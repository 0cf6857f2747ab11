"""Moving the champion's role, and no other."""

from contextlib import suppress
from typing import Literal

import discord

from bot.chat import places
from bot.chat.client import Client
from bot.club.rules import champions
from bot.errors import FAILURES, is_refused
from bot.schedule.dispatcher import job
from storage import servers
from storage.agenda import Item
from storage.club import Champion

Obstacle = Literal["gone", "fixed", "powerful", "no permission", "too high"]

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
)


def obstacle(role: discord.Role | None) -> Obstacle | None:
    """What keeps the bot from giving a role."""
    if role is None:
        return "gone"
    if role.is_default() or role.managed:
        return "fixed"
    return "powerful" if _has_powers(role) else _out_of_reach(role)


def may_open_channels(role: discord.Role) -> bool:
    """Whether it opens a private channel, or might: of a hidden one the bot knows nothing."""
    everyone = role.guild.default_role
    return any(
        places.is_hidden(each)
        or each.permissions_for(role).view_channel > each.permissions_for(everyone).view_channel
        for each in role.guild.channels
    )


@job(champions.CROWN)
async def crown(client: Client, item: Item) -> None:
    ctx, guild_id, guild = client.ctx, item.subject_id, client.get_guild(item.subject_id)
    due = await champions.succession(ctx, guild_id)
    done = []
    if guild and not guild.unavailable:
        try:
            heirs = await _first_who_are_here(client, guild, due.line)
            done += [await _take(client, guild, each) for each in due.holding - set(heirs)]
            done += [await _give(client, each, member) for each, member in heirs.items()]
            # A champion who has left may be back at any time.
            done.append(not due.line or due.line[0] == set(heirs))
        except FAILURES as error:
            if not is_refused(error):
                raise
            done.append(False)
    else:
        done.append(False)
    await champions.plan_next(ctx, guild_id, due, soon=not all(done))


@job(champions.UNCROWN)
async def uncrown(client: Client, item: Item) -> None:
    """For a champion who has erased themselves."""
    async with client.ctx.db.read() as tx:
        role_id = (await servers.get(tx, item.subject_id)).champion_role_id
    if role_id and (guild := client.get_guild(item.subject_id)):
        await _take(client, guild, Champion(guild.id, item.user_id, role_id))


async def _take(client: Client, guild: discord.Guild, champion: Champion) -> bool:
    if role := guild.get_role(champion.role_id):
        if _out_of_reach(role):
            return False
        with suppress(discord.NotFound):
            await client.within(client.http.remove_role(guild.id, champion.user_id, role.id))
    await champions.taken(client.ctx, champion)
    return True


async def _first_who_are_here(
    client: Client, guild: discord.Guild, line: list[frozenset[Champion]]
) -> dict[Champion, discord.Member]:
    found = {}
    for place in line:
        for each in place:
            with suppress(discord.NotFound):
                found[each] = await client.within(guild.fetch_member(each.user_id))
        if found:
            break
    return found


async def _give(client: Client, champion: Champion, member: discord.Member) -> bool:
    guild = member.guild
    # Asked each time, since a role can gain powers after it was named.
    if obstacle(guild.get_role(champion.role_id)):
        return False
    # One who has it from a person keeps it, so it is not noted as the bot's.
    if not member.get_role(champion.role_id) and await champions.giving(client.ctx, champion):
        with suppress(discord.NotFound):
            await client.within(client.http.add_role(guild.id, member.id, champion.role_id))
    return True


def _out_of_reach(role: discord.Role) -> Obstacle | None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return "no permission"
    return "too high" if role >= me.top_role else None


def _has_powers(role: discord.Role) -> bool:
    """Beyond what everyone has, or in any one channel."""
    granted = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0].value
    return bool(granted & _POWERS.value)
