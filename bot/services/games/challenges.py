"""Challenges, from the offer to the first position."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.services.club import access
from bot.services.context import Context, Person, Visitor, remember
from bot.services.errors import Reason, Refusal
from bot.services.games import finding, invitations, pestering, starting
from bot.services.games.invitations import Invitation
from storage import agenda, challenges, games, guards, people, postings, servers
from storage.agenda import GRACE, Due, Task
from storage.challenges import Challenge, Fate, First
from storage.games import StoredGame
from storage.postings import Posting
from storage.times import DAY, HOUR, MINUTE
from storage.transaction import Tx

MAX_OPEN_CHALLENGES = 20
NO_TAKER_AFTER = 3 * MINUTE
_OTHER: dict[First, First] = {"me": "opponent", "opponent": "me"}


@dataclass(frozen=True, slots=True)
class Terms:
    """What a challenger asks for. None means the server's default."""

    opponent: Person | None = None
    variant: str | None = None
    options: Mapping[str, int | None] = field(default_factory=dict)
    first: First = "random"
    rated: bool = True
    clock: int | None = None


def lifetime(clock: int | None) -> int:
    """A quick game is only wanted while its challenger is still around."""
    return 15 * MINUTE if clock and clock < HOUR else DAY


async def create(ctx: Context, who: Visitor, terms: Terms) -> Challenge:
    async with ctx.db.write() as tx:
        draft = await _draft(tx, who, terms, ctx.now())
        if terms.opponent:
            await people.remember(tx, who.guild_id, terms.opponent.id, terms.opponent.name)
        return await _post(tx, who, draft, ctx.now())


async def rematch(ctx: Context, who: Visitor, game_id: int) -> Challenge:
    """Offer the same game with sides swapped, or find the opponent's offer of it."""
    async with ctx.db.write() as tx:
        row = await finding.visible(tx, who, game_id)
        if who.id not in row.players:
            raise Refusal(Reason.SPECTATOR)
        if row.opponent_of(who.id) < 0:
            raise Refusal(Reason.NOT_A_MEMBER)
        if row.rematched:
            raise Refusal(Reason.REMATCH_BEGUN)
        if offered := await challenges.rematch_of(tx, game_id):
            if offered.challenger_id == who.id:
                raise Refusal(Reason.REMATCH_OFFERED)
            return offered
        opponent = Person(row.opponent_of(who.id), "")
        first: First = "opponent" if who.id == row.south_id else "me"
        clock = row.clock and starting.Pace(row.clock, row.increment).option
        terms = Terms(opponent, starting.as_variant(row), {}, first, row.meant_rated, clock)
        draft = await _draft(tx, who, terms, ctx.now(), rematch_of=game_id)
        return await _post(tx, who, draft, ctx.now())


async def accept(
    ctx: Context,
    who: Visitor,
    challenge_id: int,
    message_id: int | None = None,
    instead_of: int | None = None,
) -> StoredGame:
    """Start the game. The challenge's message becomes its board.

    `instead_of` is a like challenge of the visitor's own, which this one answers.
    """
    async with ctx.db.write() as tx:
        now = ctx.now()
        challenge = await _open(tx, who, challenge_id, now)
        _check_invited(challenge, who)
        challenger, first = challenge.challenger_id, challenge.first
        who = replace(who, guild_id=challenge.guild_id)
        await access.check_not_barred(tx, who)
        await pestering.check_unblocked(tx, who.id, challenger)
        await guards.remove(tx, who.id, challenger)
        if instead_of:
            own = await _open(tx, who, instead_of, now)
            await close(tx, own, "cancelled", now)
            first = first if own.first == "random" else _OTHER[own.first]
        await starting.check_room(tx, who.guild_id, who.id)
        await starting.check_room(tx, who.guild_id, challenger, Reason.CHALLENGER_IS_FULL)
        posting = await postings.of(tx, challenge.subject)
        await forget(tx, challenge)
        start = starting.draw_start(ctx, challenge.rules, challenge.fair)
        if earlier := challenge.rematch_of and await games.get(tx, challenge.rematch_of):
            start = earlier.start
            await games.save(tx, earlier, replace(earlier, rematched=True))
            await agenda.put(tx, Due(Task.TOUCH_UP, earlier.subject, now))

        south, north = challenger, who.id
        if not starting.moves_first(ctx, first):
            south, north = north, south
        row = StoredGame(
            guild_id=challenge.guild_id,
            rules=challenge.rules,
            start=start,
            fair=challenge.fair,
            south_id=south,
            north_id=north,
            mover_id=south,
            rated=challenge.rated and await starting.may_rate(tx, who.guild_id, south, north, now),
            meant_rated=challenge.rated or challenge.capped,
            clock=challenge.clock,
            increment=challenge.increment,
            started_at=now,
            # The challenger is being told of the game, which is as good as a turn alert.
            south_acted_at=now,
            north_acted_at=now,
        )
        server = await servers.get(tx, who.guild_id)
        board = replace(
            posting,
            message_id=message_id or posting.message_id,
            language=server.language or posting.language,
            wants_thread=server.threads,
        )
        row = await starting.begin(tx, row, board, now + GRACE)
        await agenda.put(tx, Due(Task.ACCEPTED, row.subject, now + GRACE, challenger))
        await remember(tx, who, row.id)
        return row


async def decline(ctx: Context, who: Visitor, challenge_id: int) -> Challenge:
    async with ctx.db.write() as tx:
        challenge = await _open(tx, who, challenge_id, ctx.now())
        _check_invited(challenge, who)
        await close(tx, challenge, "declined", ctx.now() + GRACE)
        await pestering.note_declined(tx, who.id, challenge.challenger_id, ctx.now())
        return challenge


async def find(ctx: Context, who: Visitor, challenge_id: int) -> Invitation:
    async with ctx.db.read() as tx:
        return await invitations.of(tx, await _open(tx, who, challenge_id, ctx.now()))


async def cancel(ctx: Context, who: Visitor, challenge_id: int) -> None:
    async with ctx.db.write() as tx:
        challenge = await _open(tx, who, challenge_id, ctx.now())
        is_own = who.id == challenge.challenger_id
        if not (is_own or who.is_manager):
            raise Refusal(Reason.NOT_THE_CHALLENGER)
        await close(tx, challenge, "cancelled" if is_own else "removed", ctx.now() + GRACE)


async def expire(ctx: Context, challenge_id: int) -> None:
    async with ctx.db.write() as tx:
        challenge = await challenges.get(tx, challenge_id)
        if challenge and challenge.expires_at > ctx.now():
            await agenda.put(tx, Due(Task.EXPIRE, challenge.subject, challenge.expires_at))
        elif challenge and not challenge.fate:
            await close(tx, challenge, "expired", ctx.now())


async def close(tx: Tx, challenge: Challenge, fate: Fate, show_at: int) -> None:
    await challenges.save(tx, challenge, replace(challenge, fate=fate))
    await agenda.put(tx, Due(Task.SHOW, challenge.subject, show_at))


async def forget(tx: Tx, challenge: Challenge) -> None:
    await challenges.remove(tx, challenge.id)
    await postings.remove(tx, challenge.subject)
    await agenda.drop(tx, challenge.subject)


async def _draft(
    tx: Tx, who: Visitor, terms: Terms, now: int, rematch_of: int | None = None
) -> Challenge:
    if terms.opponent and terms.opponent.id == who.id:
        raise Refusal(Reason.SELF_CHALLENGE)
    await access.check_not_barred(tx, who, terms.opponent)
    server = await servers.get(tx, who.guild_id)
    rules, fair = starting.compose(terms.variant or starting.as_variant(server), **terms.options)
    if await challenges.count_open(tx, who.guild_id, who.id) >= MAX_OPEN_CHALLENGES:
        raise Refusal(Reason.TOO_MANY_CHALLENGES, limit=MAX_OPEN_CHALLENGES)
    await starting.check_room(tx, who.guild_id, who.id)
    # In a conversation the bot cannot call a player or end a game, so nothing may ride on either.
    pace = None if who.in_conversation else starting.Pace.of(terms.clock or server.clock)
    clock, increment = pace or (None, None)
    rated, capped = terms.rated and not who.in_conversation, False
    if rated and terms.opponent:
        capped = not await starting.may_rate(tx, who.guild_id, who.id, terms.opponent.id, now)
    return Challenge(
        guild_id=who.guild_id,
        challenger_id=who.id,
        opponent_id=terms.opponent.id if terms.opponent else None,
        rules=rules,
        fair=fair,
        first=terms.first,
        rated=rated and not capped,
        capped=capped,
        clock=clock,
        increment=increment,
        expires_at=now + lifetime(clock),
        rematch_of=rematch_of,
    )


async def _open(tx: Tx, who: Visitor, challenge_id: int, now: int) -> Challenge:
    challenge = await challenges.get(tx, challenge_id)
    if not challenge or not await finding.is_here(tx, who, challenge.guild_id, challenge.subject):
        raise Refusal(Reason.CHALLENGE_CLOSED)
    if challenge.fate or challenge.expires_at <= now:
        raise Refusal(Reason.CHALLENGE_CLOSED)
    return challenge


def _check_invited(challenge: Challenge, who: Visitor) -> None:
    if who.id == challenge.challenger_id:
        raise Refusal(Reason.OWN_CHALLENGE)
    if challenge.opponent_id not in (None, who.id):
        raise Refusal(Reason.NOT_YOUR_CHALLENGE)


async def _post(tx: Tx, who: Visitor, draft: Challenge, now: int) -> Challenge:
    await remember(tx, who)
    challenge = await challenges.add(tx, await pestering.admit(tx, draft, who.home.channel_id, now))
    if challenge.opponent_id is None:
        await agenda.put(tx, Due(Task.NO_TAKER, challenge.subject, now + NO_TAKER_AFTER))
    language = starting.shared_language(await servers.get(tx, who.guild_id), who)
    await postings.add(tx, Posting.new(challenge.subject, who.home, language))
    await agenda.put(
        tx,
        Due(Task.SHOW, challenge.subject, now + GRACE),
        Due(Task.EXPIRE, challenge.subject, challenge.expires_at),
    )
    return challenge
