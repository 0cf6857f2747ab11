"""The card that sets up a game: three questions, and a second page for the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.chat import text
from bot.chat.message import Card, Menu, Option, Style, button, menu, person_menu
from bot.games.rules import variants
from bot.games.rules.variants import NO_CLOCK, TimeControl
from bot.games.views import phrases
from bot.i18n import N_, _, ngettext
from bot.newgame.rules import ANYONE, MATCHES, Setup
from engine import VARIANTS
from engine.starts import fair_starts
from storage.times import DAY, MINUTE

_LIVE = TimeControl(10 * MINUTE, 5).option
_PACES = {
    # Translators: A game with no time limit.
    NO_CLOCK: (N_("No clock"), N_("Move whenever you like. The game is not rated.")),
    DAY: (N_("A day a move"), N_("I tell you when it is your turn.")),
    # Translators: A pace of play: both players are there, and finish in one sitting.
    _LIVE: (N_("Live"), N_("Play now, with 10 minutes each, plus 5 seconds a move.")),
}
_ABOUT = {
    # Translators: This and the next few describe a game, under its name in a menu, in at most 100
    # characters. "Capture" is the name that phone apps give Kalah.
    "kalah": N_("The usual mancala, also called Capture"),
    "walak-pussa": N_("Keep sowing, and win the pit past a gap"),
    "oware": N_("Capture twos and threes"),
    "congkak": N_("Long turns, clockwise, with captures"),
    "avalanche": N_("Mancala where you sow on and on"),
    "togyzkumalak": N_("Capture even numbers in a long, deep game"),
    "bestemshe": N_("Capture even numbers on a small board"),
    "mangala": N_("Extra moves, and two ways to capture"),
}
_QUESTIONS = {
    "seeds": N_("How many seeds?"),
    "pits": N_("How many pits?"),
    "rounds": N_("How many rounds?"),
    "style": N_("Which rules?"),
    "capture": N_("Which captures?"),
}
_WORDS = {
    ("rounds", "1"): N_("One round"),
    ("style", "quick"): N_("The usual rules"),
    ("capture", "opposite"): N_("The usual captures"),
    # Translators: A rule, not an order: a capture needs no seeds in the opposite pit.
    ("capture", "always"): N_("Always capture"),
}


@dataclass(frozen=True, slots=True)
class Setting:
    """What a card needs to know of the place that it is in."""

    # A game in a conversation has no clock and no rating.
    has_clocks: bool
    # In a DM, there is only one person to ask.
    has_others: bool


def card(setup: Setup, setting: Setting, level: int, obstacle: str | None = None) -> Card:
    """`obstacle` says why the challenge cannot be sent as it stands."""
    heading = _("Play the computer") if setup.against_computer else _("Play a friend")
    menus = _more(setup, setting) if setup.shows_more else _basics(setup, setting, level)
    if setup.against_computer:
        go = _("Start the game")
    elif setup.opponent_id == ANYONE and setting.has_others:
        # Translators: A button that posts a challenge which anyone may accept.
        go = _("Challenge anyone")
    else:
        go = _("Send the challenge")
    turn, state = _("Back") if setup.shows_more else _("More options"), setup.packed()
    return Card(
        [
            "### " + heading,
            *menus,
            _summary(setup, setting),
            obstacle and "⛔ " + obstacle,
            [
                button(go, "begin", state, style=Style.success, disabled=bool(obstacle)),
                button(turn, "setup", "page", state, int(not setup.shows_more)),
            ],
        ]
    )


def waiting(link: str) -> Card:
    return Card([text.small(_("Your challenge is waiting: {link}", link=link))], framed=False)


def _basics(setup: Setup, setting: Setting, level: int) -> Iterator[Menu]:
    if setting.has_others and not setup.against_computer:
        invited = None if setup.opponent_id == ANYONE else setup.opponent_id
        yield person_menu(_("Pick a friend"), "setup", "whom", setup.packed(), chosen=invited)
    # A phone shows only the first few, so those are the two that people know from apps.
    order = dict.fromkeys(("kalah", "avalanche", *variants.NAMES))
    games = [Option(variants.variant_name(game), game, _(_ABOUT[game])) for game in order]
    # Translators: Which kind of mancala, such as Kalah or Oware.
    yield menu(_("Which game?"), games, "setup", "game", setup.packed(), chosen=setup.game)
    if setup.against_computer:
        levels = {number: _(name) for number, name in variants.LEVELS.items()}
        yield _menu(setup, "level", _("Which level?"), levels, level)
    elif setting.has_clocks:
        paces = [Option(_(name), clock, _(about)) for clock, (name, about) in _PACES.items()]
        if setup.clock not in _PACES:
            paces.append(Option(_(variants.CLOCKS[setup.clock]), setup.clock))
        yield menu(_("What pace?"), paces, "setup", "clock", setup.packed(), chosen=setup.clock)


def _more(setup: Setup, setting: Setting) -> Iterator[Menu]:
    is_timed = setting.has_clocks and not setup.against_computer
    if is_timed:
        clocks = {NO_CLOCK: _("No clock")} | {n: _(name) for n, name in variants.CLOCKS.items()}
        yield _menu(setup, "clock", _("Which clock?"), clocks, setup.clock)
    for key, values in VARIANTS[setup.game].options.items():
        labels = {each: _label(key, each) for each in _ordered(values)}
        yield _menu(setup, key, _(_QUESTIONS[key]), labels, setup.options[key])
    if fair_starts(setup.rules):
        starts = [
            Option(_("Classic start"), 0, _("Every pit has the same number of seeds.")),
            Option(_("Fair start"), 1, _("The seeds lie unevenly, so that neither side is ahead.")),
        ]
        # Translators: Which opening position: the classic one or a fair one.
        yield menu(_("Which start?"), starts, "setup", "fair", setup.packed(), chosen=setup.fair)
    yield _menu(setup, "first", _("Who moves first?"), _firsts(), setup.first)
    if not setup.against_computer:
        lengths = {games: phrases.best_of(games) or _("One game") for games in MATCHES}
        # Translators: The length of a match between two players.
        yield _menu(setup, "games", _("How many games?"), lengths, setup.best_of)
    if is_timed and setup.clock:
        stakes = {int(rated): phrases.rated(rated) for rated in (True, False)}
        yield _menu(setup, "rated", _("Rated or not?"), stakes, setup.rated)


def _summary(setup: Setup, setting: Setting) -> str:
    """Say all that is chosen, since each page hides the other's menus."""
    is_timed = bool(setup.clock) and setting.has_clocks
    terms = text.dotted(
        None if setup.opponent_id <= 0 else text.mention(setup.opponent_id),
        phrases.best_of(setup.best_of),
        phrases.rated(setup.rated and is_timed),
        phrases.time_control(*TimeControl.of(setup.clock)) if is_timed else _("No clock"),
        None if setup.first == "random" else _firsts()[setup.first],
    )
    return text.lines(
        text.bold(variants.title(setup.rules, setup.fair)),
        None if setup.shows_more else _(_ABOUT[setup.game]),
        text.small(terms),
        variants.warning(setup.rules, setup.fair),
    )


def _menu(
    setup: Setup,
    what: str,
    question: str,
    labels: Mapping[int, str] | Mapping[str, str],
    chosen: int | str,
) -> Menu:
    options = [Option(label, value) for value, label in labels.items()]
    return menu(question, options, "setup", what, setup.packed(), chosen=chosen)


def _firsts() -> dict[str, str]:
    return {
        # Translators: Chance decides who moves first.
        "random": _("Random first move"),
        "me": _("You move first"),
        "opponent": _("You move second"),
    }


def _label(option: str, value: str) -> str:
    if (option, value) in _WORDS:
        return _(_WORDS[option, value])
    match option:
        case "seeds":
            return ngettext("{n} seed in each pit", "{n} seeds in each pit", int(value))
        case "pits":
            return ngettext("{n} pit on each side", "{n} pits on each side", int(value))
        case "rounds":
            return ngettext("{n} round", "{n} rounds", int(value))
    return _("{year} rules", year=value)


def _ordered(values: Sequence[str]) -> Sequence[str]:
    """Put numbers in order, since the engine lists the usual value first."""
    return sorted(values) if values[0].isdigit() else values
