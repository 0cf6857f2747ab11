"""A player's settings and data."""

import gzip
import json
from collections.abc import Mapping

from bot.chat import text
from bot.chat.message import LONGEST_PLAIN_TEXT, Note, Style, button
from bot.club.rules import membership
from bot.i18n import N_, _, ngettext
from storage.people import Preferences
from storage.times import DAY

# Discord takes files of up to 10 MiB.
_LARGEST_PLAIN_FILE = 8_000_000
STYLES = {
    # Translators: How boards are shown: as moving pictures.
    "animated": N_("Animated"),
    # Translators: How boards are shown: as pictures that do not move.
    "still": N_("Still"),
    # Translators: How boards are shown: in words.
    "text": N_("Text"),
}


def of_player(chosen: Preferences, blocked: list[int]) -> Note:
    return Note(
        text.lines(
            "### " + _("Your settings"),
            # Translators: {value} is Animated, Still or Text.
            _("Boards: **{value}**", value=_(STYLES[chosen.boards])),
            _("Turn alerts: **{value}**", value=text.switch(chosen.alerts)),
            _("By direct message: **{value}**", value=text.switch(chosen.by_dm)),
            _(
                "Discord refused my last direct message, so alerts go to the game's channel. "
                "Allow direct messages from me, then set `dm` again."
            )
            if chosen.dm_refused
            else None,
            # Translators: The people whom this player has blocked.
            _("Blocked: {players}", players=text.listing(map(text.mention, blocked)))
            if blocked
            else None,
            text.language(chosen.language),
            text.small(
                _(
                    "Change them with the options of `/settings`. A shared board is animated "
                    "only if both players want that."
                )
            ),
        )
    )


def notice() -> list[Note]:
    """Say what is stored, in two messages where a language needs more room than one has."""
    paragraphs = [
        "### " + _("Your data"),
        _(
            "The bot stores your Discord id and display name, your settings, your games with "
            "their times and channels, your ratings, tournament entries and puzzle results, "
            "a champion's role that it gave you, and any bar. In a server where you solve "
            "the day's puzzle or win something, it may post your name. It cannot read "
            "your messages."
        ),
        _(
            "It also stores which practice puzzles you have had, and your puzzle rating, "
            "which others can see with `/profile`."
        ),
        _(
            "It keeps the mistakes that it finds for you to practise, the positions that you "
            "set, and your tries at other people's, which they can see."
        ),
        _("It keeps the game and the terms that you last chose, to offer them next time."),
        _("It keeps the moves and the players' names on your latest study boards."),
        _(
            "Your daily duel is stored too. Its margin is shown in each server where you open "
            "it, and its moves to those there who have finished theirs, or once the day is "
            "over."
        ),
        _(
            "Anyone in a server can study and export the games played between people there, "
            "and see which moves you chose. The time of each move is stored. A server's "
            "managers can get a private report on how your rated games there agree with the "
            "engine, and on your move times. The report is not stored, and decides nothing."
        ),
        text.sentences(
            ngettext(
                "A server's data is erased {n} day after the bot is removed from it.",
                "A server's data is erased {n} days after the bot is removed from it.",
                membership.KEPT_AFTER_LEAVING // DAY,
            ),
            _(
                "Erasing your own leaves your results under no name, so that your opponents' "
                "games and ratings stay whole."
            ),
        ),
        _(
            "After an erasure, the bot keeps its time and a digest of your id, so that you "
            "stay erased if a backup is restored. The bot's own backups expire."
        ),
    ]
    buttons = [button(_("Send me my data"), "my_data"), button(_("Erase me"), "erase", 0)]
    if len(whole := text.lines(*paragraphs)) <= LONGEST_PLAIN_TEXT:
        return [Note(whole, buttons)]
    half = len(paragraphs) // 2
    return [Note(text.lines(*paragraphs[:half])), Note(text.lines(*paragraphs[half:]), buttons)]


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
            "id. You get no second try at today's duel or at a tournament. This cannot be undone."
        ),
        [
            # Translators: A button: delete all my data.
            button(_("Erase me"), "erase", 1, style=Style.danger),
            button(_("Keep my data"), "dismiss"),
        ],
    )


def erased() -> Note:
    return Note(_("You have been erased. If you play again, you start afresh."))
