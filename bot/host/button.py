"""The button of `mancala check`. The running bot answers it, or else the check itself does."""

import time
from dataclasses import replace
from typing import NamedTuple

from bot.chat import channels, replies
from bot.chat.client import Interaction
from bot.chat.message import Card, Note, Picture, Style, button
from bot.chat.payload import Payload
from bot.chat.tree import on_press
from bot.errors import FAILURES
from bot.host.check import samples
from bot.i18n import _

ACTION = "check"


class Result(NamedTuple):
    """What became of a press. The answer's button carries it to the check's own process."""

    # What Discord did not take, if anything, and its error code.
    failed: str
    code: int
    # From the press's arrival until Discord had the board.
    milliseconds: int

    @classmethod
    def read(cls, custom_id: str) -> "Result | None":
        match custom_id.split(":"):
            case [_action, failed, code, milliseconds]:
                return cls(failed, int(code), int(milliseconds))
        return None


def question() -> Note:
    said = _("The bot's host is checking that it works.")
    return Note(said, [button(_("Press me"), ACTION, style=Style.primary)])


@on_press(ACTION)
async def answer(press: Interaction) -> None:
    """Answer as a move is answered, then in private, and leave the result on the message."""
    began = time.perf_counter()
    await replies.acknowledge(press)
    if not (press.response.is_done() and press.message):
        # It was too late, or a bot that runs elsewhere was quicker.
        return
    parts = samples.animated_board(press.client.ctx.now()).parts
    card = Card([question().text, *(p for p in parts if isinstance(p, Picture))], framed=False)
    board, trying, taken = await replies.draw(press, card), "the animated board", 0
    try:
        await replies.edit(press, press.message.id, board)
        trying, taken = "a private reply", round(1000 * (time.perf_counter() - began))
        reply_id = await replies.send(press, Note(question().text), private=True)
        trying = "an edit of a private reply"
        await replies.edit(press, reply_id, Payload(Note(_("It works"))))
    except FAILURES as error:
        result = Result(trying, getattr(error, "code", 0), taken)
        board = replace(board, images={})
    else:
        result = Result("", 0, taken)
    done = button("❌" if result.failed else _("It works"), ACTION, *result, disabled=True)
    # Through the channel, since the press's token may be what failed.
    reported = replace(board, message=replace(card, parts=[*card.parts, [done]]))
    await channels.edit(press.client, press.message.channel.id, press.message.id, reported)
