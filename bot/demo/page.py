"""Bringing simcord's page to life. It neither runs the clock nor shows later edits by itself."""

import asyncio
import time
from contextlib import AbstractContextManager
from typing import Any
from unittest import mock

import simcord
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

TICK = 0.25

_COUNTDOWN = """
const drawOnce = renderTimestamp;
renderTimestamp = (parent, token, options) => {
  const draw = (into) => drawOnce(into, token, { ...options, presentationTime: Date.now() });
  draw(parent);
  const shown = parent.lastChild;
  const timer = setInterval(() => {
    if (token.style !== "R" || !shown.isConnected) return clearInterval(timer);
    const fresh = document.createElement("span");
    draw(fresh);
    shown.textContent = fresh.textContent;
  }, 1000);
};
"""
_ON_FOCUS = 'const current = String(field.value || "");'


def as_in_discord() -> AbstractContextManager[object]:
    """Make "in 40 seconds" count down, and an option suggest values before anything is typed."""
    serve = PreviewServer._static

    async def amended(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path.endswith("/text.js"):
            response.text += _COUNTDOWN
        elif request.path.endswith("/commands.js"):
            asking = f"{_ON_FOCUS} queryAutocomplete(option, current);"
            response.text = response.text.replace(_ON_FOCUS, asking)
        return response

    return mock.patch.object(PreviewServer, "_static", amended)


async def keep_live(env: simcord.Env, preview: Preview, stop: asyncio.Event) -> None:
    shown: dict[str, object] = {}
    # simcord fails a click that arrives while the clock is being moved, so the two take turns.
    turn, act = asyncio.Lock(), preview._action

    def state() -> str:
        return repr(env.backend.messages.get(preview.channel.id))

    async def act_in_turn(page_id: str, body: Any) -> dict[str, Any]:
        async with turn:
            receipt = await act(page_id, body)
            if receipt.get("dispatched"):
                shown[page_id] = state()
            return receipt

    preview._action = act_in_turn  # type: ignore[assignment]
    while not stop.is_set():
        await asyncio.sleep(TICK)
        async with turn:
            await env.advance_time(max(0, time.time() - env.now().timestamp()))
            # Publishing a page that has not changed would lose a click that is on its way.
            latest = state()
            for page in list(preview._pages.values()):
                if shown.setdefault(page.id, latest) != latest:
                    shown[page.id] = latest
                    preview._publish(page, reason="refresh")
