"""From a format's scores to the standings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.tournaments.rules.formats.field import Scores


@dataclass(frozen=True, slots=True)
class Standing:
    # 0 for someone who cannot win.
    rank: int
    user_id: int
    points: float
    # As many as it takes to tell them from others with the same points.
    tie_breaks: tuple[float, ...] = ()
    # Byes and forfeits gave them their points, so they are behind others who have as many.
    has_not_played: bool = False


def standings(
    ranked: Sequence[int], others: Sequence[int], scores: Scores, have_played: Collection[int]
) -> list[Standing]:
    """Players who are level on everything share a rank."""

    def key(player: int) -> tuple[float, ...]:
        points, *tie_breaks = scores[player]
        return points, not points or player in have_played, *tie_breaks

    keys, found = {player: key(player) for player in ranked}, []
    for player in sorted(ranked, key=key, reverse=True):
        own = keys[player]
        deciding = {_first_difference(own, other) for other in keys.values()}
        rank = 1 + sum(other > own for other in keys.values())
        tie_breaks = own[2 : max(deciding) + 1]
        found.append(Standing(rank, player, own[0], tie_breaks, 1 in deciding and not own[1]))
    unranked = sorted(others, key=key, reverse=True)
    return found + [Standing(0, player, scores[player][0]) for player in unranked]


def _first_difference(one: tuple[float, ...], other: tuple[float, ...]) -> int:
    return next((index for index, value in enumerate(one) if value != other[index]), 0)
