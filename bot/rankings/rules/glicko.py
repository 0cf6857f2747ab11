"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from typing import NamedTuple

TAU = 0.5
MAX_DEVIATION = 350.0
_SCALE = 173.7178
_TOLERANCE = 1e-6


class Skill(NamedTuple):
    rating: float
    deviation: float
    volatility: float


def idle(skill: Skill, periods: float) -> Skill:
    """We know less about someone who has not played."""
    grown = math.sqrt(skill.deviation**2 + periods * (skill.volatility * _SCALE) ** 2)
    return skill._replace(deviation=min(grown, MAX_DEVIATION))


def update(skill: Skill, results: Sequence[tuple[Skill, float]]) -> Skill:
    """The skill after one period of (opponent, score) results, a score being 1, ½ or 0."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(weight * (opponent.rating - skill.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)

    phi, variance = skill.deviation / _SCALE, 1 / information
    volatility = _volatility(skill.volatility, phi, variance, variance * surprise)
    phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
    rating = skill.rating + _SCALE * phi**2 * surprise
    return Skill(rating, min(_SCALE * phi, MAX_DEVIATION), volatility)


def _volatility(sigma: float, phi: float, variance: float, delta: float) -> float:
    """Glickman's step 5: the root of `f`, by the Illinois method."""
    origin = math.log(sigma**2)
    excess = delta**2 - phi**2 - variance

    def f(x: float) -> float:
        grown = math.exp(x)
        pull = grown * (excess - grown) / (2 * (phi**2 + variance + grown) ** 2)
        return pull - (x - origin) / TAU**2

    a = origin
    if excess > 0:
        b = math.log(excess)
    else:
        b = origin - TAU
        while f(b) < 0:
            b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
