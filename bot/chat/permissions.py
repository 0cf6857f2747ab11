"""The permissions that the bot asks for, and saying what it lacks."""

from collections.abc import Iterable

import discord

from bot.chat import places, replies, text
from bot.chat.client import Interaction, bookkeeping
from bot.chat.message import Note
from bot.i18n import N_, _
from storage import people

COMMANDS_SCOPE = "applications.commands"
NAMES = {
    # Translators: This and the other permissions must read as they do in Discord.
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "create_public_threads": N_("Create Public Threads"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
}
NEEDED = discord.Permissions(**dict.fromkeys(NAMES, True))
FOR_THREADS = ("create_public_threads", "send_messages_in_threads")


def server_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def user_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, scopes=[COMMANDS_SCOPE]) + "&integration_type=1"


def listed(names: Iterable[str]) -> str:
    return text.listing(text.bold(_(NAMES[name])) for name in names)


def not_in_server(invite: str) -> str:
    link = f"<{invite}>"
    # Translators: The words in square brackets become a link. Keep ({link}) right after them.
    return _(
        "This server has my commands but not me, so I can call a player only within 15 "
        "minutes of a press. A manager can [add me]({link}) to bring all alerts back.",
        link=link,
    )


async def give_tip(interaction: Interaction) -> None:
    """Say, once to each player, what would let the bot do more in a channel."""
    client, bot_id = interaction.client, interaction.client.application_id or 0
    if places.is_conversation(interaction):
        return
    if places.is_without_the_bot(interaction):
        tip = not_in_server(server_link(bot_id))
    elif places.is_closed_thread(interaction):
        # Translators: {me} is the bot's @name.
        tip = _(
            "I am not in this private thread, so I can call a player only within 15 minutes of a "
            "press. Mention {me} here to bring all alerts back.",
            me=text.mention(bot_id),
        )
    elif names := places.lacking(interaction):
        tip = _(
            "To keep boards current and send turn alerts here, I need these permissions: "
            "{permissions}. Please ask a server manager for them.",
            permissions=listed(names),
        )
    else:
        return
    whom = (interaction.user.id, places.scope(interaction), interaction.channel_id or 0)
    with bookkeeping():
        async with client.ctx.db.write() as tx:
            if await people.has_had_tip(tx, *whom):
                return
            people.note_tip(tx, *whom)
        await replies.tell(interaction, Note(tip))
