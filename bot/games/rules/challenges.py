"""Challenges, from the offer to the first position."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter

from bot.chat import text
from bot.context import Caller, Context, Person, Refusal, check_not_lost, not_a_member
from bot.games.rules import (
    alerts,
    blocks,
    clocks,
    details,
    finding,
    starting,
    turns,
    variants,
    visibility,
)
from bot.games.rules.details import ChallengeDetails, GameDetails
from bot.games.rules.variants import NO_CLOCK, TimeControl
from engine import Side, new_game, parse_rules
from storage import agenda, bars, challenges, games, messages, people, servers
from storage import blocks as stored_blocks
from storage.agenda import GRACE
from storage.challenges import Challenge, First
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.times import DAY, MINUTE
from storage.transaction import Tx

EXPIRE, NO_TAKER = "expire", "no_taker"
MAX_OPEN_CHALLENGES = 20
MOST_LISTED = 20
NO_TAKER_AFTER, REMIND_AFTER = 3 * MINUTE, 2 * DAY
_OTHER: dict[First, First] = {"me": "opponent", "opponent": "me"}
_TERMS = attrgetter("rules", "fair", "rated", "clock", "increment", "best_of")


@dataclass(frozen=True, slots=True)
class Terms:
    """What a challenger asks for. None means the server's default."""

    opponent: Person | None = None
    variant: str | None = None
    options: Mapping[str, int | None] = field(default_factory=dict)
    first: First = "random"
    rated: bool = True
    clock: int | None = None
    best_of: int = 1


def lifetime(clock: int | None) -> int:
    """A quick game is only wanted while its challenger is still around."""
    return 15 * MINUTE if clocks.is_quick(clock) else 7 * DAY


async def create(ctx: Context, who: Caller, terms: Terms) -> Challenge:
    async with ctx.db.write() as tx:
        if terms.opponent:
            people.remember(tx, who.guild_id, terms.opponent.id, terms.opponent.name)
        return await _add(tx, who, await _draft(ctx, tx, who, terms))


async def check(ctx: Context, who: Caller, terms: Terms) -> None:
    """Refuse whatever `create` would refuse, and store nothing."""
    async with ctx.db.read() as tx:
        draft = await _draft(ctx, tx, who, terms)
        await _to_renew(tx, who, draft)
        if draft.opponent_id:
            await blocks.check_welcome(tx, who.id, draft.opponent_id)


async def rematch(ctx: Context, who: Caller, game_id: int) -> Challenge:
    """Offer the same game with sides swapped, or find the opponent's offer of it."""
    async with ctx.db.write() as tx:
        game = await finding.visible(tx, who, game_id)
        if who.id not in game.players:
            raise finding.spectator()
        if game.opponent_of(who.id) < 0:
            raise not_a_member()
        if game.rematched:
            raise Refusal("That rematch has begun already. `/games` lists your games.")
        if offered := await challenges.rematch_of(tx, game_id):
            if offered.challenger_id == who.id:
                raise Refusal("You have already offered a rematch. Wait for the answer.")
            return offered
        opponent = Person(game.opponent_of(who.id), "")
        first: First = "opponent" if who.id == game.south_id else "me"
        clock = TimeControl(game.clock, game.increment).option if game.clock else NO_CLOCK
        variant = variants.as_variant(game)
        terms = Terms(opponent, variant, {}, first, game.meant_rated, clock, game.best_of)
        draft = replace(await _draft(ctx, tx, who, terms), rematch_of=game_id, start=game.start)
        return await _add(tx, who, draft)


async def accept(
    ctx: Context,
    who: Caller,
    challenge_id: int,
    message_id: int | None = None,
    instead_of: int | None = None,
) -> GameDetails:
    """Start the game. The challenge's message becomes its board.

    `instead_of` is a like challenge of the caller's own, which this one answers.
    """
    async with ctx.db.write() as tx:
        challenge = await still_open(tx, who, challenge_id)
        _check_invited(challenge, who)
        challenger, first = challenge.challenger_id, challenge.first
        who = replace(who, guild_id=challenge.guild_id)
        await starting.check_not_barred(tx, who)
        await blocks.check_unblocked(tx, who.id, challenger)
        stored_blocks.remove(tx, who.id, challenger)
        if instead_of:
            own = await still_open(tx, who, instead_of)
            if own.moves:
                raise Refusal("You have moved in your own challenge. Wait for someone to accept.")
            challenges.close(tx, own, "cancelled")
            first = first if own.first == "random" else _OTHER[own.first]
        await starting.check_room(tx, who)
        if await starting.is_full(tx, who.guild_id, challenger):
            raise Refusal.counted(
                "The challenger has {n} game going, which is the limit. Try again when one has "
                "ended.",
                "The challenger has {n} games going, which is the limit. Try again when one has"
                " ended.",
                starting.MAX_RUNNING_GAMES,
            )
        message = await messages.of(tx, challenge.subject)
        challenges.remove(tx, challenge)

        start = challenge.start or starting.draw_start(ctx, challenge.rules, challenge.fair)
        if earlier := challenge.rematch_of and await games.get(tx, challenge.rematch_of):
            start = earlier.start
            games.save(tx, earlier, replace(earlier, rematched=True))
            messages.redraw(tx, earlier.subject)
        south, north = challenger, who.id
        if not starting.moves_first(ctx, first):
            south, north = north, south
        state = new_game(challenge.rules, start).play_all(challenge.moves)
        game = StoredGame(
            guild_id=challenge.guild_id,
            rules=challenge.rules,
            start=start,
            fair=challenge.fair,
            south_id=south,
            north_id=north,
            moves=challenge.moves,
            revision=len(challenge.moves),
            mover_id=north if state.turn is Side.NORTH else south,
            rated=challenge.rated and await starting.may_rate(tx, who.guild_id, south, north),
            meant_rated=challenge.rated or challenge.capped,
            clock=challenge.clock,
            increment=challenge.increment,
            best_of=challenge.best_of,
            started_at=tx.now,
            # The challenger is being told of the game, which is as good as a turn alert.
            south_acted_at=tx.now,
            north_acted_at=tx.now,
        )
        if turns.was_won_at_once(game):
            game = replace(game, rated=False)
        server = await servers.get(tx, who.guild_id)
        board = replace(
            message,
            message_id=message_id or message.message_id,
            language=server.language or message.language,
            wants_thread=server.threads,
        )
        game = await starting.begin(tx, game, board, tx.now + GRACE)
        agenda.put(tx, alerts.ACCEPTED, game.subject, tx.now + GRACE, user_id=challenger)
        await finding.note_action(tx, who)
        return await details.shared(tx, game)


async def decline(ctx: Context, who: Caller, challenge_id: int) -> Challenge:
    async with ctx.db.write() as tx:
        challenge = await still_open(tx, who, challenge_id)
        _check_invited(challenge, who)
        challenges.close(tx, challenge, "declined", tx.now + GRACE)
        await blocks.note_declined(tx, who.id, challenge.challenger_id)
        return challenge


async def cancel(ctx: Context, who: Caller, challenge_id: int) -> None:
    async with ctx.db.write() as tx:
        challenge = await still_open(tx, who, challenge_id)
        is_own = who.id == challenge.challenger_id
        if not (is_own or who.is_manager):
            raise Refusal("Only the challenger or a server manager can cancel a challenge.")
        challenges.close(tx, challenge, "cancelled" if is_own else "removed", tx.now + GRACE)


async def still_open(tx: Tx, who: Caller, challenge_id: int) -> Challenge:
    challenge = await challenges.get(tx, challenge_id)
    is_open = challenge and not challenge.fate and challenge.expires_at > tx.now
    if challenge and is_open and await visibility.may_see_challenge(tx, who, challenge):
        return challenge
    await check_not_lost(tx, "challenges", challenge_id)
    raise Refusal("This challenge is no longer open. Make your own with `/challenge`.")


async def find(ctx: Context, who: Caller, challenge_id: int) -> Challenge:
    async with ctx.db.read() as tx:
        return await still_open(tx, who, challenge_id)


async def open_to(tx: Tx, who: Caller, like: Challenge | None = None) -> list[ChallengeDetails]:
    """Other people's open challenges: all, or those that give what `like` asks for."""
    waiting = await challenges.open_to_anyone(tx, who.guild_id, who.only_channel)
    others = [each for each in waiting if each.challenger_id != who.id and _suit(like, each)]
    return [
        await details.of_challenge(tx, each)
        for each in others[:MOST_LISTED]
        if await visibility.may_see_challenge(tx, who, each)
        and not await blocks.are_apart(tx, who.id, each.challenger_id)
    ]


async def expire(ctx: Context, challenge_id: int) -> None:
    async with ctx.db.write() as tx:
        challenge = await challenges.get(tx, challenge_id)
        if challenge and challenge.expires_at > tx.now:
            agenda.put(tx, EXPIRE, challenge.subject, challenge.expires_at)
        elif challenge and not challenge.fate:
            challenges.close(tx, challenge, "expired")


async def note_no_taker(ctx: Context, challenge_id: int) -> None:
    """An open challenge offers the computer meanwhile. One for a friend is posted anew, once."""
    async with ctx.db.write() as tx:
        old = await challenges.get(tx, challenge_id)
        if old is None or old.fate or old.waited:
            return
        message = await messages.of(tx, old.subject)
        if old.opponent_id is None:
            challenges.save(tx, old, replace(old, waited=True))
            messages.redraw(tx, old.subject)
        elif message.place.can_post and (await people.preferences(tx, old.opponent_id)).alerts:
            challenges.save(tx, old, replace(old, waited=True, quiet=False))
            messages.save(tx, message, replace(message, message_id=None))
            messages.show(tx, old.subject)
            if message.message_id:
                messages.delete_later(tx, message.channel_id, message.message_id)


async def _draft(ctx: Context, tx: Tx, who: Caller, terms: Terms) -> Challenge:
    opponent_id = terms.opponent.id if terms.opponent else None
    if opponent_id == who.id:
        raise Refusal("You can't challenge yourself. Name a friend, or `/play` the computer.")
    await starting.check_not_barred(tx, who)
    if opponent_id and await bars.get(tx, who.guild_id, opponent_id):
        raise Refusal("That player can't be challenged in this server.")
    server = await servers.get(tx, who.guild_id)
    rules, fair = variants.compose(terms.variant or variants.as_variant(server), **terms.options)
    await starting.check_room(tx, who)
    # In a conversation the bot cannot alert a player or end a game, so nothing may ride on either.
    is_timed = not who.in_conversation and terms.clock != NO_CLOCK
    clock, increment = TimeControl.of(terms.clock or server.clock) if is_timed else (None, None)
    rated, capped = terms.rated and is_timed, False
    if rated and opponent_id:
        capped = not await starting.may_rate(tx, who.guild_id, who.id, opponent_id)
    return Challenge(
        guild_id=who.guild_id,
        challenger_id=who.id,
        opponent_id=opponent_id,
        rules=rules,
        fair=fair,
        start=starting.draw_start(ctx, rules, fair),
        first=terms.first,
        rated=rated and not capped,
        capped=capped,
        clock=clock,
        increment=increment,
        best_of=terms.best_of,
        expires_at=tx.now + lifetime(clock),
    )


async def _add(tx: Tx, who: Caller, draft: Challenge) -> Challenge:
    """An open challenge that its maker has sent already is only renewed."""
    await finding.note_action(tx, who)
    if twin := await _to_renew(tx, who, draft):
        return challenges.save(tx, twin, replace(twin, expires_at=draft.expires_at))
    if draft.opponent_id:
        draft = replace(draft, quiet=not await blocks.admit(tx, who.id, draft.opponent_id))
    challenge = await challenges.add(tx, draft)
    wait = REMIND_AFTER if challenge.opponent_id else NO_TAKER_AFTER
    agenda.put(tx, NO_TAKER, challenge.subject, tx.now + wait)
    language = who.shared_language(await servers.get(tx, who.guild_id))
    messages.add(tx, LiveMessage.new(challenge.subject, who.place, language))
    messages.show_soon(tx, challenge.subject)
    agenda.put(tx, EXPIRE, challenge.subject, challenge.expires_at)
    return challenge


async def _to_renew(tx: Tx, who: Caller, draft: Challenge) -> Challenge | None:
    """Return the open challenge that a draft repeats, if any, or refuse one challenge too many."""
    twin = await _twin(tx, who, draft)
    if twin and not twin.opponent_id:
        return twin
    if twin:
        raise Refusal(
            "You two already have a challenge to this game waiting. Answer or cancel it first: "
            "{link}",
            link=text.link(await messages.of(tx, twin.subject)),
        )
    if await challenges.count_open(tx, who.guild_id, who.id) >= MAX_OPEN_CHALLENGES:
        raise Refusal.counted(
            "You have {n} open challenge here, which is the limit. Cancel one, or let it expire.",
            "You have {n} open challenges here, which is the limit. Cancel one, or let it expire.",
            MAX_OPEN_CHALLENGES,
        )
    return None


async def _twin(tx: Tx, who: Caller, draft: Challenge) -> Challenge | None:
    """Between two people, any challenge here to the same game. Otherwise, one on the same terms."""
    pair, variant = {draft.challenger_id, draft.opponent_id}, parse_rules(draft.rules).name
    for other in await challenges.of_player(tx, who.id):
        if draft.opponent_id:
            is_same = parse_rules(other.rules).name == variant
        else:
            is_same = _TERMS(other) == _TERMS(draft) and (
                other.first == draft.first or (bool(other.moves) and draft.first == "random")
            )
        is_same &= {other.challenger_id, other.opponent_id} == pair
        if is_same and await visibility.may_see_challenge(tx, who, other):
            return other
    return None


def _check_invited(challenge: Challenge, who: Caller) -> None:
    if who.id == challenge.challenger_id:
        raise Refusal("This is your own challenge. Wait for an answer, or press Cancel.")
    if challenge.opponent_id not in (None, who.id):
        raise Refusal("This challenge is for someone else. Make your own with `/challenge`.")


def _suit(mine: Challenge | None, theirs: Challenge) -> bool:
    if mine is None:
        return True
    return _TERMS(mine) == _TERMS(theirs) and (mine.first != theirs.first or mine.first == "random")
