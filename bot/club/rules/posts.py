"""What a club posts by itself, and when: its panel and the month's podium.

Only the current one of each kind is ever due, so downtime leaves no backlog.
"""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.rankings.rules import months, titles
from bot.rankings.rules.titles import Podiums
from storage import agenda, club, servers
from storage.club import Post
from storage.days import LATE
from storage.servers import Server
from storage.times import HOUR, MINUTE
from storage.transaction import Tx

KINDS = PANEL, PODIUM = "panel", "podium"
CORRECT_PODIUM = "correct_podium"
# Discord drops a repeated nonce for "a few minutes". A post that a crash left in doubt for
# longer is not sent again.
SAFE_TO_REPEAT = 2 * MINUTE


@dataclass(frozen=True, slots=True)
class Draft:
    """A post to make. With no `content` it is the panel, which may have a message already."""

    server: Server
    channel_id: int
    post: Post
    content: Podiums | None


async def draft(ctx: Context, guild_id: int, kind: str) -> Draft | None:
    """Return what is to be posted now. If nothing is, plan the next one."""
    async with ctx.db.read_long() as tx:
        server = await servers.get(tx, guild_id)
        if not (server.channel_id and _is_on(server, kind)):
            return None
        last, issue = await club.latest_post(tx, guild_id, kind), _issue(server, kind, tx.now)
        if kind == PANEL:
            return Draft(server, server.channel_id, replace(last, issue=issue), None)
        if last.issue < issue or (last.tried_at and tx.now < last.tried_at + SAFE_TO_REPEAT):
            post = Post(guild_id, kind, issue)
            if content := await _content(tx, server, post):
                return Draft(server, server.channel_id, post, content)
    async with ctx.db.write() as tx:
        kept = last.message_id if last.issue >= issue else None
        await _finish(tx, Post(guild_id, kind, max(issue, last.issue), kept))
    return None


async def latest_podium(ctx: Context, guild_id: int) -> Draft | None:
    """Return the podium that was posted last, as it would be now."""
    async with ctx.db.read_long() as tx:
        server, post = await servers.get(tx, guild_id), await club.latest_post(tx, guild_id, PODIUM)
        if not (server.channel_id and post.message_id):
            return None
        return Draft(server, server.channel_id, post, await _content(tx, server, post))


async def sending(ctx: Context, made: Draft) -> None:
    async with ctx.db.write() as tx:
        if made.content:
            club.save_post(tx, replace(made.post, tried_at=ctx.now()))


async def sent(ctx: Context, made: Draft, message_id: int) -> None:
    async with ctx.db.write() as tx:
        server = await servers.get(tx, made.server.guild_id)
        if made.content:
            await _finish(tx, replace(made.post, message_id=message_id))
        elif server.channel_id == made.channel_id:
            club.save_post(tx, replace(made.post, message_id=message_id))


async def not_sent(ctx: Context, made: Draft, *, refused: bool) -> None:
    """Note that a post is still owed. The dispatcher retries a passing failure by itself."""
    async with ctx.db.write() as tx:
        if made.content:
            club.save_post(tx, replace(made.post, issue=made.post.issue - 1))
        if refused:
            agenda.put(tx, made.post.kind, made.server.subject, tx.now + HOUR, lane=made.channel_id)


async def plan(tx: Tx, server: Server, kind: str) -> None:
    if not (server.channel_id and _is_on(server, kind)):
        agenda.drop(tx, server.subject, kind)
        return
    last, at = await club.latest_post(tx, server.guild_id, kind), tx.now
    # It waits until the month's last puzzle has stopped counting, so that its solvers are known.
    if kind == PODIUM:
        at = months.end(months.of(last.issue)) + LATE
    agenda.put(tx, kind, server.subject, max(at, tx.now), lane=server.channel_id)


def begin_podiums(tx: Tx, server: Server) -> None:
    """Make the month that is under way the first to get a podium."""
    club.save_post(tx, Post(server.guild_id, PODIUM, _issue(server, PODIUM, tx.now)))


def _is_on(server: Server, kind: str) -> bool:
    return kind == PANEL or server.monthly


def _issue(server: Server, kind: str, now: int) -> int:
    """A podium goes by the moment at which its month ended."""
    if kind == PANEL:
        return server.channel_id or 0
    return months.start(months.of(now))


async def _content(tx: Tx, server: Server, post: Post) -> Podiums | None:
    podiums = await titles.podiums(tx, server, months.before(post.issue))
    return podiums if podiums.by_variant else None


async def _finish(tx: Tx, post: Post) -> None:
    club.save_post(tx, post)
    await plan(tx, await servers.get(tx, post.guild_id), post.kind)
