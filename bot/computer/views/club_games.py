"""What the club has played from a study board's position, and the list of those games."""

from dataclasses import replace

from bot.chat import text
from bot.chat.message import Button, Card, Entry, Part, Row, Style, button, in_rows, pager
from bot.computer.rules.club_games import MOVES_FILED, GamesPage, Played
from bot.computer.rules.study import Cursor, StudyBoard
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import _, ngettext
from engine import Side
from storage.books import EVERYONE
from storage.games import StoredGame

_MOST_TO_CHOOSE = 6


def go(label: str, cursor: Cursor, slot: int | str) -> Button:
    """To a study board. Two buttons may lead to one cursor, so each has a `slot` of its own."""
    if cursor.player:
        return button(label, "study_player", *cursor.values, cursor.player, slot)
    return button(label, "study", *cursor.values, slot)


def beside_the_board(shown: StudyBoard, played: Played) -> list[Part]:
    """Nothing, where nobody has been."""
    cursor = shown.cursor
    if not (played.totals or cursor.player):
        return []
    return [_totals(shown, played), [_list(_("See the games"), cursor, "open")]]


def games(shown: StudyBoard, page: GamesPage, user_id: int) -> Card:
    cursor, game = shown.cursor, shown.game
    # Translators: {n} is a move's number.
    counted = _(
        "Finished games between people in this server. After move {n}, only games with the very "
        "same moves are found.",
        n=MOVES_FILED - 1,
    )
    return Card(
        [
            text.lines("### " + _("Games from this position"), text.small(counted)),
            _totals(shown, page.played),
            *(_entry(shown, page, each, number) for each, number in page.games),
            pager(page.number, page.played.pages, "club_games", *_values(cursor), "page"),
            *_whose(shown, page, user_id),
            [go(_("Back to the board"), cursor, "back")],
        ],
        None if game.turn is None else phrases.COLOURS[game.turn],
    )


def _totals(shown: StudyBoard, played: Played) -> str:
    game, user_id = shown.game, shown.cursor.player
    assert game.turn is not None
    side = phrases.side_name(game.turn)
    # Someone who has never played here has no stored name.
    player = text.name(played.names, user_id) if played.names else text.mention(user_id)
    if not played.totals and user_id:
        heading = _("{player} has not moved from this position.", player=player)
    elif not played.totals:
        heading = _("Nobody here has moved from this position.")
    elif user_id:
        # Translators: {player} is a name. Rows such as "C · 4 games · 75%" follow.
        heading = _("What {player} has played here, and scored:", player=player)
    else:
        # Translators: {side} is "South" or "North". Rows such as "C · 4 games · 75%" follow.
        heading = _("What this server has played here, and {side}'s score:", side=side)
    rows = (
        text.dotted(
            text.bold(variants.pit_name(game.rules, total.move)),
            ngettext("{n} game", "{n} games", total.games),
            text.percent(total.score),
        )
        for total in played.totals
    )
    partial = text.small(_("Older games are still being counted."))
    return text.lines(heading, *rows, partial if played.is_partial else None)


def _entry(shown: StudyBoard, page: GamesPage, game: StoredGame, number: int) -> Entry:
    south, north = (text.name(page.names, player) for player in game.players)
    score = {Side.SOUTH: "1–0", Side.NORTH: "0–1", None: "½–½"}[game.winner]
    facts = text.dotted(
        # Translators: The move that was made in a listed game, such as "C".
        _("Played {pit}", pit=variants.pit_name(shown.game.rules, game.moves[number])),
        _("Game {game}", game=game.id),
        text.day(game.finished_at or 0),
    )
    return Entry(
        text.lines(f"🔵 {south} {score} 🔶 {north}", text.small(facts)),
        button(_("Study"), "study_game", game.id, number),
    )


def _whose(shown: StudyBoard, page: GamesPage, user_id: int) -> list[Row]:
    """Everyone, the player who is looking, and those who had the move in the listed games."""
    cursor, side = shown.cursor, shown.game.turn or Side.SOUTH
    offered = [user_id, cursor.player, *(game.players[side] for game, _number in page.games)]
    labels = {EVERYONE: _("Everyone")} | {
        each: text.bare_name(page.names, each) for each in offered if each in page.names
    }
    choices = [
        replace(
            _list(label, replace(cursor, player=each), "whose"),
            style=Style.primary if each == cursor.player else Style.secondary,
            disabled=each == cursor.player,
        )
        for each, label in labels.items()
    ]
    return in_rows(choices[:_MOST_TO_CHOOSE], 3)


def _list(label: str, cursor: Cursor, slot: str) -> Button:
    return button(label, "club_games", *_values(cursor), slot, 0)


def _values(cursor: Cursor) -> tuple[int | str, ...]:
    return *cursor.values, cursor.player
