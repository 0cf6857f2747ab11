"""What rankings add to a finished game's board."""

from bot.chat import text
from bot.games.rules.details import GameDetails
from bot.games.views import phrases
from bot.i18n import _
from storage import ratings
from storage.ratings import is_provisional
from storage.transaction import Tx


async def rating_changes(tx: Tx, finished: GameDetails) -> str | None:
    changes = await ratings.changes(tx, finished.game.id) if finished.game.rated else []
    lines = (
        _(
            "{player}: rating {rating} ({change})",
            player=text.name(finished.names, change.user_id),
            rating=phrases.rating(change.after, change.games),
            change=text.signed(round(change.after) - round(change.before)),
        )
        for change in changes
    )
    provisional = any(is_provisional(change.games) for change in changes)
    return text.lines(
        *lines, text.small(_("? marks a provisional rating.")) if provisional else None
    )
