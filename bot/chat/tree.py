"""The one way in for every command and press, and the one way out for every error."""

import asyncio
import functools
import inspect
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
from discord import ComponentType, InteractionType, app_commands

from bot import i18n
from bot.chat import inputs, limits, live, places, replies
from bot.chat.client import Client, Interaction, bookkeeping
from bot.chat.message import Card, Note
from bot.context import Hook, Refusal, not_a_member, remember, unknown_button
from bot.errors import FAILURES, is_refused
from bot.i18n import _
from bot.workers import Busy
from storage import missed, people, servers
from storage.errors import StorageError
from storage.times import DAY

log = logging.getLogger(__name__)

MOST_AT_ONCE = 5
MISSED_AT_ONCE = 5

_P = ParamSpec("_P")
_Callback = Callable[Concatenate[Interaction, _P], Coroutine[Any, Any, None]]
_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[None]])
Command = app_commands.Command[app_commands.Group, ..., None]
BUTTONS: dict[str, Callable[..., Awaitable[None]]] = {}
# A command or a press has been answered.
attended = Hook[[Interaction], None]()


def slash(description: str) -> Callable[[_Callback[_P]], Command]:
    def build(callback: _Callback[_P]) -> Command:
        @functools.wraps(callback)
        async def guarded(interaction: Interaction, /, *args: _P.args, **kwargs: _P.kwargs) -> None:
            await attend(interaction, callback(interaction, *args, **kwargs))

        return app_commands.command(description=description)(guarded)

    return build


def on_press(action: str) -> Callable[[_Handler], _Handler]:
    """Handle a button, menu or form. Its values arrive as arguments: as `int` if so annotated.

    What was picked from a menu comes last, and need not be one of its options, so check it.
    The buttons of a running game outlive an upgrade, so keep their actions and their values.
    """

    def register(handler: _Handler) -> _Handler:
        BUTTONS[action] = handler
        return handler

    return register


async def attend(interaction: Interaction, handling: Awaitable[None]) -> None:
    """Expected errors end here, so the tree hears only of real faults."""
    try:
        await handling
    except (Refusal, Busy, StorageError, *FAILURES) as error:
        await _report(interaction, error)
    with bookkeeping():
        await _keep_current(interaction)
        if inputs.known(interaction).has_missed_alerts:
            await _tell_what_was_missed(interaction)
        await attended(interaction)


class Tree(app_commands.CommandTree[Client]):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._in_flight: set[asyncio.Task[object]] = set()
        self._by_player: Counter[int] = Counter()
        self._closing = False

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        try:
            await self._admit(interaction)
        except Exception as error:
            await _report(interaction, error)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        await _report(interaction, getattr(error, "original", error))

    async def press(self, interaction: Interaction) -> None:
        try:
            await self._admit(interaction)
            async with replies.answering(interaction):
                await attend(interaction, _route(interaction))
        except Exception as error:
            await _report(interaction, error)

    async def drain(self, seconds: float) -> None:
        """Turn new interactions away, and wait for those that have begun."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)

    async def _admit(self, interaction: Interaction) -> None:
        """Each interaction runs in a task of its own, so the language set here is its alone."""
        i18n.language.set(i18n.closest(interaction.locale.value))
        user_id, task = interaction.user.id, asyncio.current_task()
        assert task
        if self._closing:
            raise Refusal("The bot is restarting, so nothing was changed. Try again in a moment.")
        # Typing asks for suggestions faster than anyone presses buttons.
        is_typing, in_hand = (
            interaction.type is InteractionType.autocomplete,
            self._by_player[user_id],
        )
        is_flooding = not is_typing and limits.is_flooding(interaction, overlaps=bool(in_hand))
        if in_hand >= MOST_AT_ONCE:
            raise Refusal(
                "I am still busy with your last {limit} requests. Try again in a moment.",
                limit=MOST_AT_ONCE,
            )
        if is_flooding:
            raise Refusal(
                "You are asking faster than I can answer. Wait for the last answer, then try again."
            )
        self._in_flight.add(task)
        self._by_player[user_id] += 1
        task.add_done_callback(lambda _done: self._let_out(task, user_id))
        async with self.client.ctx.db.read_once() as tx:
            known = await people.known(tx, places.scope(interaction), user_id)
        interaction.extras[inputs.KNOWN] = known
        if known.preferences.language:
            i18n.language.set(i18n.closest(known.preferences.language))

    def _let_out(self, task: asyncio.Task[object], user_id: int) -> None:
        self._in_flight.discard(task)
        self._by_player -= Counter([user_id])


async def _route(press: Interaction) -> None:
    """Call a press's handler. discord.py's `DynamicItem` would drop it if its button had gone."""
    data: dict[str, Any] = dict(press.data or {})
    action, *values = str(data.get("custom_id")).split(":")
    if press.type is InteractionType.modal_submit:
        values += [label["component"]["value"] for label in data["components"]]
    elif data.get("component_type") != ComponentType.button.value:
        values += data.get("values") or [""]
    try:
        handler = BUTTONS[action]
        _press, *parameters = inspect.signature(handler).parameters.values()
        arguments = [
            int(value) if parameter.annotation is int else value
            for parameter, value in zip(parameters, values, strict=True)
        ]
    except (KeyError, ValueError):
        raise unknown_button() from None
    await handler(press, *arguments)


async def _report(interaction: Interaction, error: Exception) -> None:
    user_id, said = interaction.user.id, apology()
    if isinstance(error, Refusal):
        said = str(error)
    elif isinstance(error, Busy):
        said = _("The computer has too much to think about. Try again in a moment.")
    elif isinstance(error, app_commands.TransformerError) and error.type.name == "user":
        said = str(not_a_member())
    elif isinstance(error, StorageError):
        log.error("not stored user=%s error=%s", user_id, error)
        said = _(
            "That could not be saved, so the move or change was not made. Your game is safe. "
            "Try again in a moment, and tell the bot's host if it keeps happening."
        )
    elif isinstance(error, FAILURES):
        how = "refused" if is_refused(error) else "did not take"
        log.warning("Discord %s a reply user=%s error=%s", how, user_id, error)
    else:
        log.error("unexpected error user=%s", user_id, exc_info=error)
    if interaction.type is not InteractionType.autocomplete:
        await replies.tell(interaction, Note(said))


def apology() -> str:
    return _("Sorry, something went wrong. `/board` shows how your game stands.")


async def _keep_current(interaction: Interaction) -> None:
    """Someone of whom nothing is stored stays unknown."""
    ctx, who, known = interaction.client.ctx, inputs.caller(interaction), inputs.known(interaction)
    changed = known.name is not None and (known.name, known.language) != (who.name, who.language)
    in_use = (
        places.is_without_the_bot(interaction) and (known.server_used_at or 0) < ctx.now() - DAY
    )
    if changed or in_use:
        async with ctx.db.write() as tx:
            if changed and await people.names(tx, who.guild_id, [who.id]):
                remember(tx, who)
            if in_use:
                servers.note_use_without_the_bot(tx, who.guild_id)


async def _tell_what_was_missed(interaction: Interaction) -> None:
    """As things stand now, so trouble that has passed is left out."""
    ctx, who, told = interaction.client.ctx, inputs.caller(interaction), {}
    async with ctx.db.read() as tx:
        for subject in await missed.waiting(tx, who.id, who.guild_id, MISSED_AT_ONCE):
            found = await live.load(tx, subject)
            if not (found and who.in_conversation and found.message.channel_id != who.only_channel):
                told[subject] = found.missed_by(who.id) if found else None
    card = Card(["### " + _("While you were away"), *told.values()])
    if not any(told.values()) or await replies.tell(interaction, card):
        async with ctx.db.write() as tx:
            missed.remove(tx, who.id, who.guild_id, told)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for suggestions that Discord did not take, as in any outage."""
    expected = (StorageError, aiohttp.ClientError, ConnectionError, TimeoutError, *FAILURES)
    if record.exc_info and isinstance(error := record.exc_info[1], expected):
        log.warning("suggestions not delivered error=%s", error)
        return False
    return True


logging.getLogger("discord.app_commands.tree").addFilter(_is_our_fault)
