"""Keeping the count of solvers on a set position's post up to date."""

from functools import partial

from bot.chat import channels, replies
from bot.chat.client import Client
from bot.chat.payload import prepare
from bot.i18n import speaking
from bot.learning.rules import set_positions
from bot.learning.views import positions as views
from bot.schedule.dispatcher import job
from storage import set_positions as stored
from storage.agenda import Item


@job(set_positions.RECOUNT)
async def recount(client: Client, item: Item) -> None:
    message_id = item.subject_id
    async with client.ctx.db.read() as tx:
        position = await stored.posted_as(tx, message_id)
        post = position and await set_positions.load(tx, position)
    if not post or post.solvers == post.position.shown:
        return
    if token := client.tokens.get(message_id):
        edit = partial(replies.edit, token, message_id)
    elif post.position.can_post:
        edit = partial(channels.edit, client, post.position.channel_id, message_id)
    else:
        # The next press on the post brings a token, and plans this again.
        return
    with speaking(post.position.language):
        payload = await prepare(client.painter, views.posted(post))
        await payload.with_or_without_pictures(edit)
    async with client.ctx.db.write() as tx:
        stored.note_shown(tx, post.position.id, post.solvers)
