"""Routing a press to its handler by its `custom_id`.

discord.py's `DynamicItem` drops a press in silence when its button is no longer on the message,
which is just what a stale press is. Here every press gets an answer.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.delivery.client import Interaction
from bot.services.errors import Reason, Refusal
from bot.views.actions import Action

_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[None]])
HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {}


def on(action: Action) -> Callable[[_Handler], _Handler]:
    """Handle an action. Its values arrive as arguments: as `int` where so annotated."""

    def register(handler: _Handler) -> _Handler:
        HANDLERS[action] = handler
        return handler

    return register


async def route(press: Interaction, custom_id: str) -> None:
    action, *values = custom_id.split(":")
    try:
        handler = HANDLERS[action]
        _, *parameters = inspect.signature(handler).parameters.values()
        arguments = [
            int(value) if parameter.annotation is int else value
            for parameter, value in zip(parameters, values, strict=True)
        ]
    except (KeyError, ValueError):
        raise Refusal(Reason.UNKNOWN_BUTTON) from None
    await handler(press, *arguments)
