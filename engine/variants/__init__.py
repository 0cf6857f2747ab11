"""The registry of games, and the rules strings that name them."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from engine.errors import RulesError
from engine.rules import Rules, Variant
from engine.text import folded, normalised, quoted
from engine.variants import (
    avalanche,
    bestemshe,
    congkak,
    kalah,
    mangala,
    oware,
    togyzkumalak,
    walak_pussa,
)

VARIANTS: dict[str, Variant] = {
    module.VARIANT.name: module.VARIANT
    for module in (
        kalah,
        walak_pussa,
        oware,
        congkak,
        avalanche,
        togyzkumalak,
        bestemshe,
        mangala,
    )
}
# As the games' own players and other programs spell them.
_OTHER_NAMES = {
    "kalah": "kalaha, калах, калаха",
    "walak-pussa": "валак-пусса",
    "oware": "oware abapa, abapa, awalé, awélé, awari, wari, warri, ouri, ayo, ayoayo, "
    "овари, оваре, авале, авари, вари",
    "congkak": "congklak, conglak, dakon, dhakon, конгкак, чонгкак, чонгклак",
    "avalanche": "avalancha, лавина",
    "togyzkumalak": "togyzqumalaq, toğızqumalaq, toguz kumalak, toguz korgool, toguz korgol, "
    "dokuz kumalak, тоғызқұмалақ, тогуз кумалак, тогуз коргоол, тогуз коргол",
    "bestemshe": "bestemşe, бестемше",
    "mangala": "мангала",
}
# Each game under every one of its names, as `folded` writes them.
BY_FOLDED_NAME = {
    folded(spelling): name
    for name in VARIANTS
    for spelling in (name, *_OTHER_NAMES.get(name, name).split(", "))
}


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Rules:
    """Read a rules string such as `kalah:seeds=6,capture=always`."""
    name, _, tail = normalised(text).lower().replace(" ", "").partition(":")
    if name not in VARIANTS:
        raise RulesError(f"There is no game {quoted(name)}. Choose from {', '.join(VARIANTS)}.")
    variant = VARIANTS[name]
    given: dict[str, str] = {}
    for option in tail.split(",") if tail else ():
        key, _, value = option.partition("=")
        _check_option(variant, key, value)
        if given.setdefault(key, value) != value:
            raise RulesError(f"The option {key} is given twice. Keep one.")
    chosen = {key: given.get(key, values[0]) for key, values in variant.options.items()}
    changed = tuple((k, v) for k, v in chosen.items() if v != variant.options[k][0])
    return replace(variant.build(chosen), name=name, options=changed)


def every_rules() -> Iterator[str]:
    """The rules string of every game with every choice of options, defaults first."""
    for name, variant in VARIANTS.items():
        for values in itertools.product(*variant.options.values()):
            options = ",".join(map("=".join, zip(variant.options, values, strict=True)))
            yield str(parse_rules(f"{name}:{options}"))


def _check_option(variant: Variant, key: str, value: str) -> None:
    if key not in variant.options:
        has = (
            f"Its options are {', '.join(variant.options)}." if variant.options else "It has none."
        )
        raise RulesError(f"{variant.name} has no option {quoted(key)}. {has}")
    if value not in variant.options[key]:
        allowed = ", ".join(sorted(variant.options[key]))
        raise RulesError(f"{key} cannot be {quoted(value)}. Choose from {allowed}.")
