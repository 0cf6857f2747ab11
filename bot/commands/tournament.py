"""/tournament and its buttons."""

from discord import app_commands

from bot.commands import buttons, inputs
from bot.commands.slash import slash
from bot.commands.times import parse_start
from bot.delivery import homes, live, replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services import preferences
from bot.services.errors import Reason, Refusal
from bot.services.tournaments import entries, organising
from bot.views import tournaments as views
from bot.views.actions import Action
from storage.postings import Subject
from storage.times import MINUTE


@slash(N_("Run a Swiss tournament, or bring the current one's standings back down"))
@inputs.in_servers
@app_commands.describe(
    name=N_("A name for a new tournament"),
    variant=inputs.GAME_OPTIONS["variant"],
    clock=N_("The clock (default: 5 minutes a move)"),
    rounds=N_("How many rounds, 1 to 15 (default: 3)"),
    start=N_("When it starts, such as friday 8pm, 20:00 or 30m (default: when you say)"),
    weekly=N_("Repeat it at the same time every week (default: no)"),
)
@app_commands.choices(variant=inputs.TO_PLAY)
@app_commands.choices(clock=inputs.CLOCKS)
async def tournament(
    interaction: Interaction,
    name: app_commands.Range[str, 1, organising.MAX_NAME] | None = None,
    variant: str | None = None,
    clock: int | None = None,
    rounds: app_commands.Range[int, 1, organising.MAX_ROUNDS] | None = None,
    start: app_commands.Range[str, 1, 40] | None = None,
    weekly: bool = False,
) -> None:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    if name:
        await homes.check_games_belong(interaction)
        zone = (await preferences.of_server(ctx, who.guild_id)).timezone
        starts_at = parse_start(start, ctx.now(), zone) if start else None
        terms = (name, variant, clock or 5 * MINUTE, rounds or 3, starts_at)
        found = await replies.in_time(
            interaction, organising.create(ctx, who, *terms, repeats=weekly)
        )
    elif variant or clock or rounds or start or weekly:
        raise Refusal(Reason.NAME_NEEDED)
    else:
        found = await entries.current(ctx, who)
    details = await entries.watch(ctx, who, found.id)
    # Later rounds go where the standings are, so not everyone may move those.
    may_move = organising.may_manage(details, who) and not await homes.games_belong_in(interaction)
    if may_move or details.posting.channel_id == who.home.channel_id:
        await replies.think(interaction, private=False)
        await live.repost(interaction, found.subject)
    else:
        await replies.send(interaction, views.copy(details), private=True)


@buttons.on(Action.JOIN)
async def join(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    details = await entries.join(press.client.ctx, inputs.visitor(press), tournament_id)
    await live.pressed(press, Subject("tournament", tournament_id))
    await replies.tell(press, views.joined(details))


@buttons.on(Action.LEAVE)
async def leave(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    found = await entries.leave(press.client.ctx, inputs.visitor(press), tournament_id, sure=False)
    if found.may_be_joined:
        await live.pressed(press, found.subject)
        await replies.tell(press, views.left(found))
    else:
        await replies.tell(press, views.confirm_leaving(found))


@buttons.on(Action.CONFIRM_LEAVE)
async def confirm_leave(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    found = await entries.leave(press.client.ctx, inputs.visitor(press), tournament_id, sure=True)
    await live.refresh(press, found.subject)
    await replies.update(press, views.left(found))


@buttons.on(Action.START)
async def start_now(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    await organising.start(press.client.ctx, inputs.visitor(press), tournament_id)
    await live.pressed(press, Subject("tournament", tournament_id))


@buttons.on(Action.STANDINGS)
async def turn_page(press: Interaction, tournament_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    details = await entries.watch(press.client.ctx, inputs.visitor(press), tournament_id)
    await replies.update(press, views.page(details, page))


@buttons.on(Action.MANAGE)
async def manage(press: Interaction, tournament_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    who = inputs.visitor(press)
    details = await entries.watch(press.client.ctx, who, tournament_id)
    await replies.update(press, views.panel(organising.check_manages(details, who), page))


@buttons.on(Action.REMOVE)
async def remove(
    press: Interaction, tournament_id: int, user_id: int, page: int, confirmed: int
) -> None:
    await replies.acknowledge(press)
    ctx, who = press.client.ctx, inputs.visitor(press)
    if confirmed:
        await organising.remove(ctx, who, tournament_id, user_id)
        await live.refresh(press, Subject("tournament", tournament_id))
        await manage(press, tournament_id, page)
    else:
        details = await entries.watch(ctx, who, tournament_id)
        await replies.update(press, views.confirm_removal(details, user_id, page))


@buttons.on(Action.CALL_OFF)
async def call_off(press: Interaction, tournament_id: int, confirmed: int) -> None:
    await replies.acknowledge(press)
    ctx, who = press.client.ctx, inputs.visitor(press)
    if confirmed:
        await organising.cancel(ctx, who, tournament_id)
        await live.refresh(press, Subject("tournament", tournament_id))
        await manage(press, tournament_id, 0)
    else:
        details = await entries.watch(ctx, who, tournament_id)
        await replies.update(press, views.confirm_cancel(details))


@buttons.on(Action.SKIP_WEEK)
async def skip_week(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    await organising.cancel(press.client.ctx, inputs.visitor(press), tournament_id, for_good=False)
    await live.refresh(press, Subject("tournament", tournament_id))
    await manage(press, tournament_id, 0)


@buttons.on(Action.STOP_REPEATING)
async def stop_repeating(press: Interaction, tournament_id: int) -> None:
    await replies.acknowledge(press)
    await organising.stop_repeating(press.client.ctx, inputs.visitor(press), tournament_id)
    await live.refresh(press, Subject("tournament", tournament_id))
    await manage(press, tournament_id, 0)
    await replies.tell(press, views.stopped_repeating())
