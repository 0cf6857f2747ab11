"""How a clock stands."""

from collections.abc import Sequence

from bot.i18n import N_, _
from bot.services.games.clocks import ends_at
from bot.views import text
from engine import Side
from storage.clocks import Clock, Pause

# Pauses that take a person to end.
_CAUSES = {
    Pause.REFUSED: N_("The clock is paused, because I cannot show the board in its channel."),
    Pause.HIDDEN: N_("The clock is paused, because the player to move cannot see the board."),
    Pause.UNALERTED: N_("The clock is paused, because I could not call the player to move."),
}


def needs_help(clock: Clock) -> bool:
    return clock.pause in _CAUSES


def both(clock: Clock, mover: Side, players: Sequence[str]) -> str | None:
    """Each side's time when this move began, on a clock for the whole game."""
    if clock.increment is None:
        return None
    left = {mover: clock.mover_left, mover.other: clock.other_left}
    return "⏱️ " + text.dotted(
        *(f"{players[side]} `{left[side] // 60}:{left[side] % 60:02}`" for side in Side)
    )


def status(clock: Clock) -> str:
    if clock.deadline:
        return text.small(_("Time runs out {when}.", when=text.relative(clock.deadline)))
    if clock.pause not in _CAUSES:
        return text.small(_("The clock is paused until Discord has the board."))
    way_out = _(
        "A move or `/board` starts it again. Otherwise the game ends unrated {when}.",
        when=text.relative(ends_at(clock)),
    )
    return text.lines("⏸️ " + _(_CAUSES[clock.pause]), text.small(way_out))


def brief(clock: Clock) -> str:
    if clock.deadline:
        return _("due {when}", when=text.relative(clock.deadline))
    return _("clock paused")
