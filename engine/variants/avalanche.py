"""Avalanche: Kalah's board with multiple laps and no captures."""

from collections.abc import Mapping

from engine import captures, endings, sowing
from engine.rules import Rules, Variant


def _build(options: Mapping[str, str]) -> Rules:
    return Rules(
        pits=6,
        seeds=int(options["seeds"]),
        sowing=sowing.multiple_laps,
        sows_store=True,
        capture=captures.nothing,
        ending=endings.either_row_empty,
    )


VARIANT = Variant("avalanche", {"seeds": ("4", "3", "5", "6")}, _build)
