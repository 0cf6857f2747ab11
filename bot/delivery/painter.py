"""Drawing pictures off the event loop, and more plainly when there is a queue."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from bot.views.message import Picture

log = logging.getLogger(__name__)

# Pictures already waiting, from which a new one is drawn as a still, and then not at all.
STILLS_FROM = 8
TEXT_FROM = 200
# In a rush the queue moves between here and the database, so one short queue does not end it.
RUSH_SECONDS = 2


class Painter:
    def __init__(self) -> None:
        # One thread: a second would mostly wait for the interpreter's lock.
        self._pool = ThreadPoolExecutor(1, thread_name_prefix="painter")
        self._waiting = 0
        self._rush_until = 0.0

    async def paint(self, picture: Picture) -> bytes | None:
        """The best form of the picture that can be had now, if any."""
        if self._waiting >= TEXT_FROM:
            return None
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, self._draw, picture)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _draw(self, picture: Picture) -> bytes | None:
        if self._waiting > STILLS_FROM:
            self._rush_until = time.monotonic() + RUSH_SECONDS
        motion = picture.motion if time.monotonic() >= self._rush_until else None
        for draw in filter(None, (motion, picture.still)):
            try:
                return draw()
            except Exception:
                log.exception("drawing failed")
        return None
