"""Mangala: Kalah's board, with a seed left behind, even captures and a race to empty one's row."""

from engine import captures, endings, sowing
from engine.rules import Rules, Variant

_RULES = Rules(
    pits=6,
    seeds=4,
    sowing=sowing.single_lap_leaving_one,
    sows_store=True,
    capture=captures.even_or_opposite,
    ending=endings.either_row_empty,
    sweeps_across=True,
)

VARIANT = Variant("mangala", {}, lambda _: _RULES)
