"""Puzzles. The solver always plays South."""

from dataclasses import dataclass

from bot.i18n import N_, _, ngettext
from bot.services.puzzles import Attempt, Solvers
from bot.views import narration, position, text, variants
from bot.views.actions import Action
from bot.views.message import Card, Row, Style, button
from engine import Side
from engine.puzzles import Puzzle
from storage.people import BoardStyle

DIFFICULTIES = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}


@dataclass(frozen=True, slots=True)
class Setting:
    """Where and how a puzzle is being solved."""

    style: BoardStyle
    is_daily: bool
    in_server: bool


def question(puzzle: Puzzle, step: int, setting: Setting, streak: int = 0) -> Card:
    game = puzzle.game_at(step)
    task = (
        _("You are 🔵 South. Only one move wins: find it.") if step == 0 else _go_on(puzzle, step)
    )
    return Card(
        [
            _title(puzzle, setting),
            position.board(game, setting.style, moves=[]),
            text.lines(task, text.small(_streak(streak)) if streak else None),
            *position.move_buttons(game, Action.SOLVE, puzzle.id, step),
            _extras(puzzle, setting),
        ],
        text.COLOURS[Side.SOUTH],
    )


def outcome(attempt: Attempt, setting: Setting) -> Card:
    puzzle, step = attempt.puzzle, attempt.step
    asked = puzzle.questions[step]
    line = asked.lines[attempt.pit]
    played = attempt.pit + line.moves
    game = puzzle.game_at(step).play_all(played)
    moves = game.last_moves(len(played))
    told = narration.story(moves, narration.sides())
    ending = text.ending(line.margin)

    rows: list[Row]
    if not attempt.is_right:
        verdict = "❌ " + _("Not {pit}: with best play {ending}.", pit=attempt.pit, ending=ending)
        rows = [[button(_("Try again"), Action.PUZZLE, puzzle.id, step, style=Style.primary)]]
    elif step + 1 < puzzle.difficulty:
        verdict = "✅ " + _("Right.") + " " + _go_on(puzzle, step + 1)
        rows = position.move_buttons(game, Action.SOLVE, puzzle.id, step + 1)
    else:
        verdict = text.lines(
            "🏆 " + _("Solved! With best play {ending}.", ending=ending),
            _streak(attempt.streak) if attempt.streak else None,
        )
        again = (Action.PRACTICE, puzzle.rules, puzzle.difficulty)
        study = button(_("Study"), Action.STUDY_PUZZLE, puzzle.id)
        rows = [[button(_("Another puzzle"), *again, style=Style.primary), study]]
    board = position.board(game, setting.style, moves=moves)
    return Card([_title(puzzle, setting), board, told, verdict, *rows, _extras(puzzle, setting)])


def solvers(found: Solvers) -> Card:
    rows = (
        text.dotted(
            f"`{rank}` {text.name(found.names, each.user_id)}",
            ngettext("{n} miss", "{n} misses", each.misses) if each.misses else _("first try"),
            _streak(each.streak),
        )
        for rank, each in enumerate(found.best, start=1)
    )
    return Card(
        [
            "### " + _("Today's solvers: {n}", n=found.total),
            text.lines(*rows) or _("Nobody here has solved today's puzzle yet."),
            text.small(_("A new puzzle comes at midnight UTC.")),
        ]
    )


def _title(puzzle: Puzzle, setting: Setting) -> str:
    kind = _("Puzzle of the day") if setting.is_daily else _("Puzzle")
    details = text.dotted(variants.title(puzzle.rules), _(DIFFICULTIES[puzzle.difficulty]))
    return text.lines(f"### {kind}", text.small(details))


def _go_on(puzzle: Puzzle, step: int) -> str:
    return _("Find the best move ({n} of {total}).", n=step + 1, total=puzzle.difficulty)


def _streak(days: int) -> str:
    return "🔥 " + ngettext("{n}-day streak", "{n}-day streak", days)


def _extras(puzzle: Puzzle, setting: Setting) -> Row:
    board = [button(_("Solvers"), Action.SOLVERS)] if setting.is_daily and setting.in_server else []
    return [*board, position.rules_button(puzzle.rules)]
