"""What lies between the bot and simcord, which itself answers at once and ignores nonces."""

import asyncio
from contextlib import contextmanager
from unittest import mock

import discord
from simcord.http import router
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

# Discord says "a few minutes".
NONCE_LASTS = 120


class Network:
    def __init__(self, rng):
        # The seconds that either leg of a request may take, and the share of answers lost.
        self.delays, self.losses = (), 0
        # Messages that were sent or changed without the bot ever hearing so.
        self.unheard = set()
        self._rng, self._by_nonce = rng, {}

    @contextmanager
    def in_place(self):
        with (
            mock.patch.object(FakeHTTPClient, "request", self._around(FakeHTTPClient.request)),
            mock.patch.object(
                FakeWebhookAdapter, "request", self._around(FakeWebhookAdapter.request)
            ),
            mock.patch.object(router, "dispatch", self._once_a_nonce(router.dispatch)),
        ):
            yield self

    def _around(self, request):
        async def travelling(*args, **kwargs):
            await self._travel()
            answer = await request(*args, **kwargs)
            try:
                await self._travel()
                if self.losses and self._rng.random() < self.losses:
                    raise ConnectionResetError("the answer was lost")
            except BaseException:
                if isinstance(answer, dict):
                    message = answer.get("resource", {}).get("message", answer)
                    self.unheard.add(int(message.get("id", 0)))
                raise
            return answer

        return travelling

    async def _travel(self):
        if self.delays:
            await asyncio.sleep(self._rng.choice(self.delays))

    def _once_a_nonce(self, dispatch):
        def enforcing(backend, method, path, *, json=None, **more):
            # discord.py makes one up for each message that has none.
            nonce = isinstance(json, dict) and json.get("enforce_nonce") and json["nonce"]
            now = discord.utils.utcnow().timestamp()
            sent_at, answer = self._by_nonce.get(nonce, (0, None))
            if now - sent_at > NONCE_LASTS:
                answer = dispatch(backend, method, path, json=json, **more)
                if nonce:
                    self._by_nonce[nonce] = now, answer
            return answer

        return enforcing
