"""Making a slash command."""

import functools
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec

from discord import app_commands

from bot.commands.failures import report
from bot.delivery.client import FAILURES, Interaction
from bot.services.errors import Refusal, StorageError

_P = ParamSpec("_P")
_Callback = Callable[Concatenate[Interaction, _P], Coroutine[Any, Any, None]]


def slash(
    description: str,
) -> Callable[[_Callback[_P]], app_commands.Command[app_commands.Group, _P, None]]:
    """Expected errors end inside the command, so the tree hears only of real faults."""

    def build(callback: _Callback[_P]) -> app_commands.Command[app_commands.Group, _P, None]:
        @functools.wraps(callback)
        async def guarded(interaction: Interaction, /, *args: _P.args, **kwargs: _P.kwargs) -> None:
            try:
                await callback(interaction, *args, **kwargs)
            except (Refusal, StorageError, *FAILURES) as error:
                await report(interaction, error)

        return app_commands.command(description=description)(guarded)

    return build
