"""Keeping any live message true: a board, a challenge or a tournament's standings.

Every update takes the subject's lock and only then reads how it stands, so however slowly Discord
answers, the last edit to finish shows the latest state.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.delivery import advice, homes, placing, replies, threads
from bot.delivery.client import Client, Interaction, bookkeeping, until_noted
from bot.delivery.payload import prepare
from bot.delivery.placing import Attempt, NotPlaced, Placed
from bot.services import showing
from bot.services.games.details import GameDetails
from bot.services.games.invitations import Invitation
from bot.services.showing import Content, Snapshot
from bot.views import board, challenges, errors, tournaments
from bot.views.message import Card, Message, Note
from storage.agenda import Item, Task
from storage.postings import Subject

_Plan = Callable[[Snapshot], list[Attempt]]


async def pressed(press: Interaction, subject: Subject) -> None:
    """After an acknowledged press on the subject's message, or on an older or private one."""

    def plan(drawn: Snapshot) -> list[Attempt]:
        return placing.edit_pressed(press, drawn.posting) + _in_place(press.client, press, drawn)

    placed = await _for(press, subject, plan)
    old = press.message
    # A leftover board goes, but the message that a thread hangs on stays.
    is_leftover = old and placed and not old.flags.ephemeral and old.id != placed.message_id
    if old and placed and is_leftover and old.id != placed.home.channel_id:
        await replies.try_delete(press, old.id)


async def refresh(interaction: Interaction, subject: Subject) -> None:
    """Bring the message up to date where it stands, after a change made from elsewhere."""
    await _for(interaction, subject, partial(_in_place, interaction.client, interaction))


async def repost(interaction: Interaction, subject: Subject) -> bool:
    """Answer with the message, and retire the one before. Or else at least make that one true."""

    def plan(drawn: Snapshot) -> list[Attempt]:
        (answer,) = placing.answer(interaction, drawn.posting)
        # A first message is the one that the agenda would send, should this go unanswered.
        is_first = not drawn.posting.message_id and answer.home == drawn.posting.home
        sent = placing.send(interaction.client, answer.home, _nonce(drawn) if is_first else None)
        return [answer, *sent, *placing.edit(interaction.client, drawn.posting)]

    placed = await _for(interaction, subject, plan)
    await replies.drop_placeholder(interaction)
    return placed is not None


async def catch_up(client: Client, item: Item) -> None:
    """Show a change that nobody is there to ask for."""
    async with client.lock(item.subject):
        drawn = await showing.snapshot(client.ctx, item.subject, asked=False)
        if drawn and drawn.serial:
            drawn = await threads.open_if_wanted(client, drawn, None) or drawn
            outcome = await _place(client, drawn, _in_place(client, None, drawn))
            await _settle(client, drawn, outcome, item.task)


async def resend(client: Client, subject: Subject, call: Note) -> Placed | NotPlaced:
    """Where only a token reaches, the board itself calls a player, so that nothing piles up.

    The caller holds the subject's lock.
    """
    drawn = await showing.snapshot(client.ctx, subject, asked=False)
    token = client.tokens.get(drawn.posting.message_id) if drawn else None
    if drawn is None or token is None:
        return NotPlaced(refused=True, gone=False)
    card = _view(drawn.content)
    assert isinstance(card, Card)
    calling = replace(card, parts=[call.text, *card.parts], ping=call.ping)
    outcome = await _place(client, drawn, placing.answer(token, drawn.posting), calling)
    if isinstance(outcome, Placed):
        await _settle(client, drawn, outcome, Task.SHOW)
    return outcome


async def _for(interaction: Interaction, subject: Subject, plan: _Plan) -> Placed | None:
    client = interaction.client
    async with client.lock(subject):
        drawn = await showing.snapshot(client.ctx, subject, asked=True)
        if drawn is None:
            return None
        if in_thread := await threads.open_if_wanted(client, drawn, interaction):
            drawn, plan = in_thread, partial(_in_place, client, interaction)
        outcome = await _place(client, drawn, plan(drawn))
        with bookkeeping():
            await _settle(client, drawn, outcome, Task.SHOW)
    if isinstance(outcome, NotPlaced):
        await replies.tell(interaction, errors.not_shown(homes.is_conversation(interaction)))
    await advice.name_what_is_missing(interaction)
    return outcome if isinstance(outcome, Placed) else None


def _in_place(client: Client, interaction: Interaction | None, drawn: Snapshot) -> list[Attempt]:
    """Edit the message, or else post it anew in the same channel."""
    posting = drawn.posting
    attempts = placing.edit(client, posting)
    if drawn.is_news:
        attempts += placing.send(client, posting.home, _nonce(drawn))
        if interaction and interaction.channel_id == posting.channel_id:
            attempts += placing.answer(interaction, posting)
    return attempts


def _nonce(drawn: Snapshot) -> str | None:
    return f"show-{drawn.serial}" if drawn.serial else None


async def _place(
    client: Client, drawn: Snapshot, attempts: list[Attempt], message: Message | None = None
) -> Placed | NotPlaced:
    if not attempts:
        return NotPlaced(refused=True, gone=False)
    payload = await prepare(client.painter, message or _view(drawn.content))
    return await placing.try_each(attempts, payload)


async def _settle(client: Client, drawn: Snapshot, outcome: Placed | NotPlaced, task: Task) -> None:
    if isinstance(outcome, NotPlaced):
        await showing.not_shown(client.ctx, drawn, task, refused=outcome.refused, gone=outcome.gone)
        return
    home, message_id, token = outcome
    old_id = drawn.posting.message_id
    old_token = client.tokens.get(old_id)
    if token and not home.posts_unprompted:
        client.tokens.keep(message_id, token)
    note = partial(showing.shown, client.ctx, drawn, home, message_id)
    await (note() if message_id == old_id else until_noted(note))
    if old_id and old_token and old_id != message_id:
        await replies.try_delete(old_token, old_id)


def _view(content: Content) -> Message:
    if isinstance(content, GameDetails):
        return board.live(content)
    if isinstance(content, Invitation):
        return challenges.live(content)
    return tournaments.live(content)
