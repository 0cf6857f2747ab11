"""Challenges, from the offer to the first position."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.services import matches, starting, turns
from bot.services.context import Context, Person, Visitor
from bot.services.errors import Refusal, Why
from storage import challenges, games, people, servers
from storage.models import DAY, HOUR, MINUTE, Challenge, First, GameRow
from storage.transaction import Tx

MAX_OPEN_CHALLENGES = 20


@dataclass(frozen=True, slots=True)
class Terms:
    """What a challenger asks for. None means the server's default."""

    opponent: Person | None = None
    variant: str | None = None
    options: Mapping[str, int | None] = field(default_factory=dict)
    first: First = "random"
    rated: bool = True
    clock: int | None = None


@dataclass(frozen=True, slots=True)
class Invitation:
    challenge: Challenge
    names: Mapping[int, str]


def lifetime(clock: int) -> int:
    """A quick game is only wanted while its challenger is still around."""
    return 15 * MINUTE if clock < HOUR else DAY


async def create(ctx: Context, who: Visitor, terms: Terms) -> Invitation:
    async with ctx.db.write() as tx:
        draft = await _draft(tx, who, terms, ctx.now())
        for person in filter(None, (who, terms.opponent)):
            await people.remember(tx, who.guild_id, person.id, person.name)
        return await _invitation(tx, await challenges.add(tx, draft))


async def rematch(ctx: Context, who: Visitor, game_id: int) -> Invitation:
    """Offer the same game with sides swapped, or find the opponent's offer of it."""
    async with ctx.db.write() as tx:
        row = await matches.visible(tx, who, game_id)
        if who.id not in row.players:
            raise Refusal(Why.SPECTATOR)
        if row.opponent_of(who.id) < 0:
            raise Refusal(Why.NOT_A_MEMBER)
        if offered := await challenges.rematch_of(tx, game_id):
            if offered.challenger_id == who.id:
                raise Refusal(Why.REMATCH_OFFERED)
            return await _invitation(tx, offered)
        opponent = Person(row.opponent_of(who.id), "")
        first: First = "opponent" if who.id == row.south_id else "me"
        terms = Terms(opponent, row.rules, {}, first, row.meant_rated, row.clock)
        draft = await _draft(tx, who, terms, ctx.now(), rematch_of=game_id)
        return await _invitation(tx, await challenges.add(tx, draft))


async def posted(ctx: Context, challenge_id: int, message_id: int) -> None:
    async with ctx.db.write() as tx:
        await challenges.set_message(tx, challenge_id, message_id)


async def accept(
    ctx: Context, who: Visitor, challenge_id: int, message_id: int | None = None
) -> GameRow:
    """Start the game. The challenge's message becomes its board."""
    async with ctx.db.write() as tx:
        now = ctx.now()
        challenge = await _open(tx, who, challenge_id, now)
        _check_invited(challenge, who)
        await starting.check_room(tx, who.guild_id, who.id)
        await starting.check_room(tx, who.guild_id, challenge.challenger_id, Why.CHALLENGER_IS_FULL)
        await challenges.remove(tx, challenge.id)
        await people.remember(tx, who.guild_id, who.id, who.name)

        south, north = challenge.challenger_id, who.id
        if not starting.moves_first(ctx, challenge.first):
            south, north = north, south
        row = GameRow(
            guild_id=challenge.guild_id,
            channel_id=challenge.channel_id,
            message_id=message_id or challenge.message_id,
            language=challenge.language,
            rules=challenge.rules,
            south_id=south,
            north_id=north,
            mover_id=south,
            rated=challenge.rated and await starting.may_rate(tx, who.guild_id, south, north, now),
            meant_rated=challenge.rated or challenge.capped,
            clock=challenge.clock,
            started_at=now,
            # The challenger is being told of the game, which is as good as a turn alert.
            south_acted_at=now,
            north_acted_at=now,
        )
        return await games.add(tx, turns.begin_turn(row, now))


async def decline(ctx: Context, who: Visitor, challenge_id: int) -> Invitation:
    async with ctx.db.write() as tx:
        challenge = await _open(tx, who, challenge_id, ctx.now())
        _check_invited(challenge, who)
        return await _close(tx, challenge)


async def cancel(ctx: Context, who: Visitor, challenge_id: int) -> Invitation:
    async with ctx.db.write() as tx:
        challenge = await _open(tx, who, challenge_id, ctx.now())
        if who.id != challenge.challenger_id:
            raise Refusal(Why.NOT_THE_CHALLENGER)
        return await _close(tx, challenge)


async def expire(ctx: Context, limit: int) -> list[Invitation]:
    async with ctx.db.write() as tx:
        return [await _close(tx, old) for old in await challenges.expired(tx, ctx.now(), limit)]


async def _draft(
    tx: Tx, who: Visitor, terms: Terms, now: int, rematch_of: int | None = None
) -> Challenge:
    if terms.opponent and terms.opponent.id == who.id:
        raise Refusal(Why.SELF_CHALLENGE)
    server = await servers.get(tx, who.guild_id)
    rules = starting.compose_rules(terms.variant or server.rules, **terms.options)
    if await challenges.count_open(tx, who.guild_id, who.id) >= MAX_OPEN_CHALLENGES:
        raise Refusal(Why.TOO_MANY_CHALLENGES, limit=MAX_OPEN_CHALLENGES)
    await starting.check_room(tx, who.guild_id, who.id)
    clock = terms.clock or server.clock
    capped = False
    if terms.rated and terms.opponent:
        capped = not await starting.may_rate(tx, who.guild_id, who.id, terms.opponent.id, now)
    return Challenge(
        guild_id=who.guild_id,
        channel_id=who.channel_id,
        language=starting.shared_language(server, who),
        challenger_id=who.id,
        opponent_id=terms.opponent.id if terms.opponent else None,
        rules=rules,
        first=terms.first,
        rated=terms.rated and not capped,
        capped=capped,
        clock=clock,
        expires_at=now + lifetime(clock),
        rematch_of=rematch_of,
    )


async def _open(tx: Tx, who: Visitor, challenge_id: int, now: int) -> Challenge:
    challenge = await challenges.get(tx, challenge_id)
    if challenge is None or challenge.guild_id != who.guild_id or challenge.expires_at <= now:
        raise Refusal(Why.CHALLENGE_CLOSED)
    return challenge


def _check_invited(challenge: Challenge, who: Visitor) -> None:
    if who.id == challenge.challenger_id:
        raise Refusal(Why.OWN_CHALLENGE)
    if challenge.opponent_id not in (None, who.id):
        raise Refusal(Why.NOT_YOUR_CHALLENGE)


async def _close(tx: Tx, challenge: Challenge) -> Invitation:
    await challenges.remove(tx, challenge.id)
    return await _invitation(tx, challenge)


async def _invitation(tx: Tx, challenge: Challenge) -> Invitation:
    both = (challenge.challenger_id, challenge.opponent_id)
    return Invitation(challenge, await people.names(tx, challenge.guild_id, both))
