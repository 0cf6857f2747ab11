"""A player's share of the points, and how far it can be trusted."""

import math
from collections import Counter
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


class Score(Counter[int]):
    """Counts wins under 1, draws under 0 and losses under -1. A draw is half a point."""

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.share:.1%} ({self[1]} won, {self[0]} drawn, {self[-1]} lost; "
            f"95% interval {low:.1%} to {high:.1%})"
        )

    @property
    def share(self) -> float:
        return (self[1] + self[0] / 2) / self.total()

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which unlike the usual one does not shrink to nothing at 0% or 100%."""
        games, share = self.total(), self.share
        middle = games * share + _Z**2 / 2
        reach = _Z * math.sqrt(games * share * (1 - share) + _Z**2 / 4)
        return max(0, middle - reach) / (games + _Z**2), (middle + reach) / (games + _Z**2)
