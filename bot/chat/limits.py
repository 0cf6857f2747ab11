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
MANY_GAMES, REPORT = ("many games", 10, 10 * MINUTE), ("report", 5, 10 * MINUTE)
SHARE = ("share", 2, HOUR)
WATCH = ("watch", 30, 10 * MINUTE)
LONG_SOWING = ("long sowing", 5, MINUTE)
# Commands and presses sent while an earlier one is still in hand.
OVERLAP, IN_A_FLOOD = ("overlap", 10, 10), ("in a flood", 1, 1)


def spend(interaction: Interaction, limit: tuple[str, int, int]) -> None:
    if wait := _cooldown(interaction, limit).update_rate_limit(interaction.client.ctx.now()):
        _kind, times, _seconds = limit
        when = interaction.client.ctx.now() + int(wait) + 1
        # Translators: {when} is a relative time, such as "in 5 minutes".
        raise Refusal.counted(
            "You have done that {n} time in a short while. Try again {when}.",
            "You have done that {n} times in a short while. Try again {when}.",
            times,
            when=text.relative(when),
        )


def is_flooding(interaction: Interaction, *, overlaps: bool) -> bool:
    """Someone whose requests keep overlapping is served one at a time, and one a second."""
    now, overlapping = interaction.client.ctx.now(), _cooldown(interaction, OVERLAP)
    if overlaps:
        return bool(overlapping.update_rate_limit(now))
    is_over = overlapping.get_tokens(now) == 0
    return is_over and bool(_cooldown(interaction, IN_A_FLOOD).update_rate_limit(now))


def _cooldown(interaction: Interaction, limit: tuple[str, int, int]) -> Cooldown:
    kind, times, seconds = limit
    used = interaction.client.cooldowns
    if len(used) > _PLAYERS_REMEMBERED:
        del used[next(iter(used))]
    return used.setdefault((kind, interaction.user.id), Cooldown(times, seconds))
