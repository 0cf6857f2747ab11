"""The buttons of the day's duel."""

from bot.chat import inputs, limits, live, places, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.computer import jobs
from bot.computer.commands import study as study_commands
from bot.computer.rules import coaching, duel, study
from bot.computer.views import duel as duel_views
from bot.games.rules.details import state_of
from bot.i18n import speaking


@on_press("duel")
async def enter(press: Interaction) -> None:
    await replies.think(press, private=True)
    game = await duel.enter(press.client.ctx, inputs.caller(press))
    if game.result:
        await table(press, game.duel_day or 0, 0)
    else:
        await jobs.reply(press.client, game.id)
        await live.repost(press, game.subject)


@on_press("duel_table")
async def table(press: Interaction, day: int, page: int) -> None:
    results = await duel.table(press.client.ctx, inputs.caller(press), day)
    await replies.update(press, duel_views.table(results, press.user.id, page))


@on_press("duel_line")
async def best_line(press: Interaction, day: int) -> None:
    limits.spend(press, limits.REVIEW)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.caller(press)
    cursor = await study.keep(ctx, who, await duel.best_line(ctx, who, day), 0)
    await replies.send(press, await study_commands.board(press, cursor), private=True)


@on_press("share_duel")
async def share(press: Interaction, game_id: int) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    game = await duel.to_share(ctx, who, game_id)
    # First, so that being asked to try again uses up none of their few shares.
    await coaching.wait_for_search(ctx, who.id, await state_of(game))
    limits.spend(press, limits.SHARE)
    # Where Discord would hide it anyway, they get it to copy.
    private = places.is_forced_private(press)
    await replies.think(press, private=private)
    grades = await duel.graded(ctx, game)
    with speaking(who.shared_language(await inputs.server(press))):
        note = duel_views.shared(game, who.name, grades)
    await replies.send(press, note, private=private)
