"""Why a game does not count."""

from bot.i18n import _
from bot.services.games.clocks import LONGEST_PAUSE
from bot.services.games.turns import LONGEST_IDLENESS, Ending, was_won_at_once
from bot.views import text
from storage.games import StoredGame


def because(row: StoredGame) -> str | None:
    """For a game that was meant to be rated."""
    if row.rated or not row.meant_rated or row.voided:
        return None
    if was_won_at_once(row):
        return _("Decided before both had moved")
    return None if row.result else _("Daily limit reached")


def aborted(row: StoredGame) -> str:
    match row.reason:
        case Ending.CALLED_OFF:
            return _("Called off, because the tournament was cancelled.")
        case Ending.STRANDED:
            return _(
                "Ended unrated: the board or a player was out of reach for {time}.",
                time=text.duration(LONGEST_PAUSE),
            )
        case Ending.IDLE:
            return _(
                "Set aside, because nobody moved for {time}.", time=text.duration(LONGEST_IDLENESS)
            )
        case Ending.RESIGNED:
            return _("Aborted: a player resigned before both had moved. No rating changes.")
        case Ending.AGREED:
            return _("Aborted: a draw was agreed before both had moved. No rating changes.")
        case Ending.FORFEIT:
            return _("Both forfeited, by agreeing a draw before both had moved.")
    return _("Aborted: time ran out before both players had moved. No rating changes.")
