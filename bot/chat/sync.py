"""Telling Discord our commands, in every language, and only when they changed."""

import hashlib
import json
import logging
from http import HTTPStatus

import discord
from discord import app_commands

from bot import i18n
from bot.chat.client import Client
from storage import meta
from storage.times import MINUTE

log = logging.getLogger(__name__)


_DIGEST, _TOLD = "commands", "told:user_installs"


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = i18n.closest(locale.value)
        if language == i18n.SOURCE_LANGUAGE:
            return None
        catalogue = i18n.catalogues()[language]
        if context.location.name in ("command_name", "parameter_name"):
            translated = catalogue.pgettext(i18n.NAME_CONTEXT, string.message)
        else:
            translated = catalogue.gettext(string.message)
        own = catalogue.pgettext(i18n.OPTION_CONTEXT, string.message)
        if context.location.name == "parameter_name" and own != string.message:
            return own
        return None if translated == string.message else translated


async def sync(tree: app_commands.CommandTree[Client]) -> None:
    """With user installs, unless the host has not switched those on."""
    app = tree.client.application
    if not (app and app.guild_integration_config and not app.user_integration_config):
        try:
            await _sync(tree, user_installs=True)
            return
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
    await _sync(tree, user_installs=False)
    async with tree.client.ctx.db.write() as tx:
        was_told = await meta.get(tx, _TOLD)
        meta.put(tx, _TOLD, 1)
    if not was_told:
        log.warning(
            "games in DMs and group DMs are off. To allow them, tick User Install on the developer "
            "portal's Installation page, or run `mancala setup`, and start the bot again"
        )


async def _sync(tree: app_commands.CommandTree[Client], *, user_installs: bool) -> None:
    """Discord allows only so many command changes a day, and a restart is not one."""
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_installs)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=user_installs
    )
    translator, ctx = Translator(), tree.client.ctx
    await tree.set_translator(translator)
    wanted = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    described = json.dumps([tree.client.application_id, wanted], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    async with ctx.db.read() as tx:
        is_unchanged = digest == await meta.get(tx, _DIGEST)
    known = await tree.client.within(tree.fetch_commands(), MINUTE) if is_unchanged else []
    # The names are compared too, in case another program has replaced the commands.
    if {command["name"] for command in wanted} != {command.name for command in known}:
        known = await tree.client.within(tree.sync(), MINUTE)
        async with ctx.db.write() as tx:
            meta.put(tx, _DIGEST, digest)
        log.info("commands synced count=%s", len(wanted))
    tree.client.allows_user_installs = user_installs
    tree.client.command_ids = {command.name: command.id for command in known}
