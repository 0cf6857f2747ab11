"""What the computer does by itself: taking its turn, closing a duel, and filing games."""

from collections.abc import Awaitable, Callable

from bot.chat.client import Client
from bot.computer.rules import club_games, duel, opponent
from bot.schedule.dispatcher import job, simple_job
from bot.schedule.loops import report
from bot.schedule.uptime import Outage
from storage import agenda
from storage.agenda import Item
from storage.transaction import Tx

simple_job(duel.CLOSE, duel.close)
simple_job(club_games.FILE_GAMES, club_games.file_some)


async def reply(
    client: Client, game_id: int, meanwhile: Callable[[], Awaitable[None]] | None = None
) -> None:
    """At once, for a player who is waiting. If it fails, their move stands and the job follows."""
    if meanwhile and client.ctx.workers.is_busy:
        await meanwhile()
    async with client.lock(opponent.THINK, game_id):
        try:
            await opponent.take_turn(client.ctx, game_id)
        except Exception as error:
            report(f"computer's turn put off game={game_id}", error)


@job(opponent.THINK)
async def think(client: Client, item: Item) -> None:
    async with client.lock(opponent.THINK, item.subject_id):
        await opponent.take_turn(client.ctx, item.subject_id, show_in=0)


async def after_outage(tx: Tx, _outage: Outage) -> None:
    agenda.hasten_all(tx, opponent.THINK)
