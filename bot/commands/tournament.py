"""/tournament and its buttons."""

from discord import app_commands

from bot.commands import buttons, inputs
from bot.commands.slash import slash
from bot.commands.times import parse_start
from bot.delivery import replies, standings
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services import tournaments
from bot.services.errors import Refusal, Why
from bot.views import tournaments as views
from bot.views.actions import Action
from storage.models import MINUTE


@slash(N_("Run a Swiss tournament, or bring the current one's standings back down"))
@inputs.in_servers
@app_commands.describe(
    name=N_("A name for a new tournament"),
    variant=inputs.GAME_OPTIONS["variant"],
    clock=N_("Time for each move (default: 5 minutes)"),
    rounds=N_("How many rounds, 1 to 15 (default: 3)"),
    start=N_("When it starts, such as 30m, 2h or 2030-05-01 20:00+09:00 (default: when you say)"),
)
@app_commands.choices(variant=inputs.READY_MADE)
@app_commands.choices(clock=inputs.CLOCKS)
async def tournament(
    interaction: Interaction,
    name: app_commands.Range[str, 1, tournaments.MAX_NAME] | None = None,
    variant: str | None = None,
    clock: int | None = None,
    rounds: app_commands.Range[int, 1, tournaments.MAX_ROUNDS] | None = None,
    start: app_commands.Range[str, 1, 40] | None = None,
) -> None:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    if name:
        starts_at = parse_start(start, ctx.now()) if start else None
        terms = (name, variant, clock or 5 * MINUTE, rounds or 3, starts_at)
        found = await replies.in_time(interaction, tournaments.create(ctx, who, *terms))
    elif variant or clock or rounds or start:
        raise Refusal(Why.NAME_NEEDED)
    else:
        found = await tournaments.current(ctx, who)
    await replies.think(interaction, private=False)
    await standings.repost(interaction, found.id)


@buttons.on(Action.JOIN)
async def join(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    event = await tournaments.join(press.client.ctx, inputs.visitor(press), tournament_id)
    await standings.refresh(press.client, tournament_id, press)
    await replies.tell(press, views.joined(event))


@buttons.on(Action.LEAVE)
async def leave(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    await tournaments.leave(press.client.ctx, inputs.visitor(press), tournament_id)
    await standings.refresh(press.client, tournament_id, press)
    await replies.tell(press, views.left())


@buttons.on(Action.START)
async def start_now(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    await tournaments.start(press.client.ctx, inputs.visitor(press), tournament_id)
    await standings.refresh(press.client, tournament_id, press)


@buttons.on(Action.STANDINGS)
async def turn_page(press: Interaction, tournament_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    event = await tournaments.watch(press.client.ctx, inputs.visitor(press), tournament_id)
    await replies.update(press, views.page(event, page))


@buttons.on(Action.MANAGE)
async def manage(press: Interaction, tournament_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    who = inputs.visitor(press)
    event = await tournaments.watch(press.client.ctx, who, tournament_id)
    await replies.update(press, views.panel(tournaments.check_organiser(event, who), page))


@buttons.on(Action.REMOVE)
async def remove(
    press: Interaction, tournament_id: int, user_id: int, page: int, confirmed: int
) -> None:
    await replies.acknowledge(press)
    ctx, who = press.client.ctx, inputs.visitor(press)
    if confirmed:
        await tournaments.remove(ctx, who, tournament_id, user_id)
        await standings.refresh(press.client, tournament_id)
        await manage(press, tournament_id, page)
    else:
        event = await tournaments.watch(ctx, who, tournament_id)
        await replies.update(press, views.confirm_removal(event, user_id, page))


@buttons.on(Action.CALL_OFF)
async def call_off(press: Interaction, tournament_id: int, confirmed: int) -> None:
    await replies.acknowledge(press)
    ctx, who = press.client.ctx, inputs.visitor(press)
    if confirmed:
        await tournaments.cancel(ctx, who, tournament_id)
        await standings.refresh(press.client, tournament_id)
        await manage(press, tournament_id, 0)
    else:
        event = await tournaments.watch(ctx, who, tournament_id)
        await replies.update(press, views.confirm_cancel(event))
