"""What goes with every command and press: noting who came, and what they have yet to hear."""

from dataclasses import dataclass

from bot.services import presence, showing
from bot.services.context import Context, Visitor, remember
from bot.services.showing import Content
from storage import notices, people
from storage.people import Known
from storage.postings import Subject
from storage.times import DAY

NOTICES_AT_ONCE = 5


@dataclass(frozen=True, slots=True)
class News:
    subjects: list[Subject]
    contents: list[Content]


async def look_up(ctx: Context, guild_id: int, user_id: int) -> Known:
    async with ctx.db.read_once() as tx:
        return await people.known(tx, guild_id, user_id)


async def note(ctx: Context, who: Visitor, known: Known, *, without_the_bot: bool) -> None:
    """Keep what is stored current. Someone of whom nothing is stored stays unknown."""
    changed = known.name is not None and (known.name, known.language) != (who.name, who.language)
    in_use = without_the_bot and (known.server_used_at or 0) < ctx.now() - DAY
    if changed or in_use:
        async with ctx.db.write() as tx:
            if changed and await people.names(tx, who.guild_id, [who.id]):
                await remember(tx, who)
            if in_use:
                await presence.used_without_the_bot(tx, who.guild_id, ctx.now())


async def news(ctx: Context, who: Visitor) -> News:
    async with ctx.db.read() as tx:
        subjects = await notices.waiting(tx, who.id, who.guild_id, NOTICES_AT_ONCE)
        found = [await showing.load(tx, subject) for subject in subjects]
    if who.in_conversation:
        found = [each for each in found if each and each.posting.channel_id == who.only_channel]
        subjects = [each.posting.subject for each in found if each]
    return News(subjects, [content for content in found if content])


async def heard(ctx: Context, who: Visitor, told: News) -> None:
    async with ctx.db.write() as tx:
        await notices.remove(tx, who.id, who.guild_id, told.subjects)


async def is_first_time(ctx: Context, guild_id: int, user_id: int, subject: Subject) -> bool:
    """True once for each player and subject."""
    async with ctx.db.read_once() as tx:
        if await notices.was_told(tx, user_id, guild_id, subject):
            return False
    async with ctx.db.write() as tx:
        await notices.note_told(tx, user_id, guild_id, subject)
    return True
