"""Going from one game of a match to the next."""

from dataclasses import replace

from bot.context import Caller, Context, Refusal
from bot.games.rules import blocks, finding, starting
from storage import agenda, bars, erasure, games, matches, messages
from storage.games import StoredGame
from storage.matches import Match
from storage.transaction import Tx

NEXT_GAME = "next_game"
LONGEST = 15


async def game_ended(tx: Tx, game: StoredGame) -> None:
    """A tournament sees to its own matches."""
    if game.best_of > 1 and not game.tournament_id:
        agenda.put(tx, NEXT_GAME, game.subject)


async def go_on(ctx: Context, game_id: int) -> None:
    """Where the bot cannot post, the next board has to wait for a player's press."""
    async with ctx.db.write() as tx:
        await erasure.finish(tx)
        last = await games.get(tx, game_id)
        if last and (await messages.of(tx, last.subject)).place.can_post:
            await _go_on(ctx, tx, last)


async def ask_for_next(ctx: Context, who: Caller, game_id: int) -> StoredGame:
    async with ctx.db.write() as tx:
        await erasure.finish(tx)
        last = await finding.visible(tx, who, game_id)
        if who.id not in last.players:
            raise finding.spectator()
        if last.rematched:
            raise Refusal("The next game has begun already. `/games` lists your games.")
        await finding.note_action(tx, who)
        begun = await _go_on(ctx, tx, last)
    if begun is None:
        raise Refusal("This match cannot go on. Start another with `/challenge`.")
    return begun


async def begin_next(ctx: Context, tx: Tx, match: Match) -> StoredGame:
    """With sides swapped, where the last game was. Every second game repeats the start."""
    last, is_return = match.games[-1], len(match.games) % 2
    games.save(tx, last, replace(last, rematched=True))
    game = StoredGame(
        guild_id=last.guild_id,
        rules=last.rules,
        start=last.start if is_return else starting.draw_start(ctx, last.rules, last.fair),
        fair=last.fair,
        south_id=last.north_id,
        north_id=last.south_id,
        mover_id=last.north_id,
        rated=last.meant_rated and await starting.may_rate(tx, last.guild_id, *last.players),
        meant_rated=last.meant_rated,
        clock=last.clock,
        increment=last.increment,
        started_at=tx.now,
        best_of=match.best_of,
        match_id=match.games[0].id,
        tournament_id=last.tournament_id,
        round=last.round,
        pairing_id=last.pairing_id,
    )
    board = replace(await messages.of(tx, last.subject), message_id=None, wants_thread=False)
    return await starting.begin(tx, game, board, tx.now)


async def _go_on(ctx: Context, tx: Tx, last: StoredGame) -> StoredGame | None:
    match = await matches.up_to(tx, last)
    if last.rematched or last.tournament_id or not (last.result and match.goes_on):
        return None
    is_barred = any([await bars.get(tx, last.guild_id, player) for player in last.players])
    if is_barred or min(last.players) < 0 or await blocks.are_apart(tx, *last.players):
        games.save(tx, last, replace(last, status="abandoned"))
        messages.redraw(tx, last.subject)
        return None
    return await begin_next(ctx, tx, match)
