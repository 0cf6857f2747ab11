"""The host's first minutes: the token, the application's install settings, and the links."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import typer

from bot.cli.failure import explained
from bot.host import env_file, tokens
from bot.settings import SettingsError, load_settings

if TYPE_CHECKING:
    from discord import AppInfo

TRIES = 3


def setup() -> None:
    """Ask for the bot's token, check it, save it in .env, and print the invite links."""
    from bot.chat import permissions
    from bot.host import application
    from bot.host.check import steps

    with explained():
        token, found = _kept_token() or _new_token()
        if application.installs_rightly(found):
            typer.echo("The install settings are right.")
        elif typer.confirm(
            "Set Discord's Add App button to add the bot with its permissions, and allow "
            "installs to an account?",
            default=True,
        ):
            found = _log_in(token, _set_installs)
    for obstacle in application.obstacles(found):
        typer.echo(f"Problem: {obstacle}")
    if not found.privacy_policy_url:
        typer.echo(f"To do: {application.NO_PRIVACY_POLICY}")
    typer.echo(f"{'Note' if found.description else 'To do'}: {application.WAY_TO_REPORT}")
    typer.echo(f"Add it to a server:\n  {permissions.server_link(found.id)}")
    if found.user_integration_config:
        typer.echo(f"Add it to your account:\n  {permissions.user_link(found.id)}")
    if steps.agrees("Once it is in a server: try it out now, with `mancala check`?", default=True):
        with explained():
            steps.run(load_settings(), token, None)


def _kept_token() -> "tuple[str, AppInfo] | None":
    with suppress(SettingsError):
        token = load_settings().token()
        found = _log_in(token)
        if typer.confirm(f"The token that is set works, for {found.name}. Keep it?", default=True):
            return token, found
    return None


def _new_token() -> "tuple[str, AppInfo]":
    from bot.host.application import TokenRejected

    typer.echo(
        "Open https://discord.com/developers/applications and choose New Application.\n"
        "On its Bot page choose Reset Token, and copy the token."
    )
    for _ in range(TRIES):
        token = tokens.bare(typer.prompt("Paste the token (it will not show)", hide_input=True))
        if not tokens.is_sendable(token):
            typer.echo("That holds spaces or other characters that no token has. Copy it again.")
            continue
        try:
            found = _log_in(token)
        except TokenRejected as error:
            typer.echo(error)
            continue
        env_file.put(tokens.NAME, token)
        typer.echo(f"The token works, for {found.name}. Saved in {env_file.PATH.resolve()}.")
        if os.environ.get(tokens.NAME, token) not in (token, ""):
            typer.echo(f"Problem: The environment has another {tokens.NAME}, which wins. Unset it.")
        return token, found
    raise SettingsError("No token worked, so nothing was changed.")


async def _set_installs(found: "AppInfo") -> "AppInfo":
    import discord

    from bot.host import application

    try:
        found = await application.set_installs(found)
    except discord.HTTPException as error:
        typer.echo(
            f"Discord refused that ({error.text}). The link below works without it, and the "
            "developer portal's Installation page has the same settings."
        )
    else:
        typer.echo("The install settings are set.")
    return found


def _log_in(token: str, then: "Callable[[AppInfo], Awaitable[AppInfo]] | None" = None) -> "AppInfo":
    """By HTTP alone, so it spends none of the day's logins and disturbs no running bot."""
    import discord

    from bot.host.application import reaching_discord

    async def visit() -> "AppInfo":
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            assert client.application
            return await then(client.application) if then else client.application

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with reaching_discord(token):
        return asyncio.run(visit())
