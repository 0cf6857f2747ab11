"""How often one player may ask for heavy work."""

from discord.app_commands import Cooldown

from bot.delivery.client import Interaction
from bot.services.errors import Reason, Refusal
from storage.times import HOUR, MINUTE

_PLAYERS_REMEMBERED = 5000
# How many times, in how many seconds.
FILM, EXPORT, ERASURE = ("film", 6, MINUTE), ("export", 3, HOUR), ("erasure", 3, HOUR)
HINT, REVIEW = ("hint", 20, MINUTE), ("review", 10, 10 * MINUTE)
STUDY, RECORD = ("study", 30, MINUTE), ("record", 10, 10 * MINUTE)
SHARE = ("share", 2, HOUR)


def spend(interaction: Interaction, limit: tuple[str, int, int]) -> None:
    kind, times, seconds = limit
    used = interaction.client.cooldowns
    cooldown = used.setdefault((kind, interaction.user.id), Cooldown(times, seconds))
    if len(used) > _PLAYERS_REMEMBERED:
        del used[next(iter(used))]
    now = interaction.client.ctx.now()
    if wait := cooldown.update_rate_limit(now):
        raise Refusal(Reason.TOO_OFTEN, limit=times, period=seconds, when=now + int(wait) + 1)
