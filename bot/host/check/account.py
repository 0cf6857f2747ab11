"""The steps that only look: at the application, its commands, and a channel's permissions."""

import discord

from bot.app import create_bot
from bot.chat import permissions, sync
from bot.chat.client import Client
from bot.host import application
from bot.host.check.report import REPORT_IT, Failed, Skipped
from bot.settings import Settings


async def installs(app: discord.AppInfo) -> str:
    if obstacles := list(application.obstacles(app)):
        raise Failed(" ".join(obstacles))
    if application.installs_rightly(app):
        return "Add App adds the bot to a server, or to an account."
    if not app.bot_public:
        raise Skipped("A private application has no Add App button.")
    raise Failed(
        "Add App leaves out the bot, a permission, or installs to an account. Run `mancala setup`, "
        "and accept its install settings."
    )


async def privacy_policy(app: discord.AppInfo) -> str:
    if not app.privacy_policy_url:
        raise Failed(application.NO_PRIVACY_POLICY)
    return "The application links to one."


async def commands(client: Client, app: discord.AppInfo, settings: Settings) -> str:
    held = await sync.held(client)
    if not held and not settings.database.exists():
        raise Skipped("Discord has none yet. The bot registers them when it first starts.")
    # A bot of its own, which never connects: this client must answer no player's command.
    tree = create_bot(settings).tree
    wanted = await sync.wanted(tree, user_installs=sync.may_install_for_users(app))
    if names := sync.differing(wanted, held):
        more = f" and {len(names) - 5} more" if names[5:] else ""
        raise Failed(
            f"Discord's differ from this version's: {', '.join(names[:5])}{more}. Restart the bot, "
            f"and stop any other program that uses this token. If they still differ: {REPORT_IT}"
        )
    return f"Discord holds all {len(wanted)}, with their options and translations."


async def servers(client: Client, app: discord.AppInfo) -> str:
    if not await client.within(client.http.get_guilds(1)):
        raise Failed(f"The bot is in no server. Add it with {permissions.server_link(app.id)}")
    return "The bot is in at least one."


async def find_channel(client: Client, channel_id: int) -> discord.TextChannel:
    """With its server's roles, which no gateway has told us of."""
    found = await client.within(client.fetch_channel(channel_id))
    if not isinstance(found, discord.TextChannel):
        raise Failed("That is not a server's text channel. Name one that is.")
    found.guild = await client.within(client.fetch_guild(found.guild.id))
    return found


async def allowed_in(client: Client, channel: discord.TextChannel) -> discord.Permissions:
    assert client.user
    return channel.permissions_for(await client.within(channel.guild.fetch_member(client.user.id)))


async def has_permissions(allowed: discord.Permissions) -> str:
    if missing := [said for name, said in permissions.NAMES.items() if not getattr(allowed, name)]:
        raise Failed(
            f"The bot lacks {', '.join(missing)}. Allow that for its role, in the server's or the "
            "channel's settings."
        )
    return "The bot has all that it asks for."
