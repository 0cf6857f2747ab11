"""What each live message should say, and what follows once Discord has taken or refused it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.services.context import Context
from bot.services.games import calls, challenges, clocks, details, invitations
from bot.services.games.details import GameDetails
from bot.services.games.invitations import Invitation
from bot.services.games.turns import Ending
from bot.services.tournaments import details as tournament_details
from bot.services.tournaments import progress, stranded
from bot.services.tournaments.details import TournamentDetails
from storage import agenda, games, postings
from storage import clocks as stored_clocks
from storage.agenda import Due, Task
from storage.clocks import Pause
from storage.postings import Home, Posting, Subject
from storage.times import HOUR, MINUTE
from storage.transaction import Tx

Content = GameDetails | Invitation | TournamentDetails

# The shortest and longest waits between tries. Discord bans hosts that pile up refusals.
AFTER_AN_OUTAGE, AFTER_A_REFUSAL = (5, MINUTE), (MINUTE, 6 * HOUR)


@dataclass(frozen=True, slots=True)
class Snapshot:
    content: Content
    # The newest call to show it, or 0 if its message is believed true.
    serial: int
    # Whether a command or a press is being answered.
    asked: bool
    # Nobody is waiting to see the change.
    is_touch_up: bool

    @property
    def posting(self) -> Posting:
        return self.content.posting

    @property
    def is_news(self) -> bool:
        """Whether it is worth a new message, if it has none to edit."""
        match self.content:
            case Invitation(challenge):
                return challenge.fate is None
            case GameDetails(row) if row.result and self.is_touch_up:
                return False
            case GameDetails(row):
                return not (row.voided or row.rematched or row.reason == Ending.CALLED_OFF)
            case TournamentDetails(tournament):
                return not (tournament.is_over and self.is_touch_up)


async def snapshot(ctx: Context, subject: Subject, *, asked: bool) -> Snapshot | None:
    async with ctx.db.read() as tx:
        content = await load(tx, subject)
        serial, cosmetic = await agenda.latest_showing(tx, subject)
    if isinstance(content, GameDetails):
        # A clock that starts with this board is drawn as running.
        clock = content.clock
        if clock and clocks.starts_when_shown(clock, asked=asked):
            content = replace(content, clock=clock.started(ctx.now()))
    return Snapshot(content, serial, asked, cosmetic and not asked) if content else None


async def load(tx: Tx, subject: Subject) -> Content | None:
    if subject.kind == "game":
        row = await games.get(tx, subject.id)
        return await details.shared(tx, row) if row else None
    if subject.kind == "challenge":
        return await invitations.load(tx, subject.id)
    return await tournament_details.load(tx, subject.id)


async def shown(ctx: Context, drawn: Snapshot, home: Home, message_id: int) -> None:
    async with ctx.db.write() as tx:
        now, old = ctx.now(), await postings.get(tx, drawn.posting.subject)
        if old is None:
            return
        new = replace(old.at(home, message_id), failing_since=None, wants_thread=False)
        await postings.save(tx, old, new)
        await agenda.shown(tx, old.subject, drawn.serial)
        is_new = old.message_id != message_id
        if is_new and old.message_id and old.home.posts_unprompted:
            await agenda.delete_message(tx, old.channel_id, old.message_id, now)
        match drawn.content:
            case GameDetails(row) if not row.level:
                await _board_shown(tx, drawn.content, now, asked=drawn.asked, is_new=is_new)
            case Invitation(challenge) if challenge.fate:
                await challenges.forget(tx, challenge)
            case TournamentDetails() if old.failing_since or old.home != new.home:
                await stranded.rescue(tx, drawn.content, new.home, now)
        if is_new:
            await _relink(tx, drawn.content, now)


async def not_shown(
    ctx: Context, drawn: Snapshot, task: Task, *, refused: bool, gone: bool
) -> None:
    """Plan the next try. `gone` says that its message turned out to be deleted."""
    async with ctx.db.write() as tx:
        now, old = ctx.now(), await postings.get(tx, drawn.posting.subject)
        if old is None:
            return
        since = old.failing_since or now
        new = replace(old, failing_since=since, message_id=None if gone else old.message_id)
        matters = drawn.is_news or (new.message_id and new.home.posts_unprompted)
        gives_up = refused and (now - since >= clocks.LONGEST_PAUSE or not matters)
        await postings.save(tx, old, new)
        if gives_up:
            await agenda.shown(tx, old.subject, drawn.serial)
        else:
            least, most = AFTER_A_REFUSAL if refused else AFTER_AN_OUTAGE
            wait = min(max(now - since, least), most)
            await agenda.put_off(tx, Due(task, old.subject, now + wait))
        match drawn.content:
            case GameDetails(row) if not row.level:
                await _board_not_shown(tx, row.id, new, now, refused=refused)
            case Invitation(challenge) if challenge.fate and gives_up:
                await challenges.forget(tx, challenge)
            case TournamentDetails() if refused:
                await stranded.report(tx, new, now, gives_up=gives_up, first=not old.failing_since)


async def place(ctx: Context, posting: Posting, new: Posting) -> None:
    """Say where the next showing goes."""
    async with ctx.db.write() as tx:
        await postings.save(tx, posting, new)


async def channel_changed(ctx: Context, guild_id: int, can_post: Callable[[int], bool]) -> None:
    """Permissions may have come back, so what could not be shown or sent is tried again."""
    async with ctx.db.read() as tx:
        unfinished = await postings.unfinished(tx, guild_id)
        ids = [each.subject_id for each in unfinished if each.kind == "game"]
        paused = [each for each in (await stored_clocks.by_id(tx, ids)).values() if each.pause]
        failing = await postings.failing(tx, guild_id)
    opened = [each for each in unfinished if each.reach == "token" and can_post(each.channel_id)]
    uncalled = [
        Subject("game", each.game_id) for each in paused if each.pause in clocks.OUT_OF_REACH
    ]
    if opened or uncalled or failing:
        async with ctx.db.write() as tx:
            for old in opened:
                await postings.save(tx, old, replace(old, reach="channel"))
            await agenda.hasten(tx, (each.subject for each in failing), Task.SHOW, ctx.now())
            await agenda.put(tx, *(Due(Task.ALERT, subject, ctx.now()) for subject in uncalled))


async def channel_deleted(ctx: Context, guild_id: int, channel_id: int) -> None:
    async with ctx.db.write() as tx:
        for posting in await postings.unfinished(tx, guild_id):
            if posting.channel_id == channel_id:
                await agenda.put(tx, Due(Task.SHOW, posting.subject, ctx.now()))


async def _relink(tx: Tx, moved: Content, now: int) -> None:
    """Standings link to running boards, and finished boards to the standings."""
    if isinstance(moved, TournamentDetails):
        await progress.touch_up(tx, moved.tournament, now)
    elif isinstance(moved, GameDetails) and moved.stored.tournament_id and not moved.stored.result:
        standings = await postings.of(tx, Subject("tournament", moved.stored.tournament_id))
        if standings.home.posts_unprompted and not standings.failing_since:
            await agenda.put(tx, Due(Task.TOUCH_UP, standings.subject, now))


async def _board_shown(tx: Tx, drawn: GameDetails, now: int, *, asked: bool, is_new: bool) -> None:
    row = await games.get(tx, drawn.stored.id)
    if row is None or row.revision != drawn.stored.revision:
        return
    clock = await stored_clocks.get(tx, row.id) if drawn.clock else None
    if clock and clocks.starts_when_shown(clock, asked=asked):
        await clocks.start(tx, [clock], now)
        drawn_deadline = drawn.clock and drawn.clock.deadline
        if clocks.is_worth_a_redraw(clock, now + clock.mover_left - (drawn_deadline or 0)):
            await agenda.put(tx, Due(Task.TOUCH_UP, row.subject, now))
    elif clock and clock.pause:
        return
    await calls.board_shown(tx, row, now, is_new=is_new)


async def _board_not_shown(
    tx: Tx, game_id: int, posting: Posting, now: int, *, refused: bool
) -> None:
    row, clock = await games.get(tx, game_id), await stored_clocks.get(tx, game_id)
    if row is None or clock is None:
        return
    # A board that is up with the right position can still be played on.
    if clock.pause == Pause.UNSHOWN or (
        posting.message_id is None and clock.pause != Pause.REFUSED
    ):
        await clocks.pause(tx, row, Pause.REFUSED if refused else Pause.UNSHOWN, now)
        if refused and row.tournament_id:
            await agenda.put(tx, Due(Task.SHOW, Subject("tournament", row.tournament_id), now))
