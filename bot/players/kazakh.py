"""Offering Kazakh, which Discord lacks, to a Russian-speaking player of Togyzkumalak."""

from dataclasses import replace

from bot import i18n
from bot.chat import inputs, replies, text
from bot.chat.client import Interaction
from bot.chat.message import Note, Style, button
from bot.chat.tree import on_press
from bot.context import Context
from bot.i18n import _
from bot.players import views
from bot.players.rules.settings import change
from engine import parse_rules
from storage import games, people

_KAZAKH, _RUSSIAN = "kk", "ru"


async def offer(interaction: Interaction) -> None:
    """Make the offer, once, after a command or a press of someone who has such a game going."""
    if i18n.language.get() != _RUSSIAN or inputs.known(interaction).preferences.offered_kazakh:
        return
    if await _take_the_one_offer(interaction.client.ctx, interaction.user.id):
        accept = button(i18n.language_name(_KAZAKH), "kazakh", style=Style.primary)
        said = text.lines(_invitation(_KAZAKH), _invitation(_RUSSIAN))
        await replies.tell(interaction, Note(said, [accept]))


@on_press("kazakh")
async def accept(press: Interaction) -> None:
    chosen, blocked = await change(press.client.ctx, press.user.id, language=_KAZAKH)
    with i18n.speaking(_KAZAKH):
        await replies.update(press, views.of_player(chosen, blocked))


async def _take_the_one_offer(ctx: Context, user_id: int) -> bool:
    async with ctx.db.read() as tx:
        running = await games.running_anywhere(tx, user_id)
    if all(parse_rules(game.rules).name != "togyzkumalak" for game in running):
        return False
    async with ctx.db.write() as tx:
        chosen = await people.preferences(tx, user_id)
        people.save_preferences(tx, replace(chosen, offered_kazakh=True))
    return not chosen.offered_kazakh and chosen.language != _KAZAKH


def _invitation(language: str) -> str:
    with i18n.speaking(language):
        # Translators: Shown once, in Kazakh and Russian together, above a button that names Kazakh.
        return _("I also speak Kazakh. Press the button to switch. `/settings` can switch back.")
