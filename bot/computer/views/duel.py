"""The day's duel: its table, and a result to share."""

from bot.chat import text
from bot.chat.message import Button, Card, Entry, Note, Part, Row, Style, button, pager
from bot.computer.rules import duel
from bot.computer.rules.duel import Table
from bot.i18n import _, ngettext
from storage.duels import Score, Total
from storage.games import StoredGame
from storage.times import DAY

PAGE, WEEK_SHOWN = 6, 10


def table(found: Table, user_id: int, page: int) -> Card:
    pages = max(1, -(-len(found.today) // PAGE))
    page = min(page, pages - 1)
    rows: list[Part] = []
    for score in found.today[page * PAGE :][:PAGE]:
        line = _row(found, found.today, score)
        label = _("Replay {player}", player=text.bare_name(found.names, score.user_id))
        rows.append(
            Entry(line, button(label, "replay", score.game_id)) if found.is_over_for_them else line
        )
    week = [s for n, s in enumerate(found.week) if n < WEEK_SHOWN or s.user_id == user_id]
    week_rows = (
        text.dotted(_row(found, found.week, s), ngettext("{n} day", "{n} days", s.days))
        for s in week
    )
    return Card(
        [
            text.lines("### " + _("Duel of {date}", date=text.date(found.day)), _own(found)),
            *rows,
            pager(page, pages, "duel_table", found.day),
            text.lines(text.bold(_("This week, margins added up")), *week_rows) if week else None,
            None
            if found.in_server
            else text.small(_("Open the duel in a server to join its table.")),
            _buttons(found),
        ]
    )


def shared(game: StoredGame, name: str) -> Note:
    """It names no move."""
    said = _(
        "{player} finished the duel of {date} with a margin of {margin}.",
        player=text.bold(text.escape(name)),
        date=text.date(game.duel_day or 0),
        margin=text.bold(text.signed(duel.margin(game) or 0)),
    )
    return Note("⚔️ " + said, [invitation()])


def invitation() -> Button:
    return button(_("Today's duel"), "duel")


def your_margin(margin: int) -> str:
    return _("Your margin is {margin}.", margin=text.bold(text.signed(margin)))


def _own(found: Table) -> str | None:
    if not (found.own and found.own.result):
        return None
    margin = duel.margin(found.own)
    said = _("You did not finish it.") if margin is None else your_margin(margin)
    next_one = _("The next duel begins {when}.", when=text.relative((found.day + 1) * DAY))
    return text.sentences(said, next_one)


def _row(found: Table, scores: list[Score] | list[Total], score: Score | Total) -> str:
    rank = 1 + sum(other.margin > score.margin for other in scores)
    return text.dotted(
        f"`{rank}` {text.name(found.names, score.user_id)}", text.signed(score.margin)
    )


def _buttons(found: Table) -> Row:
    if not found.is_over_for_them:
        return [invitation()]
    buttons = [button(_("Best line"), "duel_line", found.day)]
    if found.own and duel.margin(found.own) is not None:
        buttons += [
            button(_("Review"), "review", found.own.id),
            button(_("Share result"), "duel_share", found.day, style=Style.primary),
        ]
    return buttons
