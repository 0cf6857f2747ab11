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

# Makes "in 40 seconds" count down.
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
# Asks for an option's suggestions before anything is typed.
_SUGGESTIONS = """
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-option-input[role=combobox]") && !target.value)
    target.dispatchEvent(new Event("input"));
});
"""
# Puts a plain message's picture above its buttons.
_PICTURE_FIRST = """
new MutationObserver(() => {
  for (const pictures of document.querySelectorAll(".message-components + .message-attachments"))
    pictures.after(pictures.previousElementSibling);
}).observe(document.documentElement, { childList: true, subtree: true });
"""


def more_like_discord() -> AbstractContextManager[object]:
    serve = PreviewServer._static

    async def with_our_scripts(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path.endswith("/text.js"):
            response.text += _COUNTDOWN + _SUGGESTIONS + _PICTURE_FIRST
        return response

    return mock.patch.object(PreviewServer, "_static", with_our_scripts)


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
