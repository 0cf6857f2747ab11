"""The button of `mancala check`. The running bot answers it, or else the check itself does."""

from bot.chat import replies
from bot.chat.client import Interaction
from bot.chat.message import Note, Style, button
from bot.chat.tree import on_press
from bot.i18n import _

ACTION = "check"


def question() -> Note:
    said = _("The bot's host is checking that it works.")
    return Note(said, [button(_("Press me"), ACTION, style=Style.primary)])


@on_press(ACTION)
async def answer(press: Interaction) -> None:
    """The answer carries the press's id, which tells the check when it was made."""
    done = button(_("It works"), ACTION, press.id, disabled=True)
    await replies.update(press, Note(question().text, [done]))
