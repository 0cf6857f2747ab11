"""Games against the computer. They are unrated and have no clock."""

from dataclasses import replace
from functools import partial

from bot.computer.rules import guard
from bot.context import Caller, Context, unknown_button
from bot.games.rules import details, finding, moves, starting, turns, variants
from bot.games.rules.challenges import Terms
from bot.games.rules.details import GameDetails, state_of
from engine import Side, new_game, parse_rules, search
from storage import agenda, games, leaderboards, messages, servers
from storage.agenda import GRACE
from storage.games import COMPUTER, StoredGame
from storage.messages import LiveMessage
from storage.times import MINUTE
from storage.transaction import Tx

THINK = "think"
# How often it looks whether the rated game that it is waiting for has moved on.
WAIT = MINUTE


async def start(
    ctx: Context, who: Caller, terms: Terms, level: int | None, position: str | None = None
) -> StoredGame:
    async with ctx.db.write() as tx:
        server = await servers.get(tx, who.guild_id)
        # Options are those of the server's game, as they are in a challenge.
        is_bare = not (terms.variant or any(terms.options.values()))
        last = await games.latest_against_computer(tx, who.id) if is_bare else None
        rules, fair = variants.compose(
            terms.variant or variants.as_variant(last or server), **terms.options
        )
        level = level or await earned_level(tx, who.id, parse_rules(rules).name)
        await starting.check_room(tx, who)
        is_south = starting.moves_first(ctx, terms.first)
        south, north = (who.id, COMPUTER) if is_south else (COMPUTER, who.id)
        begins = position or starting.draw_start(ctx, rules, fair)
        game = StoredGame(
            guild_id=who.guild_id,
            rules=rules,
            start=begins,
            fair=fair,
            south_id=south,
            north_id=north,
            mover_id=north if new_game(rules, begins).turn is Side.NORTH else south,
            rated=False,
            level=level,
            started_at=tx.now,
        )
        await finding.note_action(tx, who)
        private = who.place.is_private
        # A double press gets the game that the first press made.
        for twin in await games.running(tx, who.guild_id, who.id, who.only_channel):
            same = (twin.rules, twin.fair, twin.level) == (rules, fair, level)
            same_start = twin.start == position or (fair and not position)
            is_new = twin.players == game.players and not twin.has_moved(who.id)
            if same and same_start and is_new and await _is_private(tx, twin) == private:
                return twin
        language = who.language if private else who.shared_language(server)
        board = LiveMessage.new(game.subject, who.place, language, server.threads and not private)
        return await starting.begin(tx, game, board, tx.now + GRACE)


async def earned_level(tx: Tx, user_id: int, variant: str) -> int:
    """Return the level above the highest that a player has won at in a game, or else the first."""
    return level_above(await leaderboards.highest_level_won(tx, user_id, variant))


def level_above(level: int | None) -> int:
    return min(level + 1, search.LEVELS[-1]) if level else search.LEVELS[0]


async def plan_turn(tx: Tx, game: StoredGame, wait: int = GRACE) -> None:
    if game.mover_id == COMPUTER:
        # It sends nothing, so it has a lane of its own.
        agenda.put(tx, THINK, game.subject, tx.now + wait, lane=f"{THINK}:{game.id}")
    elif game.level:
        agenda.drop(tx, game.subject, THINK)


async def take_turn(ctx: Context, game_id: int, show_in: int = GRACE) -> None:
    """Play the computer's turn, but stop before a move that would answer a rated game."""
    async with ctx.db.read() as tx:
        seen = await games.get(tx, game_id)
        if seen is None or seen.mover_id != COMPUTER or seen.level is None:
            return
        state, player = await state_of(seen), seen.opponent_of(COMPUTER)
        closed = await guard.of_player(tx, player)
    if not closed.would_answer(state):
        # In a duel, everyone who plays the same moves gets the same answers.
        seed = seen.duel_day or ctx.rng.getrandbits(32)
        think = partial(search.choose_turn, state, seen.level, seed)
        for letter in await ctx.workers.run(player, think):
            if not closed.would_answer(state):
                state = state.play(letter)
    async with ctx.db.write() as tx:
        game = await games.get(tx, game_id)
        if game is None or game.revision != seen.revision:
            return
        if state.moves != game.moves:
            game = await turns.advance(tx, game, state, COMPUTER)
        if game.status != "waiting":
            messages.show(tx, game.subject, tx.now + show_in)
        if game.mover_id == COMPUTER:
            await plan_turn(tx, games.save(tx, game, replace(game, status="waiting")), WAIT)


async def undo(ctx: Context, who: Caller, game_id: int, revision: int) -> GameDetails:
    async with ctx.db.write() as tx:
        game = await moves.playing(ctx, tx, who, game_id, revision)
        if game.level is None or game.duel_day:
            raise unknown_button()
        earlier = await state_of(game, moves.before_last_move(game, who.id))
        game = games.save(tx, game, replace(game, helped=True))
        return await details.shared(tx, await turns.advance(tx, game, earlier, who.id))


async def _is_private(tx: Tx, game: StoredGame) -> bool:
    return (await messages.of(tx, game.subject)).place.is_private
