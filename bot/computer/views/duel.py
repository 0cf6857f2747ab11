"""The day's duel: its table, and a result to share."""

from bot.chat import text
from bot.chat.message import Button, Card, Entry, Note, Part, Row, Style, button, pager
from bot.computer.rules import duel
from bot.computer.rules.duel import Table
from bot.computer.rules.grades import Grade
from bot.games.rules import variants
from bot.i18n import _, ngettext
from storage import duels
from storage.duels import Score, Total
from storage.games import StoredGame

PAGE, WEEK_SHOWN = 6, 10
SQUARES = {Grade.GOOD: "🟩", Grade.LOOSE: "🟨", Grade.MISTAKE: "🟥"}
# Three rows, each of which fits a phone.
SQUARES_A_ROW, MOST_SQUARES = 10, 30


def table(results: Table, user_id: int, page: int) -> Card:
    pages = max(1, -(-len(results.today) // PAGE))
    page = min(page, pages - 1)
    heading = text.dotted(
        # Translators: {date} is such as "Mar 5".
        _("Duel of {date}", date=text.date(results.day)),
        variants.variant_name(results.rules),
    )
    return Card(
        [
            text.lines("### " + heading, _own(results)),
            *(_day_row(results, score) for score in results.today[page * PAGE :][:PAGE]),
            pager(page, pages, "duel_table", results.day),
            _week(results, user_id),
            None
            if results.in_server
            else text.small(_("Open the duel in a server to join its table.")),
            _buttons(results),
        ]
    )


def shared(game: StoredGame, name: str, grades: list[Grade]) -> Note:
    """Tell a duel's margin and how good its moves were, without naming any of them."""
    # Translators: {variant} is a game, such as "Kalah", {date} such as "Mar 5", and {margin} a
    # lead in seeds, such as "+4".
    said = _(
        "{player} finished the {variant} duel of {date} with a margin of {margin}.",
        player=text.bold(text.escape(name)),
        variant=variants.variant_name(game.variant),
        date=text.date(game.duel_day or 0),
        margin=text.bold(text.signed(duel.margin(game) or 0)),
    )
    # Translators: A loose move is inexact, but less bad than a mistake.
    counts = _(
        "Good moves: {good}. Loose moves: {loose}. Mistakes: {mistakes}.",
        good=grades.count(Grade.GOOD),
        loose=grades.count(Grade.LOOSE),
        mistakes=grades.count(Grade.MISTAKE),
    )
    # The words come first, so that a screen reader's user can skip the squares.
    return Note(text.lines("⚔️ " + said, text.small(counts), strip(grades)), [invitation()])


def strip(grades: list[Grade]) -> str:
    """Draw a square for each move. In a long duel, one shows the worst of a few moves in a row."""
    count = min(len(grades), MOST_SQUARES)
    squares = "".join(
        SQUARES[max(grades[n * len(grades) // count : (n + 1) * len(grades) // count])]
        for n in range(count)
    )
    return text.lines(*(squares[n : n + SQUARES_A_ROW] for n in range(0, count, SQUARES_A_ROW)))


def invitation() -> Button:
    return button(_("Today's duel"), "duel")


def your_margin(margin: int) -> str:
    # Translators: {margin} is the final lead in seeds, such as "+4" or "−2".
    return _("Your margin is {margin}.", margin=text.bold(text.signed(margin)))


def _own(results: Table) -> str | None:
    if not (results.own and results.own.result):
        return None
    margin = duel.margin(results.own)
    said = _("You did not finish it.") if margin is None else your_margin(margin)
    # Translators: {when} is a relative time, such as "in 5 minutes".
    next_one = _("The next duel begins {when}.", when=text.relative(results.next_begins_at))
    return text.sentences(said, next_one)


def _day_row(results: Table, score: Score) -> Part:
    rank = 1 + sum(other.margin > score.margin for other in results.today)
    line = text.dotted(
        f"`{rank}` {text.name(results.names, score.user_id)}", text.signed(score.margin)
    )
    # Translators: A button that shows this player's game again.
    label = _("Replay {player}", player=text.bare_name(results.names, score.user_id))
    return Entry(line, button(label, "replay", score.game_id)) if results.shows_answers else line


def _week(results: Table, user_id: int) -> str | None:
    rows = [
        _week_row(results, total)
        for n, total in enumerate(results.week)
        if n < WEEK_SHOWN or total.user_id == user_id
    ]
    # Translators: Each placeholder is a number of points, from 0 to 3.
    scoring = _(
        "A win scores {win}, a draw {draw} and a loss {loss}. Margins break ties.",
        win=duels.WIN,
        draw=duels.DRAW,
        loss=duels.LOSS,
    )
    return text.lines(text.bold(_("This week")), *rows, text.small(scoring)) if rows else None


def _week_row(results: Table, total: Total) -> str:
    own = total.points, total.margin
    rank = 1 + sum((other.points, other.margin) > own for other in results.week)
    return text.dotted(
        f"`{rank}` {text.name(results.names, total.user_id)}",
        ngettext("{n} point", "{n} points", total.points),
        text.signed(total.margin),
        ngettext("{n} day", "{n} days", total.days),
    )


def _buttons(results: Table) -> Row:
    own = results.own
    if not results.shows_answers:
        # Whoever has aborted it has no try left.
        return [] if own and own.result else [invitation()]
    buttons = [button(_("Best line"), "duel_line", results.day)]
    if own and duel.margin(own) is not None:
        buttons += [
            # Translators: A button that opens the computer's review of a game.
            button(_("Review"), "review", own.id),
            # Translators: A button (verb) that posts the result in the channel.
            button(_("Share"), "share_duel", own.id, style=Style.primary),
        ]
    return buttons
