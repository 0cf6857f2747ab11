"""The computer's reply, which is shown together with the player's move."""

import logging
from collections.abc import Awaitable, Callable

from bot.delivery.client import Client
from bot.services.computer import opponent
from bot.services.errors import Refusal, StorageError

log = logging.getLogger(__name__)


async def respond(
    client: Client, game_id: int, meanwhile: Callable[[], Awaitable[None]] | None = None
) -> None:
    """Take the computer's turn. If that fails the player's move stands, and it is tried later.

    `meanwhile` runs first if the turn has to queue, so that nobody waits at a stale board.
    """
    if meanwhile and client.ctx.thinker.is_busy:
        await meanwhile()
    async with client.lock("thinking", game_id):
        try:
            await opponent.take_turn(client.ctx, game_id)
        except (Refusal, StorageError) as error:
            log.warning("computer's turn put off game=%s error=%s", game_id, error)
        except Exception:
            log.exception("computer's turn failed game=%s", game_id)
