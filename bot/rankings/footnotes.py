"""What rankings add to a finished game's board."""

from bot.chat import text
from bot.games.rules import variants
from bot.games.rules.details import GameDetails
from bot.i18n import _, ngettext
from storage import ratings
from storage.ratings import is_provisional
from storage.transaction import Tx


async def rating_changes(tx: Tx, finished: GameDetails) -> str | None:
    """Give each player's new rating. A newcomer's means little yet, so say when it will show."""
    changes = await ratings.changes(tx, finished.game.id) if finished.game.rated else []
    settled, newcomers = [], dict[int, list[str]]()
    for change in changes:
        player = text.name(finished.names, change.user_id)
        if is_provisional(change.games):
            newcomers.setdefault(ratings.PROVISIONAL_GAMES - change.games, []).append(player)
        else:
            rating = round(change.after)
            gain = text.signed(rating - round(change.before))
            # Translators: Such as "Ann: rating 1520 (+12)".
            said = _(
                "{player}: rating {rating} ({change})", player=player, rating=rating, change=gain
            )
            settled.append(said)
    waiting = (
        # Translators: {players} is one name or two, and {variant} is a game's name.
        ngettext(
            "{players}: {n} more rated game of {variant} to settle your rating.",
            "{players}: {n} more rated games of {variant} to settle your rating.",
            left,
            players=text.listing(players),
            variant=variants.variant_name(finished.game.variant),
        )
        for left, players in newcomers.items()
    )
    return text.lines(*settled, *map(text.small, waiting))
