"""The day's duel: one try from the same start, against a computer that answers everyone alike."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.context import Caller, Context, Refusal
from bot.games.rules import finding, starting, turns
from bot.games.rules.details import replay
from bot.games.rules.turns import Ending
from engine import Game, Side, new_game, search
from engine.starts import start_of_the_day
from storage import agenda, duels, games, people, puzzles, used
from storage.agenda import GRACE
from storage.duels import Score, Total
from storage.games import COMPUTER, StoredGame
from storage.messages import LiveMessage
from storage.servers import NO_SERVER
from storage.times import DAY
from storage.transaction import Tx

CLOSE = "close_duel"
RULES, LEVEL = "kalah", 3
# For each move of the best line.
BEST_LINE_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Table:
    day: int
    # The asker's game, if they have begun it.
    own: StoredGame | None
    is_over_for_them: bool
    in_server: bool
    today: list[Score]
    week: list[Total]
    names: Mapping[int, str]


def margin(game: StoredGame) -> int | None:
    """Whoever resigns gives up all the seeds that are left. An aborted game has no margin."""
    if game.result in (None, "aborted"):
        return None
    position = replay(game).position
    return 2 * position.stores[Side.SOUTH] - sum(position.places)


async def enter(ctx: Context, who: Caller) -> StoredGame:
    """Return the caller's one duel of the day, begun now if need be, and enter it here too."""
    async with ctx.db.write() as tx:
        day = tx.now // DAY
        game = await duels.game_of(tx, who.id, day) or await _begin(tx, who, day)
        await finding.note_action(tx, who)
        if who.guild_id != NO_SERVER:
            duels.enter(tx, who.guild_id, game, margin(game))
        return game


async def table(ctx: Context, who: Caller, day: int) -> Table:
    # Day 0 was a Thursday, and a week begins on Monday.
    monday = day - (day + 3) % 7
    async with ctx.db.read_long() as tx:
        today = await duels.of_day(tx, who.guild_id, day)
        week = await duels.of_days(tx, who.guild_id, monday, monday + 6)
        return Table(
            day,
            await duels.game_of(tx, who.id, day),
            await duels.is_over_for(tx, who.id, day),
            who.guild_id != NO_SERVER,
            today,
            week,
            await people.names(tx, who.guild_id, (each.user_id for each in week)),
        )


async def best_line(ctx: Context, who: Caller, day: int) -> Game:
    """Play the whole duel, as the engine at its strongest plays it."""
    async with ctx.db.read() as tx:
        if not await duels.is_over_for(tx, who.id, day):
            raise Refusal("Finish the day's duel first. `/help` has its button.")
    return await ctx.workers.run(who.id, partial(_play_through, day, BEST_LINE_SECONDS))


async def game_ended(tx: Tx, game: StoredGame) -> None:
    if game.duel_day:
        duels.set_margin(tx, game, margin(game))


async def close(ctx: Context, game_id: int) -> None:
    async with ctx.db.write() as tx:
        game = await games.get(tx, game_id)
        if game and not game.result and game.duel_day not in puzzles.open_days(tx.now):
            await turns.finish(tx, game, "aborted", Ending.DUEL_CLOSED)


async def _begin(tx: Tx, who: Caller, day: int) -> StoredGame:
    if await used.had_duel(tx, who.id, RULES, day):
        raise Refusal("You had today's duel before you erased your data. Try again tomorrow.")
    game = StoredGame(
        guild_id=who.guild_id,
        rules=RULES,
        start=start_of_the_day(RULES, day),
        fair=True,
        south_id=who.id,
        north_id=COMPUTER,
        mover_id=who.id,
        rated=False,
        level=LEVEL,
        duel_day=day,
        started_at=tx.now,
    )
    board = LiveMessage.new(game.subject, replace(who.place, access="private"), who.language)
    game = await starting.begin(tx, game, board, tx.now + GRACE)
    agenda.put(tx, CLOSE, game.subject, (day + 1) * DAY + puzzles.LATE)
    return game


def _play_through(day: int, seconds: float) -> Game:
    state = new_game(RULES, start_of_the_day(RULES, day))
    while not state.is_over:
        if state.turn is Side.SOUTH:
            state = state.play(search.analyse(state, seconds).best)
        else:
            state = state.play_all(search.choose_turn(state, LEVEL, day))
    return state
