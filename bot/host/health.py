"""What a running bot says about itself, in a file beside its database, for `mancala status`."""

import asyncio
import logging
import math
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from bot.host import memory
from storage.lock import is_owned

if TYPE_CHECKING:
    from bot.chat.client import Client

log = logging.getLogger(__name__)

EVERY = 10
ERRORS_KEPT, ERROR_LENGTH = 10, 300


class LoggedError(BaseModel):
    at: int
    message: str


class Health(BaseModel):
    """Times are in Unix seconds. `heard_at` is of the shard that has been silent the longest."""

    started_at: int = 0
    written_at: int = 0
    heard_at: int | None = None
    # How many seconds the host's clock is ahead of Discord's.
    host_ahead_by: int = 0
    memory_mb: int | None = None
    errors: list[LoggedError] = []


def read(database: Path) -> Health:
    try:
        return Health.model_validate_json(_path(database).read_bytes())
    except (FileNotFoundError, ValidationError):
        return Health()


def now(database: Path) -> int:
    """Return the host's time, corrected by what a running bot has learnt from Discord."""
    return int(time.time()) - (read(database).host_ahead_by if is_owned(database) else 0)


@asynccontextmanager
async def reported(bot: "Client", database: Path, secret: str) -> AsyncIterator[None]:
    """Keep the file current. Errors outlive a restart, since a crash is when they are wanted."""
    reporter = _Reporter(bot, database, secret)
    logging.root.addHandler(reporter)
    beating = asyncio.create_task(reporter.beat())
    try:
        yield
    except Exception as error:
        reporter.note(f"stopped: {error}")
        raise
    finally:
        beating.cancel()
        logging.root.removeHandler(reporter)
        reporter.write()


class _Reporter(logging.Handler):
    def __init__(self, bot: "Client", database: Path, secret: str) -> None:
        super().__init__(logging.ERROR)
        self._bot, self._path, self._secret = bot, _path(database), secret
        self._health = Health(errors=read(database).errors, memory_mb=memory.allowed_mb())
        self._began = time.monotonic()
        self._heard: dict[int, tuple[float, int]] = {}
        self._writing = threading.Lock()
        self._can_write = True

    def emit(self, record: logging.LogRecord) -> None:
        cause = f": {record.exc_info[1]!r}" if record.exc_info else ""
        self.note(record.getMessage() + cause)

    def note(self, message: str) -> None:
        line = " ".join(message.replace(self._secret, "[token]").split())[:ERROR_LENGTH]
        error = LoggedError(at=self._bot.ctx.now(), message=line)
        self._health.errors = [*self._health.errors, error][-ERRORS_KEPT:]

    async def beat(self) -> None:
        while True:
            self._listen()
            await asyncio.to_thread(self.write)
            await asyncio.sleep(EVERY if self._health.heard_at else 1)

    def write(self) -> None:
        at = self._health.written_at = self._bot.ctx.now()
        # Counted back, since the true time was not known at the start.
        self._health.started_at = at - math.ceil(time.monotonic() - self._began)
        self._health.host_ahead_by = int(time.time()) - at
        draft = self._path.with_suffix(".status-draft")
        try:
            with self._writing:
                draft.write_text(self._health.model_dump_json(), encoding="utf-8")
                draft.replace(self._path)
        except OSError as error:
            if self._can_write:
                log.warning("mancala status will be out of date error=%s", error)
            self._can_write = False
        else:
            self._can_write = True

    def _listen(self) -> None:
        """discord.py measures a shard's latency afresh whenever Discord answers a heartbeat."""
        for shard, latency in self._bot.latencies:
            if math.isfinite(latency) and latency != self._heard.get(shard, (None,))[0]:
                self._heard[shard] = latency, self._bot.ctx.now()
        if len(self._heard) == self._bot.shard_count:
            self._health.heard_at = min(at for _, at in self._heard.values())


def _path(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")
