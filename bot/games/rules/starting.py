"""What every way of starting a game shares: who may, whether it is rated, and its first board."""

from dataclasses import replace

from bot.context import Caller, Context, Refusal
from bot.games.rules import clocks, facing, timeouts, turns
from engine.starts import fair_starts, start_of_the_day
from storage import agenda, bars, days, games, messages, used
from storage import challenges as stored_challenges
from storage.challenges import First
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.times import DAY
from storage.transaction import Tx

MAX_RUNNING_GAMES = 50
RATED_GAMES_A_DAY = 5
# A game that lasts some days should not find its start closed by a later duel either.
_DUELS_AHEAD = 3


def draw_start(ctx: Context, rules: str, fair: bool) -> str | None:
    """Draw a fair start, but never that of an open duel, which it would give away."""
    if not fair:
        return None
    dates = days.open_anywhere(ctx.now())
    duels = {start_of_the_day(rules, day) for day in range(dates.start, dates.stop + _DUELS_AHEAD)}
    return ctx.rng.choice([start for start in fair_starts(rules) if start not in duels])


def moves_first(ctx: Context, first: First) -> bool:
    """Whether the one who asked for the game plays South."""
    return ctx.rng.random() < 0.5 if first == "random" else first == "me"


def barred() -> Refusal:
    return Refusal(
        "A manager has barred you from this server's challenges, tournaments and leaderboards. "
        "You can still `/play` the computer."
    )


async def check_not_barred(tx: Tx, who: Caller) -> None:
    if await bars.get(tx, who.guild_id, who.id):
        raise barred()


async def is_full(tx: Tx, guild_id: int, user_id: int) -> bool:
    return len(await games.running(tx, guild_id, user_id)) >= MAX_RUNNING_GAMES


async def check_room(tx: Tx, who: Caller) -> None:
    if await is_full(tx, who.guild_id, who.id):
        raise Refusal.counted(
            "You have {n} game going here, which is the limit. Finish one first: see `/games`.",
            "You have {n} games going here, which is the limit. Finish one first: see `/games`.",
            MAX_RUNNING_GAMES,
        )


async def may_rate(tx: Tx, guild_id: int, one: int, other: int) -> bool:
    """Only a pair's first few games of a UTC day are rated, so that farming does not pay."""
    day = tx.now // DAY
    others = await used.ids_today(tx, other, day)
    counts = [
        await games.count_rated_against(tx, guild_id, each, others, day * DAY)
        for each in await used.ids_today(tx, one, day)
    ]
    return sum(counts) < RATED_GAMES_A_DAY


async def begin(tx: Tx, game: StoredGame, like: LiveMessage, show_at: int) -> StoredGame:
    """Store a new game, whose board goes where `like` says. Its clock waits for that board."""
    seconds = game.clock or 0
    game = replace(game, mover_left=seconds, other_left=seconds, moved_at=tx.now)
    if facing.may_turn(game) and game.mover_id:
        game = replace(game, facing=game.side_of(game.mover_id))
    game = await games.add(tx, game)
    board = LiveMessage.new(game.subject, like.place, like.language, like.wants_thread)
    messages.add(tx, replace(board, message_id=like.message_id))
    messages.show(tx, game.subject, show_at)
    if not game.clock:
        agenda.put(tx, clocks.TIMEOUT, game.subject, tx.now + timeouts.LONGEST_IDLENESS)
    # Nobody can watch two quick clocks at once.
    for player in game.players if clocks.is_quick(game.clock) else ():
        for other in await stored_challenges.of_player(tx, player):
            if other.challenger_id == player and clocks.is_quick(other.clock):
                stored_challenges.close(tx, other, "busy")
    await turns.moved(tx, game)
    return game
