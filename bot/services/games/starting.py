"""What every way of starting a game shares: its rules, its limits and its first board."""

from dataclasses import replace
from typing import NamedTuple

from bot.services.context import Context, Visitor
from bot.services.errors import Reason, Refusal
from bot.services.games import turns
from engine import VARIANTS, RulesError, parse_rules
from engine.starts import fair_starts
from storage import clocks, erasure, games, postings
from storage.challenges import Challenge, First
from storage.clocks import Clock, Pause
from storage.games import StoredGame
from storage.postings import Posting
from storage.servers import Server
from storage.times import DAY
from storage.transaction import Tx

MAX_RUNNING_GAMES = 50
RATED_GAMES_A_DAY = 5
# After a rules string, in a `variant`, this asks for a fair start.
FAIR = "/fair"
_INCREMENT = 1_000_000


class Setup(NamedTuple):
    rules: str
    fair: bool


class Pace(NamedTuple):
    """Time for each move or, with an increment, for the whole game."""

    seconds: int
    increment: int | None = None

    @classmethod
    def of(cls, option: int) -> "Pace":
        increment, seconds = divmod(option, _INCREMENT)
        return cls(seconds, increment or None)

    @property
    def option(self) -> int:
        """As one number, which is what the `clock` option has always been."""
        return self.seconds + _INCREMENT * (self.increment or 0)


def read_variant(variant: str) -> Setup:
    return Setup(variant.removesuffix(FAIR), variant.endswith(FAIR))


def as_variant(of: Server | StoredGame | Challenge) -> str:
    return of.rules + (FAIR if of.fair else "")


def compose(variant: str, **options: int | None) -> Setup:
    """A `variant` with some options changed. Those given as None stay as they are."""
    named, fair = read_variant(variant)
    try:
        base = parse_rules(named)
    except RulesError:
        raise Refusal(Reason.NO_SUCH_VARIANT) from None
    given = {key: str(value) for key, value in options.items() if value is not None}
    for key, value in given.items():
        allowed = VARIANTS[base.name].options.get(key)
        if allowed is None:
            owners = [name for name, other in VARIANTS.items() if key in other.options]
            raise Refusal(Reason.NO_SUCH_OPTION, variant=base.name, option=key, variants=owners)
        if value not in allowed:
            raise Refusal(Reason.BAD_OPTION_VALUE, option=key, values=sorted(allowed))
    chosen = ",".join(f"{key}={value}" for key, value in (dict(base.options) | given).items())
    rules = str(parse_rules(f"{base.name}:{chosen}"))
    if fair and not fair_starts(rules):
        raise Refusal(Reason.NO_FAIR_STARTS, rules=rules)
    return Setup(rules, fair)


def draw_start(ctx: Context, rules: str, fair: bool) -> str | None:
    return ctx.rng.choice(fair_starts(rules)) if fair else None


def shared_language(server: Server, who: Visitor) -> str:
    """The language of messages that everyone sees, for something that `who` begins."""
    return server.language or who.language


def moves_first(ctx: Context, first: First) -> bool:
    """Whether the one who asked for the game plays South."""
    return ctx.rng.random() < 0.5 if first == "random" else first == "me"


async def check_room(
    tx: Tx, guild_id: int, user_id: int, reason: Reason = Reason.TOO_MANY_GAMES
) -> None:
    if len(await games.running(tx, guild_id, user_id)) >= MAX_RUNNING_GAMES:
        raise Refusal(reason, limit=MAX_RUNNING_GAMES)


async def may_rate(tx: Tx, guild_id: int, one: int, other: int, now: int) -> bool:
    """Only a pair's first few games of a UTC day are rated, so that farming does not pay."""
    day = now // DAY
    others = await erasure.ids_today(tx, other, day)
    counts = [
        await games.count_rated_against(tx, guild_id, each, others, day * DAY)
        for each in await erasure.ids_today(tx, one, day)
    ]
    return sum(counts) < RATED_GAMES_A_DAY


async def begin(tx: Tx, row: StoredGame, like: Posting, show_at: int) -> StoredGame:
    """Store a new game, whose board goes where `like` says. Its clock waits for that board."""
    row = await games.add(tx, row)
    posting = replace(like, kind="game", subject_id=row.id, failing_since=None)
    await postings.add(tx, posting)
    if row.clock:
        clock = Clock(row.id, row.guild_id, row.clock, row.increment, row.clock, row.clock)
        await clocks.save(tx, clock.paused(Pause.UNSHOWN, row.started_at))
    await turns.await_turn(tx, row, show_at)
    return row
