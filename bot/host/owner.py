"""The Status button, which shows `mancala status` to the application's owner and nobody else."""

import asyncio
from typing import Any

import discord

from bot.chat import replies, text
from bot.chat.client import Client, Interaction
from bot.chat.message import Button, Note, button
from bot.chat.tree import on_press
from bot.context import Refusal
from bot.host import status, troubles
from bot.i18n import _


def of(application: discord.AppInfo) -> int:
    """Return the id of an application's owner, or of its team's owner."""
    return (application.team and application.team.owner_id) or application.owner.id


async def ask_who(client: Client) -> int:
    """Ask Discord who the owner is, since an application can change hands while the bot runs."""
    client.owner_id = of(await client.within(client.application_info()))
    return client.owner_id


def status_button() -> Button:
    return button(_("Status"), "status")


@on_press("status")
async def show_status(press: Interaction) -> None:
    ctx = press.client.ctx
    if press.user.id != await ask_who(press.client):
        raise Refusal("Only the bot's owner can see its status.")
    assert ctx.backups
    facts = await asyncio.to_thread(status.facts, ctx.backups, ctx.now(), is_running=True)
    weak = _("The computer is below full strength on this machine. `mancala status` says why.")
    said = text.lines(_described(facts), weak if press.client.is_computer_weakened else None)
    await replies.send(press, Note(said, [status_button()]), private=True)


def _described(facts: dict[str, Any]) -> str:
    """Describe the facts, leaving out paths and the errors' words, which may name a player."""
    advice = [_(troubles.ADVICE[trouble]) for trouble in facts["troubles"]]
    if facts["state"] in ("silent", "behind"):
        advice.append(_("The bot is slow to answer. Check its machine's network, and its log."))
    started, backup, errors = facts["started_at"], facts["last_backup"], facts["errors"]
    return text.lines(
        "### " + _("Status"),
        *(f"⚠️ {each}" for each in advice),
        None if advice else _("The bot is running."),
        # Translators: {time} is such as "2 hours ago".
        _("Last started: {time}", time=text.relative(started)) if started else None,
        _("Last daily backup: {date}", date=backup) if backup else _("There is no daily backup."),
        _("Games running: {count}", count=facts["running_games"]),
        _("Games begun in the last week: {count}", count=sum(d["games"] for d in facts["days"])),
        # Translators: {time} is such as "2 hours ago".
        _("Last error: {time}", time=text.relative(errors[-1]["at"])) if errors else None,
    )
