"""The study board, and the questions on the way to it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat import text
from bot.chat.message import Button, Card, Entry, Note, Part, Row, Style, button, in_rows
from bot.computer.rules import remarks
from bot.computer.rules.club_games import Played
from bot.computer.rules.coaching import Appraisal
from bot.computer.rules.reading import Contents, Listed
from bot.computer.rules.study import Cursor, StudyBoard
from bot.computer.views import advice, club_games
from bot.computer.views.club_games import go
from bot.games.rules import variants
from bot.games.views import endings, narration, phrases, position
from bot.i18n import _, ngettext
from engine import Game
from engine.records import Record, Remark
from storage.people import BoardStyle


def board(
    shown: StudyBoard,
    found: Appraisal,
    played: Played | None,
    style: BoardStyle,
    record: Record | None = None,
) -> Card:
    """Show a study board. `record` is what it was just opened from, if anything."""
    game, cursor = shown.game, shown.cursor
    where = text.dotted(variants.title(str(game.rules)), _progress(shown))
    told = narration.story(
        game.last_moves(1), narration.sides(), game.rules, pictured=style != "text"
    )
    notation = _("Position: `{position}`", position=game.named_notation())
    may_play = not (game.is_over or found.withheld)
    return Card(
        [
            text.lines("### " + _("Study board"), text.small(where)),
            text.lines(_players(record.tags), *map(_note, record.notes)) if record else None,
            position.board(game, style, bottom=cursor.bottom, brief=True),
            text.lines(told, _state(game)),
            # Above the values, whose length varies, so that the buttons stay under the thumb.
            *_pits(shown, found, style),
            _steps(shown),
            _verdict(game, found),
            [button(_("Show values"), "study_anyway", *cursor.values)]
            if found.would_help
            else None,
            [
                button(_("Play from here"), "play_here", *cursor.values, disabled=not may_play),
                go(_("Flip"), replace(cursor, bottom=cursor.bottom.other), "flip"),
                position.rules_button(str(game.rules)),
            ],
            *(club_games.beside_the_board(shown, played) if played else ()),
            None if found.withheld else text.small(notation),
        ],
        None if game.turn is None else phrases.COLOURS[game.turn],
    )


def levels(shown: StudyBoard) -> Card:
    assert shown.game.turn is not None
    choices = [
        button(_(name), "play_level", *shown.cursor.values, level)
        for level, name in variants.LEVELS.items()
    ]
    side = narration.sides()[shown.game.turn]
    return Card(
        [
            text.lines(
                _("You play {side}, and move first. How strong should the computer be?", side=side),
                text.small(_("A game from a set-up position doesn't count on the leaderboard.")),
            ),
            *in_rows(choices, 2),
        ]
    )


def which_rules(fitting: Sequence[tuple[Record, Cursor]]) -> Card:
    choices = [go(variants.title(str(each.game.rules)), cursor, "open") for each, cursor in fitting]
    return Card(
        [
            _("That position fits several games, and the best move differs. Which is it from?"),
            *in_rows(choices, 2),
        ]
    )


def which_game(contents: Contents, cursors: Mapping[int, Cursor]) -> Card:
    """Ask which game of a file to open. `cursors` has each readable one, by its number."""
    more = _("To open any of them with all its notes, send the file again with its `number`.")
    return Card(
        [
            _("This file holds {n} games. Which one?", n=contents.total),
            *(_listed(each, cursors.get(each.number)) for each in contents.games),
            text.small(more),
        ]
    )


def all_games(contents: Contents) -> Note:
    return Note(
        _("Each game of your file is listed here with its `number`."),
        file=("games.txt", text.lines(*contents.index).encode()),
    )


def _listed(listed: Listed, cursor: Cursor | None) -> Part:
    found = listed.found
    title = text.dotted(text.bold(str(listed.number)), _players(listed.tags))
    if isinstance(found, Remark):
        return text.lines(title, _note(found))
    assert cursor
    length = ngettext("{n} move", "{n} moves", len(found.game.moves))
    facts = text.dotted(variants.title(str(found.game.rules)), length, text.escape(found.result))
    told = text.lines(title, text.small(facts), *map(_note, found.notes[:1]))
    return Entry(told, go(_("Study"), cursor, listed.number))


def _players(tags: Mapping[str, str]) -> str:
    names = {"South": "🔵 ", "North": "🔶 ", "Date": "", "Event": ""}
    told = (mark + remarks.as_typed(tags[name]) for name, mark in names.items() if tags.get(name))
    number = tags.get("Round", "").strip("-")
    return text.dotted(*told, number and _("Round {round}", round=remarks.as_typed(number)))


def _note(remark: Remark) -> str:
    return text.small("⚠️ " + remarks.tell(remark))


def _progress(shown: StudyBoard) -> str | None:
    number = len(shown.game.moves)
    if not shown.line:
        return _("Move {number}", number=number) if number else None
    if shown.cursor.branch:
        return _("Move {number}, in a side line", number=number)
    return _("Move {number} of {total}", number=number, total=len(shown.line))


def _state(game: Game) -> str:
    if game.turn is not None:
        return _("{player} to move.", player=narration.sides()[game.turn])
    south, north = game.position.stores
    score = _("The game is over: South {south}, North {north}.", south=south, north=north)
    return text.sentences(endings.no_next_round(game, narration.sides()), score)


def _verdict(game: Game, found: Appraisal) -> str | None:
    if game.turn is None:
        return None
    if found.withheld:
        return "🔒 " + str(found.withheld)
    if found.would_help:
        return _(
            "Your game {games} against the computer stands here. If you look at the values, a win "
            "there won't count on the leaderboard.",
            games=text.listing(map(str, found.would_help)),
        )
    rows = (
        text.dotted(
            text.bold(variants.pit_name(game.rules, each.best)),
            text.signed(each.margin),
            advice.certainty(each.exact),
        )
        for each in found.values
    )
    heading = _("{side}'s final lead after each move:", side=phrases.side_name(game.turn))
    return text.lines(
        heading,
        *rows,
        advice.best_line(found.line, game.rules),
        advice.caveat(found.is_rough and not found.line.is_proven),
    )


def _pits(shown: StudyBoard, found: Appraisal, style: BoardStyle) -> list[Row]:
    game, legal = shown.game, shown.game.legal_moves()
    if game.turn is None:
        return []
    best = [each.best for each in found.values if each.margin == found.values[0].margin]

    def make(pit: int) -> Button:
        letter = game.position.letter(pit)
        plain = go(position.pit_label(game.position, pit, game.rules), shown.after(letter), letter)
        if letter not in legal:
            return replace(plain, disabled=True)
        return replace(plain, style=Style.success if letter in best else Style.secondary)

    return position.pit_rows(
        game.position, game.turn, game.rules.clockwise, make, shown.cursor.bottom, style
    )


def _steps(shown: StudyBoard) -> Row:
    cursor = shown.cursor
    steps = [(_("Start"), shown.at(0)), (_("Back"), shown.back)]
    if shown.line and cursor.branch:
        steps.append((_("Main line"), shown.at(cursor.number)))
    elif shown.line:
        steps += [
            (_("Forward"), shown.at(cursor.number + 1)),
            (_("End"), shown.at(len(shown.line))),
        ]
    return [
        replace(go(label, to, slot), disabled=to == cursor)
        for slot, (label, to) in enumerate(steps)
    ]
