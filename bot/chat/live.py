"""Keeping a live message true: a board, a challenge or a tournament's standings.

Updates of one message take turns, so however slowly Discord answers, the last one to finish
shows the latest state.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.chat import attempts, channels, followers, permissions, places, replies, text
from bot.chat.attempts import Attempt, Outcome
from bot.chat.client import Client, Interaction, bookkeeping
from bot.chat.message import Card, Message, Note
from bot.chat.payload import Payload, prepare
from bot.errors import FAILURES, Unreachable
from bot.i18n import _, speaking
from bot.schedule.dispatcher import job
from bot.schedule.loops import until_stored
from bot.schedule.uptime import Outage
from storage import agenda, messages
from storage.agenda import Item, Kind, Subject
from storage.messages import LiveMessage, Place
from storage.servers import NO_SERVER
from storage.times import DAY, HOUR, MINUTE
from storage.transaction import Tx

# The shortest and longest waits between tries. Discord bans hosts that pile up refusals.
AFTER_AN_OUTAGE, AFTER_A_REFUSAL = (5, MINUTE), (MINUTE, 6 * HOUR)
GIVE_UP_AFTER = 7 * DAY


@dataclass(frozen=True, slots=True)
class Showing:
    """One try to show a live message."""

    began_at: int
    # Nobody was waiting to see the change.
    cosmetic: bool
    outcome: Outcome
    old: LiveMessage
    new: LiveMessage

    @property
    def is_hopeless(self) -> bool:
        since = self.new.failing_since or self.began_at
        return self.outcome.refused and self.began_at - since >= GIVE_UP_AFTER


class Live(ABC):
    """What a feature says about one kind of live message."""

    message: LiveMessage

    @abstractmethod
    async def view(self, client: Client) -> Message: ...

    @abstractmethod
    def is_worth_posting(self, *, cosmetic: bool) -> bool:
        """As a new message, if there is none to edit."""

    @abstractmethod
    async def shown(self, tx: Tx, showing: Showing) -> None: ...

    @abstractmethod
    async def not_shown(self, tx: Tx, showing: Showing) -> None: ...

    def missed_by(self, user_id: int) -> str | None:
        """What to tell someone whom an alert about it did not reach."""
        return None

    async def other_places(self, client: Client) -> list[Place]:
        """Where else it may go, if its channel is gone or refuses it."""
        return []

    async def open_thread(self, client: Client, interaction: Interaction | None) -> bool:
        """Give it a thread of its own, if it is to have one. True if `message` has changed."""
        return False


# For each kind of subject. `features.py` fills it in.
LOADERS: dict[Kind, Callable[[Tx, int], Awaitable[Live | None]]] = {}
_Plan = Callable[[Live], list[Attempt]]


async def load(tx: Tx, subject: Subject) -> Live | None:
    return await LOADERS[subject.kind](tx, subject.id)


async def pressed(press: Interaction, what: Live | Subject) -> LiveMessage | None:
    """After a press on the live message, or on an older one or a copy."""

    def plan(found: Live) -> list[Attempt]:
        return attempts.edit_pressed(press, found.message) + _in_place(press.client, press, found)

    before, shown = await _for(press, what, plan)
    old = press.message
    # A leftover goes, but a copy stays, and so does the message that a thread hangs on.
    is_leftover = old and shown and old.id not in (shown.message_id, shown.channel_id)
    if old and shown and is_leftover and not is_copy(press, shown):
        await replies.try_delete(press, old.id)
    return shown or before


def is_copy(press: Interaction, message: LiveMessage) -> bool:
    """Whether the pressed message is one player's own, beside the shared one."""
    is_ephemeral = bool(press.message and press.message.flags.ephemeral)
    by_dm = press.guild_id is None and message.guild_id != NO_SERVER
    return not message.place.is_private and (is_ephemeral or by_dm)


async def refresh(interaction: Interaction, what: Live | Subject) -> None:
    """Bring the message up to date where it stands, after a change made from elsewhere."""
    await _for(interaction, what, partial(_in_place, interaction.client, interaction))


async def repost(interaction: Interaction, what: Live | Subject) -> bool:
    """Answer with the message, and delete the one before. Or else at least make that one true."""

    def plan(found: Live) -> list[Attempt]:
        client, (answer,) = interaction.client, attempts.answer(interaction, found.message)
        sent = attempts.send(client, answer.place, found.message)
        return [answer, *sent, *attempts.edit(client, found.message)]

    _before, shown = await _for(interaction, what, plan)
    await replies.drop_placeholder(interaction)
    return shown is not None


async def resend(client: Client, found: Live, view: Message) -> bool:
    """Post it anew as `view`, by the latest token where the bot may not post.

    Returns False if there is no way to do so. The caller holds its lock.
    """
    message, token = found.message, client.tokens.get(found.message.message_id)
    ways = attempts.send(client, message.place, message) or (
        attempts.answer(token, message) if token else []
    )
    if not ways:
        return False
    outcome = await attempts.try_each(ways, await prepare(client.painter, view))
    if not outcome.refused:
        raise Unreachable("Discord did not take the message")
    if outcome.attempt:
        await _note(client, found, client.ctx.now(), outcome)
        followers.update(client, message.subject, load)
    return outcome.attempt is not None


async def bring_down(client: Client, subject: Subject) -> None:
    """Post it anew at the foot of its channel, and delete the one before."""

    def plan(found: Live) -> list[Attempt]:
        message = found.message
        return attempts.send(client, message.place, message) + attempts.edit(client, message)

    async with client.lock(subject):
        async with client.ctx.db.read() as tx:
            found = await load(tx, subject)
        if found and found.message.place.can_post and not found.message.failing_since:
            await _show(client, None, found, plan)


@job(messages.SHOW)
async def catch_up(client: Client, item: Item) -> None:
    """Show a change that nobody is there to ask for."""
    async with client.lock(item.subject):
        async with client.ctx.db.read() as tx:
            planned = await agenda.get(tx, messages.SHOW, item.subject)
            found = planned and await load(tx, item.subject)
        if planned and found:
            plan = partial(_in_place, client, None, cosmetic=planned.cosmetic)
            await _show(client, None, found, plan, cosmetic=planned.cosmetic)


# An old board or alert would mislead for good, so this waits for access to return.
@job(messages.DELETE, despite_refusals=True)
async def delete(client: Client, item: Item) -> None:
    with suppress(discord.NotFound):
        await channels.delete(client, int(item.lane), item.subject_id)


async def channel_changed(client: Client, guild_id: int) -> None:
    """Permissions may have come back, so what could not be shown is tried again."""
    async with client.ctx.db.read() as tx:
        unfinished = await messages.unfinished(tx, guild_id)
        failing = await messages.failing(tx, guild_id)
    by_token = (each for each in unfinished if each.access == "token")
    opened = [each for each in by_token if places.can_post(client, each.channel_id)]
    if opened or failing:
        async with client.ctx.db.write() as tx:
            for old in opened:
                messages.save(tx, old, replace(old, access="channel"))
            for each in failing:
                agenda.hasten(tx, messages.SHOW, each.subject)


async def channel_deleted(client: Client, guild_id: int, channel_id: int) -> None:
    async with client.ctx.db.write() as tx:
        for each in await messages.unfinished(tx, guild_id):
            if each.channel_id == channel_id:
                messages.show(tx, each.subject)


async def after_outage(tx: Tx, outage: Outage) -> None:
    agenda.hasten_all(tx, messages.SHOW)
    # Once, although each shard comes back by itself.
    if outage.shard.id == 0:
        messages.discount(tx, outage.until - outage.since)


async def _for(
    interaction: Interaction, what: Live | Subject, plan: _Plan
) -> tuple[LiveMessage | None, LiveMessage | None]:
    """The message as it was, and as it stands if it was shown.

    What the caller has just loaded is used, unless another update has to go first.
    """
    client = interaction.client
    subject = what.message.subject if isinstance(what, Live) else what
    found = what if isinstance(what, Live) and not client.is_locked(subject) else None
    async with client.lock(subject):
        if found is None:
            async with client.ctx.db.read() as tx:
                found = await load(tx, subject)
        if found is None:
            return None, None
        shown = await _show(client, interaction, found, plan)
    if interaction.message:
        await replies.acknowledge(interaction)
    if shown is None and not is_copy(interaction, found.message):
        await replies.tell(interaction, Note(_not_shown(places.is_conversation(interaction))))
    await permissions.give_tip(interaction)
    return found.message, shown


def _in_place(
    client: Client, interaction: Interaction | None, found: Live, cosmetic: bool = False
) -> list[Attempt]:
    """Edit the message, or else post it anew in the same channel."""
    message = found.message
    ways = attempts.edit(client, message)
    if found.is_worth_posting(cosmetic=cosmetic):
        ways += attempts.send(client, message.place, message)
        if interaction and interaction.channel_id == message.channel_id:
            ways += attempts.answer(interaction, message)
    return ways


async def _show(
    client: Client,
    interaction: Interaction | None,
    found: Live,
    plan: _Plan,
    cosmetic: bool = False,
) -> LiveMessage | None:
    """The message as it then stands, or None if Discord did not take it."""
    began_at = client.ctx.now()

    async def show_again() -> None:
        """An edit that was given up on may have landed on top of a later one."""
        async with client.ctx.db.write() as tx:
            messages.show(tx, found.message.subject)

    if await found.open_thread(client, interaction):
        plan = partial(_in_place, client, interaction)
    payload = replace(await prepare(client.painter, await found.view(client)), if_late=show_again)
    outcome = await attempts.try_each(plan(found), payload)
    # A board that only wanted a redraw can still be played on where it is.
    if not outcome.attempt and outcome.refused and (outcome.channel_gone or not cosmetic):
        others = await found.other_places(client)
        ways = [each for to in others for each in attempts.send(client, to, found.message)]
        second = await attempts.try_each(ways, payload)
        outcome.attempt, outcome.message_id = second.attempt, second.message_id
        outcome.refused, outcome.fell_back = second.refused, second.attempt is not None
    # A job has to fail, or it would be taken off the agenda with nothing noted.
    with bookkeeping() if interaction else nullcontext():
        await _note(client, found, began_at, outcome, cosmetic)
    followers.update(client, found.message.subject, load)
    return outcome.attempt and found.message.at(outcome.attempt.place, outcome.message_id)


async def _note(
    client: Client, found: Live, began_at: int, outcome: Outcome, cosmetic: bool = False
) -> None:
    old, attempt = found.message, outcome.attempt
    is_gone = outcome.message_gone or outcome.channel_gone
    if attempt is None:
        since, message_id = old.failing_since or began_at, None if is_gone else old.message_id
        new = replace(old, failing_since=since, message_id=message_id)
        showing = Showing(began_at, cosmetic, outcome, old, new)
        async with client.ctx.db.write() as tx:
            messages.save(tx, old, new)
            _plan_retry(tx, found, showing)
            await found.not_shown(tx, showing)
        return

    new = replace(old.at(attempt.place, outcome.message_id), failing_since=None, wants_thread=False)
    is_new, old_token = new.message_id != old.message_id, client.tokens.get(old.message_id)
    if attempt.token and not attempt.place.can_post:
        client.tokens.keep(outcome.message_id, attempt.token)

    async def note(tx: Tx) -> None:
        messages.save(tx, old, new)
        messages.shown(tx, old)
        if is_new and old.message_id and old.place.can_post and not is_gone:
            messages.delete_later(tx, old.channel_id, old.message_id)
        await found.shown(tx, Showing(began_at, cosmetic, outcome, old, new))

    if is_new:
        await until_stored(client.ctx.db, note)
    else:
        async with client.ctx.db.write() as tx:
            await note(tx)
    if not (is_new and old.message_id and old_token):
        return
    if attempt.token is old_token:
        # Discord shows the new message as a reply to the old one, so that must not be deleted.
        with speaking(old.language), suppress(*FAILURES):
            pointer = Card([text.small("⬇️ " + _("The game goes on below."))], framed=False)
            await replies.edit(old_token, old.message_id, Payload(pointer))
    else:
        await replies.try_delete(old_token, old.message_id)


def _plan_retry(tx: Tx, found: Live, showing: Showing) -> None:
    new, refused = showing.new, showing.outcome.refused
    can_be_edited = new.message_id and new.place.can_post
    matters = can_be_edited or found.is_worth_posting(cosmetic=showing.cosmetic)
    if showing.is_hopeless or (refused and not matters):
        messages.shown(tx, new)
    else:
        least, most = AFTER_A_REFUSAL if refused else AFTER_AN_OUTAGE
        wait = min(max(tx.now - (new.failing_since or tx.now), least), most)
        messages.put_off(tx, new.subject, tx.now + wait, cosmetic=showing.cosmetic)


def _not_shown(in_conversation: bool) -> str:
    if in_conversation:
        return _(
            "Discord would not show that to the others here. Any move is saved, and the next "
            "press brings the board up to date."
        )
    return _("That is saved, but Discord did not take the message. I will keep trying.")
