"""Opening the card that sets up a game, picking from its menus, and sending it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import inputs, live, places, replies, text
from bot.chat.client import Interaction, bookkeeping
from bot.chat.message import Card
from bot.chat.tree import attend, on_press
from bot.computer import jobs as computer_jobs
from bot.computer.rules import opponent
from bot.context import Person, Refusal, not_a_member
from bot.games.commands import challenges as offers
from bot.games.rules import challenges, starting
from bot.newgame import rules, views
from bot.newgame.rules import ANYONE, Setup
from storage import messages
from storage.games import COMPUTER


@app_commands.context_menu(name="Challenge")
@inputs.among_people
async def challenge_person(interaction: Interaction, person: discord.User) -> None:
    await attend(interaction, open_card(interaction, person.id))


async def open_card(interaction: Interaction, opponent_id: int = ANYONE) -> None:
    """Show a new card, in the place of the pressed message if that is a private one."""
    setup = await _first_shown(interaction, opponent_id)
    if interaction.message:
        await replies.begin_browsing(interaction)
        await replies.update(interaction, await _card(interaction, setup))
    else:
        await replies.think(interaction, private=True)
        await replies.send(interaction, await _card(interaction, setup), private=True)


@on_press("setup")
async def pick(press: Interaction, what: str, state: str, value: str) -> None:
    setup = rules.changed(Setup.unpacked(state), what, value)
    if _is_the_bot(press, setup.opponent_id):
        first = await _first_shown(press, COMPUTER)
        setup = replace(first, rules=setup.rules, fair=setup.fair)
    async with _one_at_a_time(press) as card_id:
        if card_id:
            await replies.update(press, await _card(press, setup))


@on_press("begin")
async def begin(press: Interaction, state: str) -> None:
    setup = Setup.unpacked(state)
    await replies.acknowledge(press)
    async with _one_at_a_time(press) as card_id:
        if card_id:
            await (_play if setup.against_computer else _send)(press, card_id, setup)


@asynccontextmanager
async def _one_at_a_time(press: Interaction) -> AsyncIterator[int | None]:
    """Take the card's lock, and give its id, or None if an earlier press has sent it."""
    assert press.message
    async with press.client.lock("card", press.message.id):
        yield None if press.message.id in press.client.sent_cards else press.message.id


async def _play(press: Interaction, card_id: int, setup: Setup) -> None:
    """Turn the card into a private board, which leaves the channel to games between people."""
    client, who = press.client, inputs.caller(press)
    who = replace(who, place=replace(who.place, access="private"))
    level = await rules.level_of(client.ctx, who, setup)
    game = await opponent.start(client.ctx, who, setup.terms(), level)
    client.sent_cards.append(card_id)
    await computer_jobs.reply(client, game.id)
    await live.pressed(press, game.subject)


async def _send(press: Interaction, card_id: int, setup: Setup) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    await offers.check_place(press)
    made = await challenges.create(ctx, who, setup.terms(await _invited(press, setup)))
    press.client.sent_cards.append(card_id)
    with bookkeeping():
        await rules.remember(ctx, who, setup)
    if not (begun := await offers.match(press, made)):
        if who.place.can_post:
            # Not as an answer, which Discord would show as a reply to the card.
            await live.refresh(press, made.subject)
        elif not await offers.post(press, made):
            press.client.sent_cards.remove(card_id)
            return
        # For a like one that was posted at the same moment.
        begun = await offers.match(press, made)
    if begun:
        await replies.update(press, Card([begun.text], framed=False))
        return
    async with ctx.db.read() as tx:
        message = await messages.get(tx, made.subject)
    # The card stays as a link if the challenge is a reply to it, or is not there below it.
    if message and not (who.place.can_post and (message.message_id or 0) > card_id):
        await replies.update(press, views.waiting(text.link(message)))
    else:
        await replies.try_delete(press, card_id)


async def _first_shown(interaction: Interaction, opponent_id: int) -> Setup:
    """Return a new card's state, or refuse at once if no choice on it could start a game."""
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    if _is_the_bot(interaction, opponent_id):
        opponent_id = COMPUTER
    if opponent_id != COMPUTER:
        await offers.check_place(interaction)
    async with ctx.db.read() as tx:
        if opponent_id != COMPUTER:
            await starting.check_not_barred(tx, who)
        await starting.check_room(tx, who)
    return await rules.first_shown(ctx, who, opponent_id)


async def _card(interaction: Interaction, setup: Setup) -> Card:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    is_dm = isinstance(interaction.channel, discord.DMChannel)
    setting = views.Setting(has_clocks=not who.in_conversation, has_others=not is_dm)
    if setup.against_computer:
        return views.card(setup, setting, await rules.level_of(ctx, who, setup))
    try:
        await challenges.check(ctx, who, setup.terms(await _invited(interaction, setup)))
    except Refusal as refusal:
        return views.card(setup, setting, setup.level, str(refusal))
    return views.card(setup, setting, setup.level)


async def _invited(interaction: Interaction, setup: Setup) -> Person | None:
    """Ask Discord about the chosen person, since the card carries only their id."""
    if setup.opponent_id == ANYONE:
        return None
    client = interaction.client
    guild = client.get_guild(places.scope(interaction))
    try:
        user: discord.User | discord.Member = await client.within(
            guild.fetch_member(setup.opponent_id) if guild else client.fetch_user(setup.opponent_id)
        )
    except discord.NotFound:
        raise not_a_member() from None
    offers.check_is_human(user)
    return inputs.person(interaction, user)


def _is_the_bot(interaction: Interaction, user_id: int) -> bool:
    return bool(interaction.client.user and interaction.client.user.id == user_id)
