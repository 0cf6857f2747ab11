"""An organiser's buttons."""

from typing import cast, get_args

from bot.chat import inputs, live, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.context import unknown_button
from bot.tournaments.rules import deciding, entries, organising
from bot.tournaments.views import panel as views
from storage.agenda import Subject
from storage.games import Result


@on_press("start")
async def start_now(press: Interaction, tournament_id: int) -> None:
    found = await organising.start(
        press.client.ctx, inputs.caller(press), tournament_id, sure=False
    )
    if found.state == "open":
        await replies.tell(press, views.confirm_start(found))
    else:
        await live.pressed(press, found.subject)


@on_press("confirm_start")
async def confirm_start(press: Interaction, tournament_id: int) -> None:
    await organising.start(press.client.ctx, inputs.caller(press), tournament_id, sure=True)
    await replies.update(press, views.started())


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
        organising.check_removes(details, who, user_id)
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


@on_press("extend")
async def extend(press: Interaction, tournament_id: int, number: int, until: int) -> None:
    await deciding.extend(press.client.ctx, inputs.caller(press), tournament_id, number, until)
    await _show_change(press, tournament_id, 0)


@on_press("results")
async def results(press: Interaction, tournament_id: int, page: int) -> None:
    who = inputs.caller(press)
    details = await entries.details(press.client.ctx, who, tournament_id)
    await replies.update(press, views.results(organising.check_manages(details, who), page))


@on_press("result")
async def ask_for_result(press: Interaction, tournament_id: int, pairing_id: int) -> None:
    who = inputs.caller(press)
    details = await entries.details(press.client.ctx, who, tournament_id)
    what = deciding.decidable(details, who, pairing_id)
    await replies.update(press, views.ask_for_result(details, what))


@on_press("decide")
async def decide(press: Interaction, tournament_id: int, pairing_id: int, result: str) -> None:
    if result not in get_args(Result):
        raise unknown_button()
    ctx, who = press.client.ctx, inputs.caller(press)
    await deciding.decide(ctx, who, tournament_id, pairing_id, cast(Result, result))
    await live.refresh(press, Subject("tournament", tournament_id))
    await results(press, tournament_id, 0)


@on_press("reopen")
async def reopen(press: Interaction, tournament_id: int, pairing_id: int) -> None:
    await deciding.reopen(press.client.ctx, inputs.caller(press), tournament_id, pairing_id)
    await live.refresh(press, Subject("tournament", tournament_id))
    await results(press, tournament_id, 0)


async def _show_change(press: Interaction, tournament_id: int, page: int) -> None:
    await live.refresh(press, Subject("tournament", tournament_id))
    await manage(press, tournament_id, page)
