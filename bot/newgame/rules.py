"""What can be chosen on the card, what it starts from, and how it is carried in a button."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.computer.rules import opponent
from bot.context import Caller, Context, Person, Refusal
from bot.games.rules import matches, variants
from bot.games.rules.challenges import Terms
from bot.games.rules.variants import NO_CLOCK
from engine import VARIANTS, parse_rules
from engine.starts import fair_starts
from storage import choices, games, servers
from storage.challenges import First
from storage.choices import LastChoice
from storage.games import COMPUTER

ANYONE = -1
# As a `level`, this is the one that the player has reached in the chosen game.
EARNED = 0
MATCHES = range(1, matches.LONGEST + 1)
_FIRST: dict[str, First] = {"m": "me", "o": "opponent", "r": "random"}


@dataclass(frozen=True, slots=True)
class Setup:
    """The state of a card. Each of its buttons and menus carries the whole of it."""

    opponent_id: int
    rules: str
    fair: bool
    clock: int = NO_CLOCK
    first: First = "random"
    rated: bool = True
    best_of: int = 1
    level: int = EARNED
    # Whether the card is turned to its second page.
    shows_more: bool = False

    @property
    def against_computer(self) -> bool:
        return self.opponent_id == COMPUTER

    @property
    def game(self) -> str:
        return parse_rules(self.rules).name

    @property
    def options(self) -> dict[str, str]:
        """The value of each option that the chosen game has."""
        usual = {key: values[0] for key, values in VARIANTS[self.game].options.items()}
        return usual | dict(parse_rules(self.rules).options)

    def terms(self, invited: Person | None = None) -> Terms:
        variant = self.rules + variants.FAIR * self.fair
        return Terms(invited, variant, {}, self.first, self.rated, self.clock, self.best_of)

    def packed(self) -> str:
        """Write it with no colon, and short enough for the 100 characters of a `custom_id`."""
        flags = f"{self.first[0]}{self.fair:d}{self.rated:d}{self.shows_more:d}{self.level}"
        rules = self.rules.replace(":", ";")
        return f"{self.opponent_id}|{rules}|{self.clock}|{self.best_of}|{flags}"

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        try:
            opponent_id, rules, clock, best_of, flags = packed.split("|")
            first, fair, rated, shows_more, level = tuple(flags)
            setup = cls(
                int(opponent_id),
                *variants.compose(rules.replace(";", ":") + variants.FAIR * (fair == "1")),
                clock=_one_of((NO_CLOCK, *variants.CLOCKS), clock),
                first=_FIRST[first],
                rated=rated == "1",
                best_of=_one_of(MATCHES, best_of),
                level=_one_of((EARNED, *variants.LEVELS), level),
                shows_more=shows_more == "1",
            )
        except (KeyError, ValueError, Refusal):
            raise out_of_date() from None
        return setup


def out_of_date() -> Refusal:
    return Refusal("This card is out of date. `/help` opens a new one.")


async def first_shown(ctx: Context, who: Caller, opponent_id: int) -> Setup:
    """Return the player's last choice or, if they have made none, the server's defaults."""
    async with ctx.db.read() as tx:
        server = await servers.get(tx, who.guild_id)
        if opponent_id == COMPUTER:
            played = await games.latest_against_computer(tx, who.id) or server
            return Setup(COMPUTER, played.rules, bool(played.fair), first="me")
        last = await choices.get(tx, who.guild_id, who.id)
    if last is None:
        return Setup(opponent_id, server.rules, bool(server.fair), server.clock)
    rules, fair = variants.read_variant(last.variant)
    return Setup(opponent_id, rules, fair, last.clock, last.first, bool(last.rated), last.best_of)


async def remember(ctx: Context, who: Caller, setup: Setup) -> None:
    """Keep all but the opponent, so that nobody is invited by a slip of the thumb."""
    variant = setup.rules + variants.FAIR * setup.fair
    terms = variant, setup.clock, setup.first, setup.rated, setup.best_of
    async with ctx.db.write() as tx:
        choices.save(tx, LastChoice(who.guild_id, who.id, *terms))


async def level_of(ctx: Context, who: Caller, setup: Setup) -> int:
    async with ctx.db.read() as tx:
        return setup.level or await opponent.earned_level(tx, who.id, setup.game)


def changed(setup: Setup, what: str, value: str) -> Setup:
    """Return the card's state after one pick, which must be one that the card offers."""
    try:
        return Setup.unpacked(_changed(setup, what, value).packed())
    except (KeyError, ValueError):
        raise out_of_date() from None


def _changed(setup: Setup, what: str, value: str) -> Setup:
    match what:
        case "whom":
            return replace(setup, opponent_id=int(value) if value else ANYONE)
        case "game" if value == setup.game:
            return setup
        case "game":
            rules, fair = variants.read_variant(variants.plain_choice(VARIANTS[value].name))
            return replace(setup, rules=rules, fair=fair)
        case "clock":
            return replace(setup, clock=int(value))
        case "level":
            return replace(setup, level=int(value))
        case "first":
            return replace(setup, first=_FIRST[value[:1]])
        case "games":
            return replace(setup, best_of=int(value))
        case "rated":
            return replace(setup, rated=value == "1")
        case "fair":
            return replace(setup, fair=value == "1")
        case "page":
            return replace(setup, shows_more=value == "1")
    if value not in VARIANTS[setup.game].options[what]:
        raise ValueError(value)
    options = ",".join(map("=".join, (setup.options | {what: value}).items()))
    rules = str(parse_rules(f"{setup.game}:{options}"))
    return replace(setup, rules=rules, fair=setup.fair and bool(fair_starts(rules)))


def _one_of(allowed: Sequence[int], written: str) -> int:
    if int(written) not in allowed:
        raise ValueError(written)
    return int(written)
