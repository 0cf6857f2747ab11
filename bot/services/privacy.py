"""A player's data: handing it over, and erasing it."""

from typing import Any

from bot.services.club import champions, months
from bot.services.context import Context
from bot.services.games import calls, challenges, turns
from storage import agenda, alerts, erasure, games, meta, postings, titles, tournaments
from storage import challenges as stored_challenges
from storage.agenda import Due, Task
from storage.times import DAY

_LAST_ALIAS = "last_alias"


async def export(ctx: Context, user_id: int) -> dict[str, list[dict[str, Any]]]:
    async with ctx.db.read_long() as tx:
        return await erasure.everything_about(tx, user_id)


async def erase(ctx: Context, user_id: int) -> None:
    """In every server. Running games are resigned, and results stay, under no name.

    Games against the computer are deleted, and open challenges closed.
    """
    async with ctx.db.write() as tx:
        now = ctx.now()
        for row in await games.running_anywhere(tx, user_id):
            await turns.resign(tx, row, user_id, now, is_at_the_board=False)
            board = await postings.of(tx, row.subject)
            if row.level and board.message_id and board.home.posts_unprompted:
                await agenda.delete_message(tx, board.channel_id, board.message_id, now)
        for challenge in await stored_challenges.of_player(tx, user_id):
            is_theirs = challenge.challenger_id == user_id
            await challenges.close(tx, challenge, "cancelled" if is_theirs else "declined", now)
        for alert in await alerts.of_player(tx, user_id):
            await calls.withdraw(tx, alert, now)
        entered = await tournaments.of_player(tx, user_id)
        await agenda.put(tx, *(Due(Task.SHOW, each.subject, now) for each in entered))
        alias = (await meta.get(tx, _LAST_ALIAS) or 0) - 1
        await meta.put(tx, _LAST_ALIAS, alias)
        await titles.keep_under(tx, user_id, alias, before=months.of(now))
        uncrowning = await champions.on_erasure(tx, user_id, now)
        await erasure.erase_player(tx, user_id, alias)
        await agenda.put(tx, *uncrowning)
        await erasure.keep_alias_for_the_day(tx, user_id, alias, now // DAY)
    await ctx.db.forget_old_pages()
