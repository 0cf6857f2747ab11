"""The names of the games, their options and the computer's levels."""

from bot.i18n import N_, _
from bot.views import text
from engine import parse_rules

NAMES = {
    "kalah": N_("Kalah"),
    "walak-pussa": N_("Walak-pussa"),
    "oware": N_("Oware"),
    "congkak": N_("Congkak"),
    "avalanche": N_("Avalanche"),
}

# What `/challenge variant` offers: rules strings, and a line to choose them by.
READY_MADE = {
    "kalah": N_("Kalah: the mancala most people know"),
    "walak-pussa": N_("Walak-pussa: one quick round"),
    "walak-pussa:rounds=3": N_("Walak-pussa: three rounds"),
    "walak-pussa:style=1909": N_("Walak-pussa: the rules of 1909"),
    "oware": N_("Oware: capture twos and threes"),
    "congkak": N_("Congkak: long relays, clockwise"),
    "avalanche": N_("Avalanche: long relays, no captures"),
    "kalah:capture=always": N_("Kalah: capture even with nothing opposite"),
}

LEVELS = {
    1: N_("Level 1: Seed"),
    2: N_("Level 2: Sprout"),
    3: N_("Level 3: Sapling"),
    4: N_("Level 4: Tree"),
    5: N_("Level 5: Grove"),
    6: N_("Level 6: Baobab"),
}

_OPTIONS = {
    "seeds": N_("{value} seeds"),
    "pits": N_("{value} pits"),
    "rounds": N_("{value} rounds"),
    "style": N_("{value} rules"),
    "capture": N_("always capture"),
}


def variant_name(variant: str) -> str:
    return _(NAMES[variant])


def title(rules: str) -> str:
    """Such as "Kalah (6 seeds, always capture)"."""
    parsed = parse_rules(rules)
    if not parsed.options:
        return variant_name(parsed.name)
    options = text.listing(_(_OPTIONS[key], value=value) for key, value in parsed.options)
    return _("{variant} ({options})", variant=variant_name(parsed.name), options=options)
