"""The host's application at Discord: how it is installed, and why it cannot be reached."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.chat.permissions import COMMANDS_SCOPE, NEEDED
from bot.host import tokens
from bot.settings import SettingsError

AUTHENTICATION_FAILED = 4004
NO_PRIVACY_POLICY = (
    "Discord requires a linked privacy policy. Publish docs/privacy.md with your name in it, and "
    "put its address in Privacy Policy URL, on the developer portal's General Information page."
)
WAY_TO_REPORT = (
    "Discord requires a way for players to report problems. Say how to reach you in Description, "
    "on the General Information page, which players see on the bot's profile."
)


class TokenRejected(SettingsError):
    pass


def installs_rightly(application: discord.AppInfo) -> bool:
    """Whether Discord's own Add App button adds the bot with its permissions, or to an account."""
    scopes, permissions = _server_install(application)
    for_users = application.user_integration_config is not None
    return for_users and {"bot", COMMANDS_SCOPE} <= scopes and permissions >= NEEDED


async def set_installs(application: discord.AppInfo) -> discord.AppInfo:
    """It only adds to what the host has chosen."""
    scopes, permissions = _server_install(application)
    return await application.edit(
        guild_install_scopes=sorted(scopes | {"bot", COMMANDS_SCOPE}),
        guild_install_permissions=permissions | NEEDED,
        user_install_scopes=[COMMANDS_SCOPE],
    )


def obstacles(application: discord.AppInfo) -> Iterator[str]:
    """Switches in the developer portal that would leave the bot silent or not invitable."""
    if application.interactions_endpoint_url:
        yield "Commands will not arrive: clear Interactions Endpoint URL, on General Information."
    if application.bot_require_code_grant:
        yield "Invite links will fail: turn off Requires OAuth2 Code Grant, on the Bot page."


@contextmanager
def reaching_discord(token: str) -> Iterator[None]:
    """Turn a failure to log in or connect into one line with its cure."""
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", AUTHENTICATION_FAILED) != AUTHENTICATION_FAILED:
            raise ConnectionError(f"Discord closed the connection for good ({error}).") from None
        sentences = (f"Discord rejected {tokens.NAME}.", tokens.doubt(token), tokens.WHERE)
        raise TokenRejected(" ".join(filter(None, sentences))) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise ConnectionError(
            f"Discord's certificate cannot be verified ({error.certificate_error}). "
            + _certificate_cure()
        ) from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise ConnectionError(
            f"Discord cannot be reached ({error}). Check the network, then start again."
        ) from None


def _certificate_cure() -> str:
    version = "{}.{}".format(*sys.version_info)
    usual = {
        "darwin": f'Open "Install Certificates.command" in /Applications/Python {version}.',
        "win32": "Open https://discord.com once in Edge, which fetches the root certificate.",
    }.get(sys.platform, "Install the system's ca-certificates package.")
    return (
        f"{usual} Failing that, check this machine's date; behind a proxy that inspects traffic, "
        "name its certificate in SSL_CERT_FILE."
    )


def _server_install(application: discord.AppInfo) -> tuple[set[str], discord.Permissions]:
    config = application.guild_integration_config
    install = config and config.oauth2_install_params
    return (set(install.scopes), install.permissions) if install else (set(), discord.Permissions())
