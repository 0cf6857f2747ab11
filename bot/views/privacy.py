"""What is stored, and what a player can do about it."""

import gzip
import json
from collections.abc import Mapping

from bot.i18n import _
from bot.services.presence import KEPT_AFTER_LEAVING
from bot.views import text
from bot.views.actions import Action
from bot.views.message import Note, Style, button

# Discord takes files of up to 10 MiB.
_LARGEST_PLAIN_FILE = 8_000_000


def notice() -> Note:
    return Note(
        text.lines(
            "### " + _("Your data"),
            _(
                "The bot stores your Discord id and display name, your settings, your games with "
                "their times and channels, your ratings, tournament entries and puzzle results, "
                "a champion's role that it gave you, and any bar. In a server where you solve "
                "the day's puzzle or win something, it may post your name. It cannot read "
                "your messages."
            ),
            _(
                "A server's data is erased {time} after the bot is removed from it. Erasing your "
                "own leaves your results under no name, so that your opponents' games and ratings "
                "stay whole.",
                time=text.duration(KEPT_AFTER_LEAVING),
            ),
        ),
        [button(_("Send me my data"), Action.MY_DATA), button(_("Erase me"), Action.ERASE, 0)],
    )


def data(tables: Mapping[str, object]) -> Note:
    content = json.dumps(tables, ensure_ascii=False, indent=1).encode()
    file = ("mancala-data.json", content)
    if len(content) > _LARGEST_PLAIN_FILE:
        file = ("mancala-data.json.gz", gzip.compress(content))
    return Note(_("Everything that is stored about you. Times are Unix seconds."), file=file)


def confirm_erase() -> Note:
    return Note(
        _(
            "Erase you from every server? You resign your running games and lose your ratings, "
            "history and settings. Messages already posted stay, and so does a bar, with your "
            "id. This cannot be undone."
        ),
        [
            button(_("Erase me"), Action.ERASE, 1, style=Style.danger),
            button(_("Keep my data"), Action.DISMISS),
        ],
    )


def erased() -> Note:
    return Note(_("You have been erased. If you play again, you start afresh."))
