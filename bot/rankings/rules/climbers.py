"""Who has moved up the all-time board."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from bot.rankings.rules.ratings import LISTED_FOR
from storage import standings
from storage.standings import Standing
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Climber:
    """A player who gained `places` in some span of time, and who has `rank` now."""

    user_id: int
    places: int
    rank: int


async def climbers(tx: Tx, guild_id: int, variant: str, since: int, until: int) -> list[Climber]:
    """List who played their way up from `since` to just before `until`, the biggest climb first.

    A newcomer had no place to climb from. Earlier boards are worked out backwards from today's,
    so the cost follows the games played since then, and not the number of players.
    """
    moved = await standings.changes(tx, guild_id, variant, since, LISTED_FOR)
    if not moved:
        return []
    moved_later = await standings.changes(tx, guild_id, variant, until, LISTED_FOR)
    at_end = {user_id: then for user_id, then, _ in moved_later}
    players = await standings.counts(tx, guild_id, variant)
    ranks_now = _ranks(players)
    ranks_before = _ranks(_undone(players, moved))
    ranks_after = _ranks(_undone(players, moved_later)) if moved_later else ranks_now
    climbed = []
    for user_id, before, now in moved:
        after = at_end.get(user_id, now)
        if before and after and now and after < before:
            places = ranks_before[before] - ranks_after[after]
            if places > 0:
                climbed.append(Climber(user_id, places, ranks_now[now]))
    return sorted(climbed, key=lambda each: (-each.places, each.rank, each.user_id))


def _undone(
    players: Counter[Standing], changes: list[tuple[int, Standing | None, Standing | None]]
) -> Counter[Standing]:
    """Count the players who had each standing before some changes."""
    earlier = players.copy()
    earlier.update(then for _, then, _ in changes if then)
    earlier.subtract(now for _, _, now in changes if now)
    return earlier


def _ranks(players: Counter[Standing]) -> dict[Standing, int]:
    order = sorted(players)
    return dict(zip(order, accumulate(map(players.__getitem__, order), initial=1), strict=False))
