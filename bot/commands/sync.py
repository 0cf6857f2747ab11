"""Telling Discord our commands, in every language, and only when they changed."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from bot import i18n
from bot.delivery.client import Client
from bot.services import installation

log = logging.getLogger(__name__)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        catalogue = i18n.catalogues()[i18n.closest(locale.value)]
        if context.location.name in ("command_name", "parameter_name"):
            translated = catalogue.pgettext(i18n.NAME_CONTEXT, string.message)
        else:
            translated = catalogue.gettext(string.message)
        return None if translated == string.message else translated


async def sync(tree: app_commands.CommandTree[Client]) -> None:
    """Discord allows only so many command changes a day, and a restart is not one."""
    translator, ctx = Translator(), tree.client.ctx
    await tree.set_translator(translator)
    wanted = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    described = json.dumps([tree.client.application_id, wanted], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    known = await tree.fetch_commands() if digest == await installation.synced_commands(ctx) else []
    # The names are compared too, in case another program has replaced the commands.
    if {command["name"] for command in wanted} != {command.name for command in known}:
        known = await tree.sync()
        await installation.note_synced_commands(ctx, digest)
        log.info("commands synced count=%s", len(wanted))
    tree.client.command_ids = {command.name: command.id for command in known}
