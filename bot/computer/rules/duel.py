"""The day's duel: one try from the same start, against a computer that answers everyone alike."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.computer.rules import grades
from bot.computer.rules.grades import Grade
from bot.context import Caller, Context, Refusal
from bot.games.rules import finding, starting, turns
from bot.games.rules.details import replay, state_of
from bot.games.rules.turns import Ending
from engine import Game, Side, new_game, parse_rules, search
from engine.starts import start_of_the_day
from storage import agenda, days, duels, games, people, servers, used
from storage.agenda import GRACE
from storage.duels import Score, Total
from storage.games import COMPUTER, StoredGame
from storage.messages import LiveMessage
from storage.servers import NO_SERVER, Server
from storage.transaction import Tx

CLOSE = "close_duel"
LEVEL = 3
# For each move of the best line.
BEST_LINE_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Table:
    rules: str
    day: int
    next_begins_at: int
    # The asker's game, if they have begun it.
    own: StoredGame | None
    shows_answers: bool
    in_server: bool
    today: list[Score]
    week: list[Total]
    names: Mapping[int, str]


def margin(game: StoredGame) -> int | None:
    """Return a finished duel's margin. One that is running or was aborted has none."""
    return None if game.result in (None, "aborted") else duels.margin_at(replay(game).position)


async def rules_in(tx: Tx, server: Server, day: int) -> str:
    """Return the game of a server's duel of a date.

    It is fixed once someone has opened it, so that a table never compares two games.
    """
    return await duels.rules_played(tx, server.guild_id, day) or parse_rules(server.rules).name


async def enter(ctx: Context, who: Caller) -> StoredGame:
    """Return the caller's one try at today's duel, begun now if need be, and enter it here too."""
    async with ctx.db.write() as tx:
        server = await servers.get(tx, who.guild_id)
        day = days.today(server, tx.now)
        rules = await rules_in(tx, server, day)
        begun = await duels.of_player(tx, who.id, day)
        game = begun.get(rules) or await _begin(tx, who, rules, day)
        await finding.note_action(tx, who)
        if who.guild_id != NO_SERVER:
            duels.enter(tx, who.guild_id, game, margin(game))
        if not game.result:
            # It stays open for as long as it does in any place where they have opened it.
            planned = await agenda.get(tx, CLOSE, game.subject)
            closes_at = max(days.closes_at(server, day), planned.due_at if planned else 0)
            agenda.put(tx, CLOSE, game.subject, closes_at)
        return game


async def table(ctx: Context, who: Caller, day: int) -> Table:
    monday = days.monday_of(day)
    async with ctx.db.read_long() as tx:
        server = await servers.get(tx, who.guild_id)
        rules = await _rules_for(tx, who, day)
        week = await duels.of_days(tx, who.guild_id, monday, monday + 6)
        return Table(
            rules,
            day,
            days.begins_at(server, days.today(server, tx.now) + 1),
            (await duels.of_player(tx, who.id, day)).get(rules),
            await duels.may_see_answers(tx, who.id, rules, day),
            who.guild_id != NO_SERVER,
            await duels.of_day(tx, who.guild_id, day),
            week,
            await people.names(tx, who.guild_id, (each.user_id for each in week)),
        )


async def best_line(ctx: Context, who: Caller, day: int) -> Game:
    """Play the whole duel, as the engine at its strongest plays it."""
    async with ctx.db.read() as tx:
        rules = await _rules_for(tx, who, day)
        if not await duels.may_see_answers(tx, who.id, rules, day):
            raise _unfinished()
    return await ctx.workers.run(who.id, partial(_play_through, rules, day, BEST_LINE_SECONDS))


async def to_share(ctx: Context, who: Caller, game_id: int) -> StoredGame:
    """Return a duel if it is the caller's own, and finished."""
    async with ctx.db.read() as tx:
        game = await games.get(tx, game_id)
    if not (game and game.duel_day and game.south_id == who.id):
        raise Refusal("You can share only your own duel. `/help` has its button.")
    if margin(game) is None:
        raise _unfinished()
    return game


async def graded(ctx: Context, game: StoredGame) -> list[Grade]:
    return await ctx.workers.run(game.south_id, partial(grades.of_south, await state_of(game)))


async def game_ended(tx: Tx, game: StoredGame) -> None:
    if game.duel_day:
        duels.set_margin(tx, game, margin(game))


async def close(ctx: Context, game_id: int) -> None:
    async with ctx.db.write() as tx:
        game = await games.get(tx, game_id)
        if not (game and game.duel_day) or game.result:
            return
        # The agenda may have been brought forward, or the server's time zone changed.
        closes_at = days.closes_at(await servers.get(tx, game.guild_id), game.duel_day)
        planned = await agenda.get(tx, CLOSE, game.subject)
        closes_at = max(closes_at, planned.due_at if planned else 0)
        if tx.now < closes_at:
            agenda.put(tx, CLOSE, game.subject, closes_at)
        else:
            await turns.finish(tx, game, "aborted", Ending.DUEL_CLOSED)


async def _rules_for(tx: Tx, who: Caller, day: int) -> str:
    """Return the game whose results they mean. In a DM, it may be one begun in a server."""
    rules = await rules_in(tx, await servers.get(tx, who.guild_id), day)
    own = await duels.of_player(tx, who.id, day)
    return next(iter(own), rules) if who.guild_id == NO_SERVER and rules not in own else rules


def _unfinished() -> Refusal:
    return Refusal("Finish the day's duel first. `/help` has its button.")


async def _begin(tx: Tx, who: Caller, rules: str, day: int) -> StoredGame:
    if await used.had_duel(tx, who.id, rules, day):
        raise Refusal("You had today's duel before you erased your data. Try again tomorrow.")
    game = StoredGame(
        guild_id=who.guild_id,
        rules=rules,
        start=start_of_the_day(rules, day),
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
    return await starting.begin(tx, game, board, tx.now + GRACE)


def _play_through(rules: str, day: int, seconds: float) -> Game:
    state = new_game(rules, start_of_the_day(rules, day))
    while not state.is_over:
        if state.turn is Side.SOUTH:
            state = state.play(search.analyse(state, seconds).best)
        else:
            state = state.play_all(search.choose_turn(state, LEVEL, day))
    return state
