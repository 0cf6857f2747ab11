"""Togyzkumalak: a single lap that leaves a seed, capturing even pits and winning a tuzdyk."""

from engine import captures, endings, sowing
from engine.rules import Rules, Variant

_RULES = Rules(
    pits=9,
    seeds=9,
    sowing=sowing.single_lap_leaving_one,
    capture=captures.even_or_tuzdyk,
    ending=endings.majority_or_stuck,
    numbered=True,
)

VARIANT = Variant("togyzkumalak", {}, lambda _: _RULES)
