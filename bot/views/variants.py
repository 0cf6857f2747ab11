"""The names of the games, their options and the computer's levels."""

from bot.i18n import N_, _
from bot.services.games.starting import FAIR
from bot.views import text
from engine import parse_rules
from engine.starts import first_turn_can_win

NAMES = {
    "kalah": N_("Kalah"),
    "walak-pussa": N_("Walak-pussa"),
    "oware": N_("Oware"),
    "congkak": N_("Congkak"),
    "avalanche": N_("Avalanche"),
}

# Rules strings, and a line to choose them by.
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

# What a new game's `variant` offers. Where the classic start can be won at once, the plain choice
# is the fair one.
_FAIR_FIRST = ("congkak", "avalanche")
TO_PLAY = {
    **{rules + FAIR * (rules in _FAIR_FIRST): line for rules, line in READY_MADE.items()},
    "kalah" + FAIR: N_("Kalah: from a fair start"),
    "walak-pussa" + FAIR: N_("Walak-pussa: one round from a fair start"),
    "congkak": N_("Congkak: classic start, which the first mover can win at once"),
    "avalanche": N_("Avalanche: classic start, which the first mover can win at once"),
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


def plain_choice(variant: str) -> str:
    return variant + FAIR * (variant in _FAIR_FIRST)


def variant_name(variant: str) -> str:
    return _(NAMES[variant])


def title(rules: str, fair: bool = False) -> str:
    """Such as "Kalah (6 seeds, always capture)"."""
    parsed = parse_rules(rules)
    options = [_(_OPTIONS[key], value=value) for key, value in parsed.options]
    if fair:
        options.append(_("fair start"))
    if not options:
        return variant_name(parsed.name)
    return _(
        "{variant} ({options})", variant=variant_name(parsed.name), options=text.listing(options)
    )


def warning(rules: str, fair: bool) -> str | None:
    if fair or not first_turn_can_win(rules):
        return None
    return "⚠️ " + _("From this classic start, the first mover can win at once.")
