"""Congkak: multiple laps with Kalah's capture, played to the last seed."""

from engine import captures, endings, sowing
from engine.rules import Rules, Variant

_RULES = Rules(
    pits=7,
    seeds=7,
    sowing=sowing.multiple_laps,
    sows_store=True,
    capture=captures.opposite,
    ending=endings.board_empty,
    clockwise=True,
)

VARIANT = Variant("congkak", {}, lambda _: _RULES)
