"""Drawing pictures off the event loop, and more plainly when there is a queue."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from bot.chat.message import Picture
from renderer import caches

log = logging.getLogger(__name__)

# Pictures already waiting, from which a new one is drawn as a still, and then not at all.
STILLS_FROM = 8
TEXT_FROM = 200
# In a rush the queue moves between here and the database, so one short queue does not end it.
RUSH_SECONDS = 2
# Where memory is short, the parts that make drawing fast are kept for only so many pictures.
FORGET_AFTER = 60


class Painter:
    def __init__(self) -> None:
        # One thread: a second would mostly wait for the interpreter's lock.
        self._pool = ThreadPoolExecutor(1, thread_name_prefix="painter")
        self.saves_memory = False
        self._waiting = self._drawn = 0
        self._rush_until = 0.0
        self._quiet_until: dict[str, float] = {}

    async def paint(self, picture: Picture) -> bytes | None:
        """The best form of the picture that can be had now, if any."""
        if self._waiting >= TEXT_FROM:
            self._note_rush("words stand in for pictures")
            return None
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, self._draw, picture)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _draw(self, picture: Picture) -> bytes | None:
        self._drawn += 1
        if self.saves_memory and self._drawn % FORGET_AFTER == 0:
            caches.forget()
        if self._waiting > STILLS_FROM:
            self._rush_until = time.monotonic() + RUSH_SECONDS
        motion = picture.motion if time.monotonic() >= self._rush_until else None
        if picture.motion and not motion:
            self._note_rush("stills stand in for animations")
        for draw, stand_in in ((motion, "a still stands"), (picture.still, "words stand")):
            try:
                if draw:
                    return draw()
            except Exception:
                log.exception("drawing failed, so %s in for it", stand_in)
        return None

    def _note_rush(self, fallback: str) -> None:
        """Once a minute, since a line for each picture would add to the rush."""
        if (now := time.monotonic()) >= self._quiet_until.get(fallback, 0):
            self._quiet_until[fallback] = now + 60
            log.warning("many pictures are waiting, so %s waiting=%s", fallback, self._waiting)
