"""Bestemshe: the children's Togyzkumalak, on a small board and with no tuzdyks."""

from engine import captures, endings, sowing
from engine.rules import Rules, Variant

_RULES = Rules(
    pits=5,
    seeds=5,
    sowing=sowing.single_lap_leaving_one,
    capture=captures.even,
    ending=endings.majority_or_stuck,
    numbered=True,
)

VARIANT = Variant("bestemshe", {}, lambda _: _RULES)
