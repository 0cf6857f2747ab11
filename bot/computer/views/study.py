"""The study board, and the questions on the way to it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat import text
from bot.chat.message import (
    Button,
    Card,
    Entry,
    Menu,
    Note,
    Option,
    Part,
    Row,
    Style,
    button,
    in_rows,
    menu,
)
from bot.computer.rules import remarks
from bot.computer.rules.club_games import Played
from bot.computer.rules.coaching import Appraisal
from bot.computer.rules.reading import Contents, Listed
from bot.computer.rules.study import Cursor, Players, StudyBoard
from bot.computer.rules.turning_points import Stop
from bot.computer.views import advice, club_games
from bot.computer.views.club_games import go
from bot.games.rules import variants
from bot.games.views import endings, narration, phrases, position
from bot.i18n import _, ngettext, pgettext
from engine import Game, Side
from engine.records import Record, Remark
from storage.people import BoardStyle

_MOST_OPTIONS = 25


def board(
    shown: StudyBoard,
    appraisal: Appraisal | None,
    played: Played | None,
    style: BoardStyle,
    remark: str | None = None,
) -> Card:
    """Show a study board. Until its `appraisal` is ready, it has nothing that is guarded."""
    game, cursor, found = shown.game, shown.cursor, appraisal or Appraisal()
    where = text.dotted(variants.title(str(game.rules)), _progress(shown))
    told = narration.story(
        game.last_moves(1), narration.sides(), game.rules, pictured=style != "text"
    )
    notation = _("Position: `{position}`", position=game.named_notation())
    may_play = not (game.is_over or found.withheld)
    return Card(
        [
            text.lines("### " + _("Study board"), text.small(where), _names(shown.players), remark),
            position.board(game, style, bottom=cursor.bottom, brief=True),
            text.lines(told, _state(game), _next_move(shown)),
            # Above the values, whose length varies, so that the buttons stay under the thumb.
            *_pits(shown, found, style),
            _steps(shown),
            *_jumps(shown),
            *(_values(shown, appraisal) if game.turn is not None else ()),
            [
                button(_("Play from here"), "play_here", *cursor.values, disabled=not may_play),
                # Translators: A button (verb) that turns the board round.
                go(_("Flip"), replace(cursor, bottom=cursor.bottom.other), "flip"),
                position.rules_button(str(game.rules)),
            ],
            [button(_("Set for others"), "set_study", *cursor.values[:3])] if may_play else None,
            *(club_games.beside_the_board(shown, played) if played else ()),
            text.small(notation) if game.is_over or (appraisal and not found.withheld) else None,
        ],
        None if game.turn is None else phrases.COLOURS[game.turn],
    )


def about(record: Record) -> str:
    """Tell where a record's game was played, and what was amiss in reading it."""
    tags = {name: value for name, value in record.tags.items() if name not in ("South", "North")}
    return text.lines(_players(tags), *map(_note, record.notes))


def stopped(stop: Stop) -> str:
    if stop.is_turning_point:
        return "⚡ " + _("A turning point: the next move seems to give many seeds away.")
    return _("I found no turning point on the way here.")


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
                # Translators: {side} is "South" or "North".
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
            ngettext(
                "This file holds {n} game. Which one?",
                "This file holds {n} games. Which one?",
                contents.total,
            ),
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


def _names(players: Players | None) -> str | None:
    if players is None:
        return None
    names = [text.name(players.names, each) for each in players.ids]
    names += map(remarks.as_typed, players.from_file)
    return text.dotted(*(f"{phrases.SHAPES[side]} {names[side]}" for side in Side if names[side]))


def _next_move(shown: StudyBoard) -> str | None:
    if not shown.next_move:
        return None
    pit = text.bold(variants.pit_name(shown.game.rules, shown.next_move))
    if shown.players:
        return _("In the game, {pit} was played here.", pit=pit)
    return _("The main line goes on with {pit}.", pit=pit)


def _note(remark: Remark) -> str:
    return text.small("⚠️ " + remarks.tell(remark))


def _progress(shown: StudyBoard) -> str | None:
    number = len(shown.game.moves)
    if not shown.line:
        # Translators: A noun: the move with this number.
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


def _values(shown: StudyBoard, appraisal: Appraisal | None) -> list[Part]:
    if appraisal is None:
        return ["⏳ " + _("Working out the values…")]
    if appraisal.would_help:
        # Translators: A button. A move's value is the final lead that it gives.
        anyway = button(_("Show values"), "study_anyway", *shown.cursor.values)
        return [_verdict(shown, appraisal), [anyway]]
    if appraisal.values or appraisal.withheld:
        return [_verdict(shown, appraisal)]
    busy = _("The computer has too much to think about. Try again in a moment.")
    # Translators: A button. A move's value is the final lead that it gives.
    return [busy, [go(_("Show values"), shown.cursor, "again")]]


def _verdict(shown: StudyBoard, found: Appraisal) -> str:
    game = shown.game
    assert game.turn is not None
    if found.withheld:
        return "🔒 " + str(found.withheld)
    if found.would_help:
        # Translators: {games} is one or more game numbers, such as "12".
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
            # Translators: Marks, in a list of moves, the one that was made in the game.
            _("played") if shown.players and each.best == shown.next_move else None,
        )
        for each in found.values
    )
    # Translators: {side} is "South" or "North". The lead is in seeds.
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
        if letter == shown.next_move:
            plain = replace(plain, label=plain.label + " ▸", style=Style.primary)
        return replace(plain, style=Style.success) if letter in best else plain

    return position.pit_rows(
        game.position, game.turn, game.rules.clockwise, make, shown.cursor.bottom, style
    )


def _steps(shown: StudyBoard) -> Row:
    cursor = shown.cursor
    # Translators: A button or a menu's item: the position before the first move.
    steps = [(pgettext("step", "Start"), shown.at(0)), (pgettext("step", "Back"), shown.back)]
    if shown.line and cursor.branch:
        # Translators: A button back to the game's own moves, from a side line.
        steps.append((_("Main line"), shown.at(cursor.number)))
    elif shown.line:
        steps += [
            (_("Forward"), shown.at(cursor.number + 1)),
            (pgettext("step", "End"), shown.at(len(shown.line))),
        ]
    row = [
        replace(go(label, to, slot), disabled=to == cursor)
        for slot, (label, to) in enumerate(steps)
    ]
    if shown.line[1:] and not cursor.branch:
        values = (cursor.study_id, cursor.number, cursor.bottom.value, cursor.player)
        label = _("Next turning point")
        row.append(button(label, "turning_point", *values, disabled=not shown.next_move))
    return row


def _jumps(shown: StudyBoard) -> list[Menu]:
    """Make menus that reach any move of the line: by stretches of it first, and then one by one."""
    cursor, total, stride = shown.cursor, len(shown.line), 1
    menus: list[Menu] = []
    while stride <= total:
        span = stride * _MOST_OPTIONS
        first = min(cursor.number, total) // span * span
        last = min(first + span - 1, total)
        options = [_jump(shown, number, stride) for number in range(first, last + 1, stride)]
        label = _("Go to a move from {first} to {last}", first=first, last=last)
        values = (cursor.study_id, cursor.bottom.value, cursor.player, stride)
        if options[1:]:
            menus.insert(0, menu(label, options, "study_jump", *values))
        stride = span
    return menus


def _jump(shown: StudyBoard, number: int, stride: int) -> Option:
    last = min(number + stride - 1, len(shown.line))
    if last > number:
        return Option(_("Moves {first} to {last}", first=number, last=last), number)
    if number == 0:
        # Translators: A button or a menu's item: the position before the first move.
        return Option(pgettext("step", "Start"), number)
    letter = shown.line[number - 1]
    side = phrases.side_name(Side.SOUTH if letter.isupper() else Side.NORTH)
    pit = variants.pit_name(shown.game.rules, letter)
    # Translators: A noun: the move with this number.
    return Option(text.dotted(_("Move {number}", number=number), side, pit), number)
