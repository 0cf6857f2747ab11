"""Watching for trouble, and telling the application's owner once when it begins and ends."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot import i18n
from bot.chat import channels
from bot.chat.client import Client
from bot.chat.message import Note
from bot.chat.payload import Payload
from bot.errors import FAILURES, is_refused
from bot.host import owner, troubles
from bot.host.troubles import Trouble
from bot.i18n import N_, _
from bot.schedule.loops import Loop
from storage import meta, people
from storage.backups import Backups
from storage.errors import StorageError
from storage.servers import NO_SERVER
from storage.times import DAY, HOUR, MINUTE
from storage.transaction import Tx

log = logging.getLogger(__name__)

EVERY = 5 * MINUTE
ERRORS_AN_HOUR = 5
# A disk that was nearly full is well only with this many times the room that is needed.
ROOM_TO_RECOVER = 1.5
# How long a trouble must be seen, or not seen, before it counts. A backup gets its second try.
BEGINS_AFTER: dict[Trouble, int] = {"backups": 90 * MINUTE}
ENDS_AFTER: dict[Trouble, int] = {"disk": HOUR // 2, "backup_disk": HOUR // 2, "errors": HOUR}

_RESTORED_AT = "restored_at"
RESTORED = N_(
    "The bot's database has been restored from a backup, so what was played after that backup is "
    "lost. If you did not do this, check that the bot's disk is kept when its machine restarts."
)
WELL = N_("The bot is well again. There is nothing more to do.")


async def note_restore(tx: Tx) -> None:
    meta.put(tx, _RESTORED_AT, tx.now)


class _ErrorTimes(logging.Handler):
    """Keeps when the latest errors were logged, and nothing of what they said."""

    def __init__(self, now: Callable[[], int]) -> None:
        super().__init__(logging.ERROR)
        self._now = now
        self.times: deque[int] = deque(maxlen=ERRORS_AN_HOUR)

    def emit(self, record: logging.LogRecord) -> None:
        self.times.append(self._now())


class Watch:
    def __init__(self, client: Client, backups: Backups) -> None:
        self._client, self._backups = client, backups
        self._errors = _ErrorTimes(client.ctx.now)
        self._told = troubles.read(backups.database)
        self._saved: troubles.Told | None = None
        # It stays the same until a DM has gone, so that Discord can drop a repeat.
        self._nonce = secrets.token_hex(8)
        # Since when each trouble has looked otherwise than the record says.
        self._changing: dict[Trouble, int] = {}

    async def run(self) -> None:
        logging.root.addHandler(self._errors)
        try:
            await Loop(self._look).run()
        finally:
            logging.root.removeHandler(self._errors)

    async def _look(self) -> float:
        client, told = self._client, self._told
        if client.user and client.owner_id == client.user.id:
            # The demo's bot owns itself, so there is nobody to tell.
            return DAY
        lasting = self._settle(await asyncio.to_thread(self._measure))
        restored_at = told.restored_at
        with suppress(StorageError):
            async with client.ctx.db.read_once() as tx:
                restored_at = await meta.get(tx, _RESTORED_AT) or restored_at
        new = [trouble for trouble in lasting if trouble not in told.since_well]
        news = [troubles.ADVICE[trouble] for trouble in new]
        if restored_at != told.restored_at:
            news.append(RESTORED)
        if told.since_well and not lasting:
            news.append(WELL)
        if news and not await self._tell(news):
            return EVERY
        since_well = [*told.since_well, *new] if lasting else []
        self._told = troubles.Told(lasting=lasting, since_well=since_well, restored_at=restored_at)
        for trouble in {*lasting} ^ {*told.lasting}:
            del self._changing[trouble]
        if self._told != self._saved:
            with suppress(OSError):
                await asyncio.to_thread(troubles.write, self._backups.database, self._told)
                self._saved = self._told
        return EVERY

    def _measure(self) -> dict[Trouble, bool]:
        """Say which troubles can be seen just now. One that cannot be measured is left out."""
        backups, lasting, now = self._backups, self._told.lasting, self._client.ctx.now()
        database = backups.database
        seen: dict[Trouble, bool] = {}

        def is_short(trouble: Trouble, room: float) -> bool:
            return room < (ROOM_TO_RECOVER if trouble in lasting else 1)

        with suppress(OSError):
            seen["disk"] = is_short("disk", troubles.room(database.resolve().parent, database))
        seen["backup_disk"] = False
        # A folder that is gone shows as a failed backup.
        with suppress(OSError):
            if backups.days and backups.folder.stat().st_dev != database.stat().st_dev:
                room = troubles.room(backups.folder, database)
                seen["backup_disk"] = is_short("backup_disk", room)
        if seen.get("disk"):
            # Errors and failed backups follow from a full disk, and are no news.
            self._errors.times.clear()
        if not any(seen.values()):
            today = datetime.fromtimestamp(now, UTC).date()
            seen["backups"] = bool(backups.days)
            with suppress(OSError):
                seen["backups"] &= today not in backups.existing()
        errors = sum(at > now - HOUR for at in list(self._errors.times))
        seen["errors"] = errors >= (1 if "errors" in lasting else ERRORS_AN_HOUR)
        return seen

    def _settle(self, seen: dict[Trouble, bool]) -> list[Trouble]:
        """Return the troubles that count, ignoring any change that has not held long enough."""
        now, lasting = self._client.ctx.now(), set(self._told.lasting)
        self._changing = {
            trouble: self._changing.get(trouble, now)
            for trouble, is_seen in seen.items()
            if is_seen != (trouble in lasting)
        }
        for trouble, since in self._changing.items():
            if now - since >= (BEGINS_AFTER if seen[trouble] else ENDS_AFTER).get(trouble, 0):
                lasting ^= {trouble}
        return [trouble for trouble in troubles.ADVICE if trouble in lasting]

    async def _tell(self, news: list[str]) -> bool:
        """Send one DM, and return False if it is worth trying again. A refusal is not."""
        client, language = self._client, None
        try:
            owner_id = await owner.ask_who(client)
            with suppress(StorageError):
                async with client.ctx.db.read_once() as tx:
                    language = await people.language_for(tx, NO_SERVER, owner_id)
            with i18n.speaking(language or i18n.SOURCE_LANGUAGE):
                note = Note("\n\n".join(map(_, news)), [owner.status_button()])
            dm = await client.within(client.create_dm(discord.Object(owner_id)))
            await channels.send(client, dm.id, Payload(note), self._nonce)
        except FAILURES as error:
            log.warning("the owner was not told of the bot's health error=%s", error)
            if not is_refused(error):
                return False
        self._nonce = secrets.token_hex(8)
        return True
