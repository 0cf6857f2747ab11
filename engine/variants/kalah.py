"""Kalah: a single lap through one's own store, capturing across the board."""

from collections.abc import Mapping

from engine import captures, endings, sowing
from engine.rules import Rules, Variant

_CAPTURES = {"opposite": captures.opposite, "always": captures.opposite_always}


def _build(options: Mapping[str, str]) -> Rules:
    return Rules(
        pits=6,
        seeds=int(options["seeds"]),
        sowing=sowing.single_lap,
        sows_store=True,
        capture=_CAPTURES[options["capture"]],
        ending=endings.either_row_empty,
    )


VARIANT = Variant("kalah", {"seeds": ("4", "3", "5", "6"), "capture": tuple(_CAPTURES)}, _build)
