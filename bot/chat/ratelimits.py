"""Sending no request while Discord has told us to wait with it.

discord.py makes only the refused request wait, and forgets the limit if we give up on that one.
"""

import asyncio
import re
import time
from contextlib import suppress
from http import HTTPStatus

import aiohttp
import discord

from bot.errors import Unreachable

# Besides a route, a limit may cover all that carries the bot's token, or all from this host.
_THE_BOT, _THE_HOST = "bot", "host"
# Discord counts each channel, server and token apart, but not each message or member in it.
_MINOR_ID = re.compile(r"/(messages|members|thread-members|roles|users)/(\d+|@original)")
_Request = aiohttp.TraceRequestStartParams | aiohttp.TraceRequestEndParams


class RateLimits:
    """Holds a request back until its limit lifts, or fails it if that is beyond `patience`."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._lifts_at: dict[str, float] = {}

    def guard(self, trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
        """Add the hooks through which every request of an HTTP session passes."""
        trace.on_request_start.append(self._hold_back)
        trace.on_request_end.append(self._read_answer)
        return trace

    async def _hold_back(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if not (self._lifts_at and _is_to_the_api(request)):
            return
        scopes = [_route(request), _THE_HOST]
        if "Authorization" in request.headers:
            scopes.append(_THE_BOT)
        while (wait := max(self._lifts_at.get(each, 0) for each in scopes) - time.monotonic()) > 0:
            if wait > self._patience:
                raise Unreachable(f"Discord asked us to wait another {wait:.0f} s")
            await asyncio.sleep(wait)

    async def _read_answer(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        answer = request.response
        if answer.status != HTTPStatus.TOO_MANY_REQUESTS or not _is_to_the_api(request):
            return
        body = {}
        with suppress(aiohttp.ContentTypeError):
            body = await answer.json()
        wait = float(body.get("retry_after") or answer.headers.get("Retry-After", 0))
        scope = _THE_BOT if body.get("global") else _route(request)
        # Without this header, the answer is Cloudflare's ban on the host.
        if "Via" not in answer.headers:
            scope = _THE_HOST
        now = time.monotonic()
        self._lifts_at = {each: at for each, at in self._lifts_at.items() if at > now}
        self._lifts_at[scope] = max(now + wait, self._lifts_at.get(scope, 0))


def _is_to_the_api(request: _Request) -> bool:
    return str(request.url).startswith(discord.http.Route.BASE)


def _route(request: _Request) -> str:
    return request.method + _MINOR_ID.sub(r"/\1", request.url.path)
