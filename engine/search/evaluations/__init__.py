"""The learned evaluations that ship, one file a game. `python -m engine.search.train` makes one."""

from pathlib import Path

from engine.rules import Rules
from engine.variants import VARIANTS, parse_rules


def name_of(rules: Rules) -> str:
    """One evaluation serves a game however many seeds it starts with."""
    options = (f"{key}-{value}" for key, value in rules.options if key != "seeds")
    return "-".join([rules.name, *options])


def path_of(rules: Rules) -> Path:
    return Path(__file__).with_name(f"{name_of(rules)}.npy")


def exists(rules: Rules) -> bool:
    """Rules that were altered in code keep their name, but are another game."""
    return rules.name in VARIANTS and path_of(rules).exists() and rules == parse_rules(str(rules))
