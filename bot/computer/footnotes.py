"""What the computer adds to a finished game's board."""

from bot.chat import text
from bot.computer.rules import duel
from bot.computer.views import duel as duel_views
from bot.games.rules import turns
from bot.games.rules.details import GameDetails
from bot.i18n import _
from storage.servers import NO_SERVER
from storage.transaction import Tx


async def of_game(_tx: Tx, finished: GameDetails) -> str | None:
    game = finished.game
    if game.duel_day:
        margin = duel.margin(game)
        return None if margin is None else duel_views.your_margin(margin)
    if not game.beat_the_computer or game.voided:
        return None
    if game.start and not game.fair:
        why = _("This win is not listed, because the game began from a set-up position.")
    elif turns.was_won_at_once(game) or not game.both_moved:
        why = _("This win is not listed, because it was decided before the computer had moved.")
    elif game.helped:
        why = _("This win is not listed, because you had a hint, an undo or a look at the values.")
    elif game.guild_id == NO_SERVER:
        why = _("This win is not listed, because only servers have leaderboards.")
    else:
        return None
    return text.small(why)
