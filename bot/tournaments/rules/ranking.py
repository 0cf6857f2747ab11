"""From a format's scores to the standings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.tournaments.rules.formats.field import Field, Scores, from_both_sides, points


@dataclass(frozen=True, slots=True)
class Standing:
    # 0 for someone who cannot win.
    rank: int
    user_id: int
    points: float
    # As many as it takes to tell them from others with the same points.
    tie_breaks: tuple[float, ...] = ()
    # They have played no game, so they are behind others who have as many points.
    has_not_played: bool = False


def standings(
    ranked: Sequence[int], others: Sequence[int], scores: Scores, have_played: Collection[int]
) -> list[Standing]:
    """Rank by points, then by having played, then by tie-breaks. Level players share a rank."""

    def key(player: int) -> tuple[float, ...]:
        scored, *tie_breaks = scores[player]
        return scored, player in have_played, *tie_breaks

    keys, found = {player: key(player) for player in ranked}, []
    for player in sorted(ranked, key=key, reverse=True):
        own = keys[player]
        deciding = {_first_difference(own, other) for other in keys.values()}
        rank = 1 + sum(other > own for other in keys.values())
        tie_breaks = own[2 : max(deciding) + 1]
        found.append(Standing(rank, player, own[0], tie_breaks, 1 in deciding and not own[1]))
    unranked = sorted(others, key=key, reverse=True)
    return found + [Standing(0, player, scores[player][0]) for player in unranked]


def have_played(field: Field) -> set[int]:
    """Name those who have played a game, or who have no points yet and a game still to finish."""
    totals = points(field.games, field.byes)
    return {
        player
        for player, _opponent, _scored, game in from_both_sides(field.games)
        if (game.was_played if game.is_settled else not totals[player])
    }


def _first_difference(one: tuple[float, ...], other: tuple[float, ...]) -> int:
    return next((index for index, value in enumerate(one) if value != other[index]), 0)
