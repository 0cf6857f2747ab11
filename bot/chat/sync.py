"""Telling Discord our commands, in every language, and only when they changed."""

import hashlib
import json
import logging
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot import i18n
from bot.chat.client import Client
from storage import meta
from storage.times import MINUTE

log = logging.getLogger(__name__)


_DIGEST, _TOLD = "commands", "told:user_installs"
# A command, or one of its options or choices, as JSON.
_Json = dict[str, Any]
# Discord adds fields of its own, and leaves out or fills in others.
_COMPARED = (
    *("name", "description", "name_localizations", "description_localizations"),
    *("type", "required", "autocomplete", "value"),
)


class Translator(app_commands.Translator):
    """Translates a tree's commands, without loading the rest of any language."""

    def __init__(self, tree: app_commands.CommandTree[Client]) -> None:
        commands = [each.to_dict(tree) for each in tree.get_commands()]
        sentences = frozenset(_sentences(commands))
        self._catalogues = {
            locale.value: i18n.excerpt(language, sentences)
            for locale in discord.Locale
            if (language := i18n.closest(locale.value)) != i18n.SOURCE_LANGUAGE
        }

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if not (catalogue := self._catalogues.get(locale.value)):
            return None
        if context.location.name in ("command_name", "parameter_name"):
            translated = catalogue.pgettext(i18n.NAME_CONTEXT, string.message)
        else:
            translated = catalogue.gettext(string.message)
        own = catalogue.pgettext(i18n.OPTION_CONTEXT, string.message)
        if context.location.name == "parameter_name" and own != string.message:
            return own
        return None if translated == string.message else translated


def _sentences(parts: list[_Json]) -> Iterator[str]:
    for part in parts:
        yield from filter(None, (part["name"], part.get("description")))
        yield from _sentences([*part.get("options", ()), *part.get("choices", ())])


async def sync(tree: app_commands.CommandTree[Client]) -> None:
    """Sync the commands with user installs, unless the host has not switched those on."""
    if may_install_for_users(tree.client.application):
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


def may_install_for_users(app: discord.AppInfo | None) -> bool:
    return not (app and app.guild_integration_config and not app.user_integration_config)


async def wanted(tree: app_commands.CommandTree[Client], *, user_installs: bool) -> list[_Json]:
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_installs)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=user_installs
    )
    await tree.set_translator(translator := Translator(tree))
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


async def held(client: Client) -> list[_Json]:
    """Fetch Discord's commands with their translations, which `fetch_commands` leaves out."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    asking = client.http.request(route, params={"with_localizations": "true"})
    return list(await client.within(asking, MINUTE))


def differing(ours: list[_Json], theirs: list[_Json]) -> list[str]:
    """List the names of the commands that only one side has, or that differ."""
    one, other = ({each["name"]: _shape(each) for each in side} for side in (ours, theirs))
    return sorted(name for name in one | other if one.get(name) != other.get(name))


def _shape(part: _Json) -> list[object]:
    inner = [*(part.get("options") or ()), *(part.get("choices") or ())]
    return [*(part.get(field) or None for field in _COMPARED), *map(_shape, inner)]


async def _sync(tree: app_commands.CommandTree[Client], *, user_installs: bool) -> None:
    """Discord allows only so many command changes a day, and a restart is not one."""
    client, ours = tree.client, await wanted(tree, user_installs=user_installs)
    described = json.dumps([client.application_id, ours], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    async with client.ctx.db.read() as tx:
        is_unchanged = digest == await meta.get(tx, _DIGEST)
    theirs = await held(client) if is_unchanged else []
    ids = {command["name"]: int(command["id"]) for command in theirs}
    # Another program may have replaced them.
    if differing(ours, theirs):
        ids = {command.name: command.id for command in await client.within(tree.sync(), MINUTE)}
        async with client.ctx.db.write() as tx:
            meta.put(tx, _DIGEST, digest)
        log.info("commands synced count=%s", len(ours))
    client.allows_user_installs, client.command_ids = user_installs, ids
