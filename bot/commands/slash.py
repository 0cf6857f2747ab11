"""Making a slash command, and what goes around any command or press."""

import functools
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec

from discord import app_commands

from bot.commands import inputs
from bot.commands.failures import report
from bot.delivery import homes, replies
from bot.delivery.client import FAILURES, Interaction, bookkeeping
from bot.services import visits
from bot.services.errors import Refusal, StorageError
from bot.views import notices

_P = ParamSpec("_P")
_Callback = Callable[Concatenate[Interaction, _P], Coroutine[Any, Any, None]]


def slash(
    description: str,
) -> Callable[[_Callback[_P]], app_commands.Command[app_commands.Group, _P, None]]:
    def build(callback: _Callback[_P]) -> app_commands.Command[app_commands.Group, _P, None]:
        @functools.wraps(callback)
        async def guarded(interaction: Interaction, /, *args: _P.args, **kwargs: _P.kwargs) -> None:
            await attend(interaction, callback(interaction, *args, **kwargs))

        return app_commands.command(description=description)(guarded)

    return build


async def attend(interaction: Interaction, handling: Awaitable[None]) -> None:
    """Expected errors end here, so the tree hears only of real faults. Any news follows."""
    try:
        await handling
    except (Refusal, StorageError, *FAILURES) as error:
        await report(interaction, error)
    ctx, who, known = interaction.client.ctx, inputs.visitor(interaction), inputs.known(interaction)
    with bookkeeping():
        await visits.note(ctx, who, known, without_the_bot=homes.is_without_the_bot(interaction))
        if known.has_notices:
            news = await visits.news(ctx, who)
            note = notices.news(news.contents, who.id)
            if note is None or await replies.tell(interaction, note):
                await visits.heard(ctx, who, news)
