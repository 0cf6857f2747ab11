"""Walak-pussa: pussa kanawa sowing, eating beyond an empty pit, over one or more rounds."""

from collections.abc import Mapping

from engine import captures, endings, restrictions, sowing
from engine.rules import Rules, Variant


def _build(options: Mapping[str, str]) -> Rules:
    quick = options["style"] == "quick"
    return Rules(
        pits=int(options["pits"]),
        seeds=4,
        sowing=sowing.pussa_kanawa,
        capture=captures.beyond_any_gap if quick else captures.beyond_the_gap,
        restriction=restrictions.none if quick else restrictions.singles_last,
        ending=endings.mover_stuck,
        rounds=int(options["rounds"]),
    )


VARIANT = Variant(
    "walak-pussa",
    {"pits": ("7", "6"), "style": ("quick", "1909"), "rounds": tuple("123456789")},
    _build,
)
