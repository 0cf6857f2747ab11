"""How often one player may ask for heavy work."""

from discord.app_commands import Cooldown

from bot.chat import text
from bot.chat.client import Interaction
from bot.context import Refusal
from storage.times import HOUR, MINUTE

_PLAYERS_REMEMBERED = 5000
# How many times, in how many seconds.
FILM, EXPORT, ERASURE = ("film", 6, MINUTE), ("export", 3, HOUR), ("erasure", 3, HOUR)
HINT, REVIEW = ("hint", 20, MINUTE), ("review", 10, 10 * MINUTE)
STUDY, RECORD = ("study", 30, MINUTE), ("record", 10, 10 * MINUTE)
SHARE = ("share", 2, HOUR)
LONG_SOWING = ("long sowing", 5, MINUTE)
# Commands and presses sent while an earlier one is still in hand.
OVERLAP = ("overlap", 10, 10)


def spend(interaction: Interaction, limit: tuple[str, int, int]) -> None:
    if wait := wait_for(interaction, limit):
        _kind, times, seconds = limit
        when = interaction.client.ctx.now() + int(wait) + 1
        raise Refusal(
            "You can do that {limit} times in {period}. Try again {when}.",
            limit=times,
            period=text.duration(seconds),
            when=text.relative(when),
        )


def wait_for(interaction: Interaction, limit: tuple[str, int, int]) -> float | None:
    """Count one more use. Past the limit, returns the seconds until the next is allowed."""
    kind, times, seconds = limit
    used = interaction.client.cooldowns
    cooldown = used.setdefault((kind, interaction.user.id), Cooldown(times, seconds))
    if len(used) > _PLAYERS_REMEMBERED:
        del used[next(iter(used))]
    return cooldown.update_rate_limit(interaction.client.ctx.now())
