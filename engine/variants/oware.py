"""Oware (Abapa): a single lap, capturing twos and threes."""

from engine import captures, endings, restrictions, sowing
from engine.rules import Rules, Variant

_RULES = Rules(
    pits=6,
    seeds=4,
    sowing=sowing.single_lap_past_origin,
    capture=captures.twos_and_threes,
    restriction=restrictions.must_feed,
    ending=endings.majority_or_stuck,
)

VARIANT = Variant("oware", {}, lambda _: _RULES)
