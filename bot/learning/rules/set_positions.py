"""Setting a position for a channel, and trying one."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import text
from bot.context import Caller, Context, Refusal, check_not_lost, remember
from bot.games.rules import moves, starting
from bot.learning.rules import judge
from engine import Game, new_game
from engine.notation import format_position
from engine.puzzles import Puzzle
from storage import agenda, people, servers, set_positions, used
from storage.agenda import Subject
from storage.set_positions import OPEN_DAYS, SetPosition, Try
from storage.times import DAY
from storage.transaction import Tx

POSTS_A_DAY = 10
RECOUNT = "count_solvers"
# All the tries of this many seconds share one edit of the post.
RECOUNT_EVERY = 5


@dataclass(frozen=True, slots=True)
class Post:
    position: SetPosition
    state: Game
    # The setter's name, by their id.
    names: Mapping[int, str]
    solvers: int


async def create(
    ctx: Context, who: Caller, source: Game | Puzzle, played_at: int | None = None
) -> Post:
    """Store a position with its answer. `played_at` is when its game ended."""
    state = source.game_at(0) if isinstance(source, Puzzle) else source
    async with ctx.db.read() as tx:
        await _check_may_set(tx, who, state, played_at)
    if isinstance(source, Puzzle):
        # Its answer is proven, and may be the quickest win and not the largest.
        best, win_within = source.questions[0].best, source.moves_to_win(0)
    else:
        best, win_within = await _judged(ctx, who, state), None
    async with ctx.db.write() as tx:
        # Another press may have got in during the search.
        await _check_may_set(tx, who, state, played_at)
        remember(tx, who)
        position = SetPosition(
            user_id=who.id,
            guild_id=who.guild_id,
            channel_id=who.place.channel_id,
            can_post=who.place.can_post,
            language=who.shared_language(await servers.get(tx, who.guild_id)),
            rules=str(state.rules),
            start=format_position(state.start),
            moves=state.moves,
            played_at=played_at or tx.now,
            best=best,
            win_within=win_within,
            set_at=tx.now,
        )
        position = replace(position, id=await set_positions.add(tx, position))
    return Post(position, state, {who.id: who.name}, 0)


async def note_posted(ctx: Context, position_id: int, message_id: int | None) -> None:
    """Store a position's message. One that could not be posted is dropped, and does not count."""
    async with ctx.db.write() as tx:
        if message_id:
            set_positions.note_message(tx, position_id, message_id)
        else:
            set_positions.remove(tx, position_id)


async def begin_try(
    ctx: Context, who: Caller, position_id: int, message_id: int
) -> tuple[Post, str | None]:
    """Return the position under a pressed post, and the move that the caller has tried, if any."""
    async with ctx.db.read() as tx:
        post = await _open_to(tx, who, position_id)
        tried = await _earlier_try(tx, who, post)
    # A crash may have lost the message's id, and an expired token may have left its count behind.
    if post.position.message_id is None or post.position.shown != post.solvers:
        async with ctx.db.write() as tx:
            set_positions.note_message(tx, position_id, message_id)
            _plan_recount(tx, replace(post.position, message_id=message_id))
    return post, tried


async def answer(ctx: Context, who: Caller, position_id: int, pit: str) -> tuple[Post, str]:
    """Store the caller's one try, and return the move that counts: this one, or an earlier one."""
    async with ctx.db.write() as tx:
        post = await _open_to(tx, who, position_id)
        if tried := await _earlier_try(tx, who, post):
            return post, tried
        pit = moves.try_move(post.state, pit).moves[-1]
        remember(tx, who)
        set_positions.add_try(tx, Try(position_id, who.id, pit, tx.now))
        if pit in post.position.best:
            _plan_recount(tx, post.position)
    return post, pit


async def results(
    ctx: Context, who: Caller, position_id: int
) -> tuple[Post, list[Try], Mapping[int, str]]:
    """Return everyone's tries and names, to the one who set the position."""
    async with ctx.db.read() as tx:
        post = await _open_to(tx, who, position_id)
        if who.id != post.position.user_id:
            raise Refusal("Only the person who set this position can see who tried what.")
        tries = await set_positions.tries(tx, position_id)
        return post, tries, await people.names(tx, who.guild_id, (t.user_id for t in tries))


async def load(tx: Tx, position: SetPosition) -> Post:
    start = new_game(position.rules, position.start)
    return Post(
        position,
        await asyncio.to_thread(start.play_all, position.moves),
        await people.names(tx, position.guild_id, [position.user_id]),
        await set_positions.count_solvers(tx, position),
    )


async def _check_may_set(tx: Tx, who: Caller, state: Game, played_at: int | None) -> None:
    await starting.check_not_barred(tx, who)
    day = tx.now // DAY
    today = await set_positions.set_since(tx, who.id, day * DAY)
    if len(today) + await used.positions_set(tx, who.id, day) >= POSTS_A_DAY:
        # Translators: To set a position is to post it as a puzzle. {when} is a relative time, such
        # as "in 5 minutes".
        raise Refusal.counted(
            "You can set {n} position a day. Try again {when}.",
            "You can set {n} positions a day. Try again {when}.",
            POSTS_A_DAY,
            when=text.relative((day + 1) * DAY),
        )
    same = (who.place.channel_id, str(state.rules), format_position(state.start), state.moves)
    if any((each.channel_id, each.rules, each.start, each.moves) == same for each in today):
        raise Refusal("You have already set that position here today.")
    if refusal := await judge.refusal(tx, who.id, state, played_at):
        raise refusal


async def _open_to(tx: Tx, who: Caller, position_id: int) -> Post:
    """Load a position, unless the caller may not learn its answer just now."""
    position = await set_positions.get(tx, position_id)
    if position is None:
        await check_not_lost(tx, "set_positions", position_id)
    if not position or position.channel_id != who.place.channel_id or position.closes_at <= tx.now:
        raise Refusal.counted(
            "That position has closed. Each is open for {n} day, unless whoever set it erases "
            "their data. `/puzzle` has more.",
            "That position has closed. Each is open for {n} days, unless whoever set it erases "
            "their data. `/puzzle` has more.",
            OPEN_DAYS,
        )
    await starting.check_not_barred(tx, who)
    post = await load(tx, position)
    if refusal := await judge.refusal(tx, who.id, post.state, position.played_at):
        raise refusal
    return post


async def _earlier_try(tx: Tx, who: Caller, post: Post) -> str | None:
    """Return the move that they have tried. Refuse those who have no try to make or to see."""
    if who.id == post.position.user_id:
        raise Refusal("You set this position, so it is for the others. Press **Who tried**.")
    if await used.tried_position(tx, who.id, post.position.id):
        raise Refusal("You have had your one try at this position.")
    return await set_positions.pit_tried(tx, post.position.id, who.id)


def _plan_recount(tx: Tx, position: SetPosition) -> None:
    if position.message_id:
        at = tx.now - tx.now % RECOUNT_EVERY + RECOUNT_EVERY
        subject = Subject("message", position.message_id)
        agenda.put(tx, RECOUNT, subject, at, lane=position.channel_id, cosmetic=True)


async def _judged(ctx: Context, who: Caller, state: Game) -> str:
    """Return a position's clearly best moves, or refuse it."""
    job = partial(judge.best_moves, state, judge.POSITION_SECONDS)
    try:
        if state.legal_moves()[1:] and (best := await ctx.workers.run(who.id, job)):
            return best
    except judge.NotReady:
        raise Refusal(
            "The computer is still getting ready, so it cannot judge that position yet. Try "
            "again in a minute or two."
        ) from None
    raise Refusal(
        "No move is clearly best in that position, so it would not be a fair question. Choose one "
        "where the best move is a few seeds ahead of the rest."
    )
