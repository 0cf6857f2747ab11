"""/tournament and its buttons."""

from discord import app_commands

from bot.chat import inputs, live, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.context import Refusal
from bot.games.commands import options
from bot.i18n import N_
from bot.tournaments.commands.times import parse_start, repeats, suggest
from bot.tournaments.rules import entries, organising
from bot.tournaments.views import standings as views
from storage.agenda import Subject
from storage.times import MINUTE


@slash(N_("Run a Swiss tournament, or bring the current one's standings back down"))
@inputs.in_servers
@app_commands.describe(
    name=N_("A name for a new tournament"),
    variant=options.GAME_OPTIONS["variant"],
    clock=N_("The clock (default: 5 minutes a move)"),
    rounds=N_("How many rounds, 1 to 15 (default: 3)"),
    start=N_("When it starts, such as friday 8pm, 20:00 or 30m (default: when you say)"),
    weekly=N_("Repeat it at the same time every week (default: no)"),
)
@app_commands.autocomplete(variant=options.to_play, start=suggest)
@app_commands.choices(clock=options.CLOCKS)
async def tournament(
    interaction: Interaction,
    name: app_commands.Range[str, 1, organising.MAX_NAME] | None = None,
    variant: str | None = None,
    clock: int | None = None,
    rounds: app_commands.Range[int, 1, organising.MAX_ROUNDS] | None = None,
    start: app_commands.Range[str, 1, 100] | None = None,
    weekly: bool = False,
) -> None:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    if name:
        await options.check_games_belong(interaction)
        zone = (await inputs.server(interaction)).timezone
        starts_at = parse_start(start, ctx.now(), zone) if start else None
        weekly = weekly or repeats(start or "")
        terms = (name, variant, clock or 5 * MINUTE, rounds or 3, starts_at)
        found = await replies.in_time(
            interaction, organising.create(ctx, who, *terms, repeats=weekly)
        )
    elif variant or clock or rounds or start or weekly:
        raise Refusal("A new tournament needs a `name`. Send the command again with one.")
    else:
        found = await entries.current(ctx, who)
    details = await entries.details(ctx, who, found.id)
    # Later rounds go where the standings are, so not everyone may move those.
    may_move = organising.may_manage(details, who) and not await options.games_belong_in(
        interaction
    )
    if may_move or details.message.channel_id == who.place.channel_id:
        await replies.think(interaction, private=False)
        await live.repost(interaction, found.subject)
    else:
        await replies.send(interaction, views.copy(details), private=True)


@on_press("join")
async def join(press: Interaction, tournament_id: int) -> None:
    details = await entries.join(press.client.ctx, inputs.caller(press), tournament_id)
    await live.pressed(press, Subject("tournament", tournament_id))
    await replies.tell(press, views.joined(details))


@on_press("leave")
async def leave(press: Interaction, tournament_id: int) -> None:
    found = await entries.leave(press.client.ctx, inputs.caller(press), tournament_id, sure=False)
    if found.may_be_joined:
        await live.pressed(press, found.subject)
        await replies.tell(press, views.left(found))
    else:
        await replies.tell(press, views.confirm_leaving(found))


@on_press("confirm_leave")
async def confirm_leave(press: Interaction, tournament_id: int) -> None:
    found = await entries.leave(press.client.ctx, inputs.caller(press), tournament_id, sure=True)
    await live.refresh(press, found.subject)
    await replies.update(press, views.left(found))


@on_press("start")
async def start_now(press: Interaction, tournament_id: int) -> None:
    await organising.start(press.client.ctx, inputs.caller(press), tournament_id)
    await live.pressed(press, Subject("tournament", tournament_id))


@on_press("standings")
async def turn_page(press: Interaction, tournament_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    details = await entries.details(press.client.ctx, inputs.caller(press), tournament_id)
    await replies.update(press, views.page(details, page))


@on_press("manage")
async def manage(press: Interaction, tournament_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    who = inputs.caller(press)
    details = await entries.details(press.client.ctx, who, tournament_id)
    await replies.update(press, views.panel(organising.check_manages(details, who), page))


@on_press("remove")
async def remove(
    press: Interaction, tournament_id: int, user_id: int, page: int, confirmed: int
) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    if confirmed:
        await organising.remove(ctx, who, tournament_id, user_id)
        await _show_change(press, tournament_id, page)
    else:
        details = await entries.details(ctx, who, tournament_id)
        await replies.update(press, views.confirm_removal(details, user_id, page))


@on_press("call_off")
async def call_off(press: Interaction, tournament_id: int, confirmed: int) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    if confirmed:
        await organising.cancel(ctx, who, tournament_id)
        await _show_change(press, tournament_id, 0)
    else:
        details = await entries.details(ctx, who, tournament_id)
        await replies.update(press, views.confirm_cancel(details))


@on_press("skip_week")
async def skip_week(press: Interaction, tournament_id: int) -> None:
    await organising.cancel(press.client.ctx, inputs.caller(press), tournament_id, for_good=False)
    await _show_change(press, tournament_id, 0)


@on_press("stop_repeating")
async def stop_repeating(press: Interaction, tournament_id: int) -> None:
    await organising.stop_repeating(press.client.ctx, inputs.caller(press), tournament_id)
    await _show_change(press, tournament_id, 0)
    await replies.tell(press, views.stopped_repeating())


async def _show_change(press: Interaction, tournament_id: int, page: int) -> None:
    await live.refresh(press, Subject("tournament", tournament_id))
    await manage(press, tournament_id, page)
