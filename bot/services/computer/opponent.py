"""Games against the computer. They are unrated and have no clock."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.services.computer import answers, guard
from bot.services.context import Context, Visitor, remember
from bot.services.errors import Reason, Refusal
from bot.services.games import finding, offers, starting, turns
from bot.services.games.replay import replay
from engine import Side, new_game
from storage import agenda, games, postings, servers
from storage.agenda import GRACE, Task
from storage.challenges import First
from storage.games import COMPUTER, StoredGame
from storage.postings import Posting
from storage.transaction import Tx

DEFAULT_LEVEL = 3


async def start(
    ctx: Context,
    who: Visitor,
    variant: str | None,
    options: Mapping[str, int | None],
    first: First,
    level: int,
    position: str | None = None,
) -> StoredGame:
    async with ctx.db.write() as tx:
        now, server = ctx.now(), await servers.get(tx, who.guild_id)
        rules, fair = starting.compose(variant or starting.as_variant(server), **options)
        await starting.check_room(tx, who.guild_id, who.id)
        south, north = (
            (who.id, COMPUTER) if starting.moves_first(ctx, first) else (COMPUTER, who.id)
        )
        begins = position or starting.draw_start(ctx, rules, fair)
        row = StoredGame(
            guild_id=who.guild_id,
            rules=rules,
            start=begins,
            fair=fair,
            south_id=south,
            north_id=north,
            mover_id=north if new_game(rules, begins).turn is Side.NORTH else south,
            rated=False,
            level=level,
            started_at=now,
        )
        private = who.home.is_private
        # A double press gets the game that the first press made.
        for twin in await games.running(tx, who.guild_id, who.id, who.only_channel):
            same = (twin.rules, twin.fair, twin.level) == (rules, fair, level)
            same_start = twin.start == position or (fair and not position)
            is_new = twin.players == row.players and not twin.has_moved(who.id)
            if same and same_start and is_new and await _is_private(tx, twin) == private:
                await remember(tx, who, twin.id)
                return twin
        language = who.language if private else starting.shared_language(server, who)
        board = Posting.new(row.subject, who.home, language, server.threads and not private)
        row = await starting.begin(tx, row, board, now + GRACE)
        await remember(tx, who, row.id)
        return row


async def again(ctx: Context, who: Visitor, row: StoredGame) -> StoredGame:
    """The same game with sides swapped."""
    if who.id not in row.players or row.level is None:
        raise Refusal(Reason.SPECTATOR)
    first: First = "opponent" if who.id == row.south_id else "me"
    return await start(ctx, who, starting.as_variant(row), {}, first, row.level, row.start)


async def take_turn(ctx: Context, game_id: int, show_in: int = GRACE) -> None:
    """Play the computer's whole turn, if it is to move and the game is still as it found it."""
    async with ctx.db.read_once() as tx:
        seen = await games.get(tx, game_id)
    if seen is None or seen.mover_id != COMPUTER or seen.level is None:
        return
    game, player = replay(seen), seen.opponent_of(COMPUTER)
    in_play = await guard.contests(ctx, player, seen.guild_id, game, for_a_turn=True)
    others = [each for each in in_play if each.game_id != game_id]
    job = partial(answers.turn, game, others, seen.level, ctx.rng.getrandbits(32))
    turn = await ctx.thinker.run(player, job)
    after = replay(seen, seen.moves + turn.letters)
    await guard.note_help(ctx, turn.near)
    async with ctx.db.write() as tx:
        row = await games.get(tx, game_id)
        if row and row.revision == seen.revision:
            row = await turns.advance(tx, row, after, COMPUTER, ctx.now())
            if answers.closed_by(turn.near):
                await games.save(tx, row, replace(row, assisted=True, notice="random"))
            await agenda.hasten(tx, [row.subject], Task.SHOW, ctx.now() + show_in)


async def take_back(ctx: Context, who: Visitor, game_id: int, revision: int) -> StoredGame:
    async with ctx.db.write() as tx:
        row = await finding.playing(tx, who, game_id, revision)
        if row.level is None:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        earlier = replay(row, offers.before_last_move(row, who.id))
        row = await games.save(tx, row, replace(row, assisted=True))
        return await turns.advance(tx, row, earlier, who.id, ctx.now())


async def _is_private(tx: Tx, row: StoredGame) -> bool:
    return (await postings.of(tx, row.subject)).home.is_private
