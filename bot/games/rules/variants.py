"""What can be played: the games and their names, their options, clocks and levels."""

from typing import NamedTuple

from bot import i18n
from bot.chat import text
from bot.context import Refusal
from bot.i18n import N_, _, ngettext
from engine import VARIANTS, Rules, RulesError, parse_rules
from engine.starts import fair_starts, first_turn_can_win
from engine.text import folded
from engine.variants import BY_FOLDED_NAME
from storage.challenges import Challenge
from storage.games import StoredGame
from storage.servers import Server
from storage.times import DAY, HOUR, MINUTE

# After a rules string, in a `variant`, this asks for a fair start.
FAIR = "/fair"
_INCREMENT = 1_000_000

NAMES = {
    # Translators: Call each game what its players call it in your language.
    "kalah": N_("Kalah"),
    "walak-pussa": N_("Walak-pussa"),
    "oware": N_("Oware"),
    "congkak": N_("Congkak"),
    # Translators: The name of a game, in which a turn goes on and on.
    "avalanche": N_("Avalanche"),
    "togyzkumalak": N_("Togyzkumalak"),
    "bestemshe": N_("Bestemshe"),
    "mangala": N_("Mangala"),
}

# What people type who know a game from an app or a toy shop.
_TYPED_NAMES = {
    **BY_FOLDED_NAME,
    **dict.fromkeys(("mancala", "mankala", "манкала", "マンカラ"), "kalah"),
    **dict.fromkeys(("capture", "capturemode", "mancalacapture"), "kalah"),
    **dict.fromkeys(("avalanchemode", "mancalaavalanche"), "avalanche"),
}

# Rules strings, and a line to choose them by: the game's name, a colon, and what it is like.
READY_MADE = {
    # Translators: A line in a list of games, in at most 100 characters. "Capture" is the name that
    # phone apps give this game.
    "kalah": N_("Kalah: the usual mancala, also called Capture"),
    # Translators: The gap is an empty pit. The player wins the seeds in the pit after it.
    "walak-pussa": N_("Walak-pussa: keep sowing, and win the pit past a gap"),
    "walak-pussa:rounds=3": N_("Walak-pussa: three rounds"),
    "walak-pussa:style=1909": N_("Walak-pussa: the rules of 1909"),
    # Translators: Pits that come to hold two or three seeds are captured.
    "oware": N_("Oware: capture twos and threes"),
    "congkak": N_("Congkak: long turns, clockwise, with captures"),
    "avalanche": N_("Avalanche: mancala where you sow on and on"),
    # Translators: A pit that comes to hold an even number of seeds is captured.
    "togyzkumalak": N_("Togyzkumalak: capture even numbers in a long, deep game"),
    "bestemshe": N_("Bestemshe: capture even numbers on a small board"),
    "mangala": N_("Mangala: extra moves, and two ways to capture"),
    "kalah:capture=always": N_("Kalah: capture even with nothing opposite"),
}

# What a new game's `variant` offers. Where the classic start can be won at once, the plain choice
# is the fair one.
_FAIR_FIRST = ("congkak", "avalanche")
TO_PLAY = {
    **{rules + FAIR * (rules in _FAIR_FIRST): line for rules, line in READY_MADE.items()},
    # Translators: A fair start is an opening position in which neither side is ahead.
    "kalah" + FAIR: N_("Kalah: from a fair start"),
    "walak-pussa" + FAIR: N_("Walak-pussa: one round from a fair start"),
    "togyzkumalak" + FAIR: N_("Togyzkumalak: from a fair start"),
    "mangala" + FAIR: N_("Mangala: from a fair start"),
    "congkak": N_("Congkak: classic start, which the first mover can win at once"),
    "avalanche": N_("Avalanche: classic start, which the first mover can win at once"),
}

LEVELS = {
    # Translators: The computer's six levels are named after a growing tree.
    1: N_("Level 1: Seed"),
    2: N_("Level 2: Sprout"),
    3: N_("Level 3: Sapling"),
    4: N_("Level 4: Tree"),
    5: N_("Level 5: Grove"),
    6: N_("Level 6: Baobab"),
}


class Setup(NamedTuple):
    rules: str
    fair: bool


class TimeControl(NamedTuple):
    """Time for each move or, with an increment, for the whole game."""

    seconds: int
    increment: int | None = None

    @classmethod
    def of(cls, option: int) -> "TimeControl":
        increment, seconds = divmod(option, _INCREMENT)
        return cls(seconds, increment or None)

    @property
    def option(self) -> int:
        """Return it as the one number that the `clock` option takes."""
        return self.seconds + _INCREMENT * (self.increment or 0)


# The values of the `clock` option.
NO_CLOCK = 0
CLOCKS = {
    # Translators: A clock: the time allowed for each move.
    MINUTE: N_("1 minute a move"),
    5 * MINUTE: N_("5 minutes a move"),
    HOUR: N_("1 hour a move"),
    8 * HOUR: N_("8 hours a move"),
    DAY: N_("1 day a move"),
    3 * DAY: N_("3 days a move"),
    # Translators: A clock: each player has 3 minutes for the game, and gains 2 seconds with each
    # move.
    TimeControl(3 * MINUTE, 2).option: N_("3+2: 3 minutes each, plus 2 seconds a move"),
    TimeControl(5 * MINUTE, 3).option: N_("5+3: 5 minutes each, plus 3 seconds a move"),
    TimeControl(10 * MINUTE, 5).option: N_("10+5: 10 minutes each, plus 5 seconds a move"),
    TimeControl(15 * MINUTE, 10).option: N_("15+10: 15 minutes each, plus 10 seconds a move"),
    TimeControl(25 * MINUTE, 10).option: N_("25+10: 25 minutes each, plus 10 seconds a move"),
    TimeControl(45 * MINUTE, 30).option: N_("45+30: 45 minutes each, plus 30 seconds a move"),
}


def read_variant(variant: str) -> Setup:
    return Setup(variant.removesuffix(FAIR), variant.endswith(FAIR))


def as_variant(of: Server | StoredGame | Challenge) -> str:
    return of.rules + (FAIR if of.fair else "")


def compose(variant: str, **options: int | None) -> Setup:
    """Return a `variant` with some options changed. Those given as None stay as they are."""
    named, fair = read_variant(as_typed(variant))
    try:
        base = parse_rules(named)
    except RulesError:
        raise Refusal("There is no such game. Pick a `variant` from the list.") from None
    given = {key: str(value) for key, value in options.items() if value is not None}
    for key, value in given.items():
        allowed = VARIANTS[base.name].options.get(key)
        if allowed is None:
            owners = [name for name, other in VARIANTS.items() if key in other.options]
            # Translators: {variant} is a game's name, and {variants} is a list of them.
            raise Refusal(
                "{variant} has no `{option}` option. Leave it out, or pick a game that has it: "
                "{variants}.",
                variant=variant_name(base.name),
                option=i18n.command_name(key),
                variants=text.listing(map(variant_name, owners)),
            )
        if value not in allowed:
            raise Refusal(
                "`{option}` must be one of {values}.",
                option=i18n.command_name(key),
                values=text.listing(sorted(allowed)),
            )
    chosen = ",".join(f"{key}={value}" for key, value in (dict(base.options) | given).items())
    rules = str(parse_rules(f"{base.name}:{chosen}"))
    if fair and not fair_starts(rules):
        raise Refusal(
            "Fair starts were found for the usual options only, so {rules} has none. Leave that "
            "option out, or pick a `variant` with the classic start.",
            rules=title(rules),
        )
    return Setup(rules, fair)


def plain_choice(variant: str) -> str:
    return variant + FAIR * (variant in _FAIR_FIRST)


def suggestions(typed: str, *, fair_starts: bool) -> dict[str, str]:
    """List each game once or, for someone who has begun to type, every choice that fits."""
    lines = {value: _(line) for value, line in (TO_PLAY if fair_starts else READY_MADE).items()}
    plain = [plain_choice(name) if fair_starts else name for name in NAMES]
    ordered = {value: lines[value] for value in (*plain, *lines)}
    wanted = folded(typed)
    spelt = {name for other, name in _TYPED_NAMES.items() if wanted in other}
    spelt |= set(map(plain_choice, spelt))
    return {
        value: line
        for value, line in ordered.items()
        if (value in spelt or wanted in folded(f"{value}|{line}") if wanted else value in plain)
    }


def as_typed(typed: str) -> str:
    """Return the `variant` that is meant by a suggestion's own words, or by a game's name."""
    if typed in TO_PLAY:
        return typed
    wanted = folded(typed)
    words = {plain_choice(name): line for name, line in NAMES.items()}
    for value, line in (*words.items(), *TO_PLAY.items()):
        if wanted in (folded(_(line)), folded(line)):
            return value
    return plain_choice(_TYPED_NAMES[wanted]) if wanted in _TYPED_NAMES else typed


def variant_name(variant: str) -> str:
    return _(NAMES[variant])


def pit_name(rules: Rules | None, letter: str) -> str:
    """Name a pit as its players do. A number has a sign, so that it is not taken for a count."""
    # Translators: A pit that goes by its number, such as pit 7. Keep it very short.
    return _("#{n}", n=rules.pit_name(letter)) if rules and rules.numbered else letter


def title(rules: str, fair: bool = False) -> str:
    """Name a game with its options, as in "Kalah (6 seeds, always capture)"."""
    parsed = parse_rules(rules)
    options = [_option_in_title(key, value) for key, value in parsed.options]
    if fair:
        # Translators: In brackets after a game's name.
        options.append(_("fair start"))
    if not options:
        return variant_name(parsed.name)
    # Translators: A game's name and a list of its options, such as "Kalah (6 seeds)".
    return _(
        "{variant} ({options})",
        variant=variant_name(parsed.name),
        options=text.listing(options),
    )


def _option_in_title(key: str, value: str) -> str:
    match key:
        case "seeds":
            # Translators: In brackets after a game's name: the seeds that each pit starts with.
            return ngettext("{n} seed", "{n} seeds", int(value))
        case "pits":
            # Translators: In brackets after a game's name: the pits on each side.
            return ngettext("{n} pit", "{n} pits", int(value))
        case "rounds":
            return ngettext("{n} round", "{n} rounds", int(value))
        case "style":
            # Translators: The rules as they were written down in {year}, which is 1909.
            return _("{year} rules", year=value)
    # Translators: In brackets after a game's name: a capture needs no seeds in the opposite pit.
    return _("always capture")


def warning(rules: str, fair: bool) -> str | None:
    if fair or not first_turn_can_win(rules):
        return None
    return "⚠️ " + _("From this classic start, the first mover can win at once.")
