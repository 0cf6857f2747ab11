"""A time to come, in digits, English or Japanese. What could mean two things is refused."""

from discord.app_commands import Choice

from bot.chat import inputs, text
from bot.chat.client import Interaction
from bot.context import Refusal
from bot.tournaments.commands.times.readings import Reading, readings
from bot.tournaments.commands.times.spelling import repeats
from storage.times import DAY

__all__ = ["FURTHEST", "parse_start", "repeats", "suggest"]

FURTHEST = 30 * DAY
# Offered before anything is typed, and for a day that has no time yet.
_EXAMPLES = ("30m", "60m", "20:00", "tomorrow 20:00", "friday 20:00", "saturday 20:00")
_LIKELY_HOURS = ("12:00", "18:00", "19:00", "20:00", "21:00")


def parse_start(typed: str, now: int, zone: str | None = None) -> int:
    """Read a wait (`1h30m`), a Discord timestamp, or a time in a named zone or else in `zone`."""
    found = readings(typed, now, zone)
    if found and all(each.needs_zone for each in found):
        # Translators: Keep `90m` and `20:00 UTC` as they are, since they are typed.
        raise Refusal(
            "Which time zone is that in? A manager can set this server's with `/server` and "
            "`timezone`. Until then, give `start` as a wait, such as `90m`, or like `20:00 UTC`."
        )
    if not any(_is_soon(each, now) for each in found):
        raise Refusal.counted(
            "That time has passed, or is too far off. Give a `start` within the next {n} day.",
            "That time has passed, or is too far off. Give a `start` within the next {n} days.",
            FURTHEST // DAY,
        )
    if len(found) > 1:
        raise Refusal(
            "That could mean more than one time:\n{times}\nSend the command again, and pick one "
            "of the times that `start` suggests.",
            times=text.lines(*(f"- `{each.in_words()}`" for each in found)),
        )
    return found[0].at


async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Offer each thing that the words could mean, in full."""
    now, zone = interaction.client.ctx.now(), (await inputs.server(interaction)).timezone

    def soon(*texts: str) -> list[Reading]:
        return [one for each in texts for one in _quietly(each, now, zone) if _is_soon(one, now)]

    if typed.strip():
        found = soon(typed) or soon(*(f"{typed} {at}" for at in _LIKELY_HOURS), f"in {typed}")
    else:
        found = soon(*_EXAMPLES)
    choices = {each.value: each.label(now) for each in found}
    return inputs.choices(choices.items())[: inputs.MAX_SUGGESTIONS]


def _quietly(typed: str, now: int, zone: str | None) -> list[Reading]:
    try:
        return readings(typed, now, zone)
    except Refusal:
        return []


def _is_soon(reading: Reading, now: int) -> bool:
    return now < reading.at <= now + FURTHEST
