"""Puzzles. The solver always plays South."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat import text
from bot.chat.message import Button, Card, Note, Row, Style, button
from bot.games.rules import variants
from bot.games.views import narration, phrases, position, rulebook, why
from bot.i18n import N_, _, ngettext
from bot.learning.rules.practice import Change, Fit
from bot.learning.rules.puzzles import Attempt, Solvers
from engine import Game, Move, Side, parse_rules
from engine.puzzles import Puzzle, is_for_practice, of_the_day
from engine.steps import Capture, ExtraMove
from storage.people import BoardStyle
from storage.puzzles import PuzzleResult

# Translators: A puzzle's difficulty, as are Medium and Hard.
DIFFICULTIES = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}
_MISSES_DRAWN = 6


@dataclass(frozen=True, slots=True)
class Setting:
    """Where and how a puzzle is being solved."""

    style: BoardStyle
    # Set while it counts as that day's puzzle.
    day: int | None
    next_puzzle_at: int
    in_server: bool
    fit: Fit


def question(puzzle: Puzzle, step: int, setting: Setting, streak: int = 0) -> Card:
    game = puzzle.game_at(step)
    task = _task(puzzle) if step == 0 else _go_on(puzzle, step)
    return Card(
        [
            _title(puzzle, setting),
            position.board(game, setting.style, moves=[]),
            text.lines(task, text.small(_streak(streak)) if streak else None),
            _tip(puzzle, step) if setting.fit.needs_rule else None,
            *position.move_buttons(game, "solve", puzzle.id, step, style=setting.style),
            [*_own_practice(puzzle, setting.fit), *_extras(puzzle, setting)],
        ],
        phrases.COLOURS[Side.SOUTH],
    )


def outcome(attempt: Attempt, setting: Setting) -> Card:
    puzzle, step = attempt.puzzle, attempt.step
    line = puzzle.questions[step].lines[attempt.pit]
    game, moves = _played(puzzle, step, attempt.pit)
    # With no picture, the words have to say where the seeds went.
    tell = narration.story if setting.style == "text" else narration.brief
    told = tell(moves, narration.sides(), game.rules)
    ask_why = button(_("Why?"), "puzzle_why", puzzle.id, step, attempt.pit)

    rows: list[Row]
    extras = _extras(puzzle, setting)
    if not attempt.is_right:
        verdict = "❌ " + _missed(attempt, line.margin)
        rows = [[button(_("Try again"), "puzzle", puzzle.id, step, style=Style.primary)]]
        extras = [*_own_practice(puzzle, setting.fit), *extras]
    elif step + 1 < puzzle.difficulty:
        # Translators: The answer is correct.
        verdict = "✅ " + text.sentences(_("Right."), _go_on(puzzle, step + 1))
        rows = position.move_buttons(game, "solve", puzzle.id, step + 1, style=setting.style)
    else:
        verdict = text.lines(
            "🏆 " + _solved(line.margin),
            _streak(attempt.streak) if attempt.streak else None,
        )
        rows = [_onward(setting.fit, setting.day if attempt.streak else None)]
        if not setting.day:
            rows = [[*rows[0], button(_("Set for others"), "set_puzzle", puzzle.id)]]
        extras = [_study(puzzle), *extras]
    board = position.board(game, setting.style, moves=moves)
    verdict = text.lines(verdict, _rating(attempt.change) if attempt.change else None)
    return Card([_title(puzzle, setting), board, told, verdict, *rows, [ask_why, *extras]])


def why_page(puzzle: Puzzle, step: int, pit: str, number: int, style: BoardStyle) -> Card:
    """Tell an answer and the play that follows it one lap at a time, with the rules."""
    game, moves = _played(puzzle, step, pit)
    return why.page(
        game.rules,
        moves,
        number,
        players=narration.sides(),
        style=style,
        bottom=Side.SOUTH,
        action="puzzle_why_step",
        asked=(puzzle.id, step, pit),
    )


def done(result: PuzzleResult, setting: Setting) -> Card:
    """Show the day's puzzle to someone who has solved it."""
    puzzle = of_the_day(result.day, result.variant)
    said = text.lines(
        "🏆 " + _("You have solved this one."),
        text.dotted(_tries(result), _streak(result.streak)),
        _next_puzzle(setting.next_puzzle_at),
    )
    again = button(_("Play it again"), "puzzle", puzzle.id, 0)
    rows = [_onward(setting.fit, result.day), [again, _study(puzzle)], _extras(puzzle, setting)]
    return Card([_title(puzzle, setting), said, *rows])


def shared(result: PuzzleResult, name: str) -> Note:
    """Tell a channel of a result, naming no move, nor the step at which a miss came."""
    puzzle = of_the_day(result.day, result.variant)
    squares = "🟥" * min(result.misses, _MISSES_DRAWN) + "🟩"
    return Note(
        text.lines(
            _("{player} solved the puzzle of the day.", player=text.bold(text.escape(name))),
            text.dotted(f"{squares} {_tries(result)}", _streak(result.streak)),
            text.small(text.dotted(text.date(result.day), _details(puzzle))),
        ),
        # Translators: A button (verb) that opens the puzzle.
        [button(_("Solve"), "daily", result.day)],
    )


def solvers(found: Solvers, next_puzzle_at: int) -> Card:
    rows = (
        text.dotted(
            f"`{rank}` {text.name(found.names, each.user_id)}",
            _tries(each),
            _streak(each.streak),
        )
        for rank, each in enumerate(found.best, start=1)
    )
    return Card(
        [
            "### " + _("Today's solvers: {n}", n=found.total),
            text.lines(*rows) or _("Nobody here has solved today's puzzle yet."),
            _next_puzzle(next_puzzle_at),
        ]
    )


def _next_puzzle(at: int) -> str:
    # Translators: {when} is a relative time, such as "in 5 minutes".
    return text.small(_("Next puzzle: {when}", when=text.relative(at)))


def _played(puzzle: Puzzle, step: int, pit: str) -> tuple[Game, Sequence[Move]]:
    """Play an answer and what follows it, and return the game and those moves."""
    letters = pit + puzzle.questions[step].lines[pit].moves
    game = puzzle.game_at(step).play_all(letters)
    return game, game.last_moves(len(letters))


def _title(puzzle: Puzzle, setting: Setting) -> str:
    kind = _("Puzzle of the day") if setting.day else _("Puzzle")
    return text.lines(f"### {kind}", text.small(_details(puzzle)))


def _details(puzzle: Puzzle) -> str:
    return text.dotted(variants.title(puzzle.rules), _(DIFFICULTIES[puzzle.difficulty]))


def _task(puzzle: Puzzle) -> str:
    if moves := puzzle.moves_to_win(0):
        return text.sentences(
            # Translators: So many seeds are enough to win the game.
            ngettext(
                "You are 🔵 South, and {n} seed wins.",
                "You are 🔵 South, and {n} seeds win.",
                sum(puzzle.game_at(0).position.places) // 2 + 1,
            ),
            ngettext(
                "Only one move forces a win within {n} move of yours: find it.",
                "Only one move forces a win within {n} moves of yours: find it.",
                moves,
            ),
        )
    return _("You are 🔵 South. Only one move wins: find it.")


def _missed(attempt: Attempt, margin: int | None) -> str:
    pit = variants.pit_name(parse_rules(attempt.puzzle.rules), attempt.pit)
    if margin is None:
        moves = attempt.puzzle.moves_to_win(attempt.step)
        # Translators: {pit} is a wrong answer, such as "C".
        return ngettext(
            "Not {pit}: that forces no win within {n} move.",
            "Not {pit}: that forces no win within {n} moves.",
            moves or 0,
            pit=pit,
        )
    if margin == 0:
        # Translators: {pit} is a wrong answer, such as "C".
        return _("Not {pit}: with best play it is a draw.", pit=pit)
    if margin > 0:
        # Translators: {pit} is a wrong answer, such as "C". {n} counts seeds.
        return ngettext(
            "Not {pit}: with best play you win by {n}.",
            "Not {pit}: with best play you win by {n}.",
            margin,
            pit=pit,
        )
    # Translators: {pit} is a wrong answer, such as "C". {n} counts seeds.
    return ngettext(
        "Not {pit}: with best play you lose by {n}.",
        "Not {pit}: with best play you lose by {n}.",
        -margin,
        pit=pit,
    )


def _solved(margin: int | None) -> str:
    if margin is None:
        return _("Solved! North had no way out.")
    # Translators: {n} counts seeds.
    return ngettext(
        "Solved! With best play you win by {n}.", "Solved! With best play you win by {n}.", margin
    )


def _tip(puzzle: Puzzle, step: int) -> str:
    # Translators: Asks whether the player is new to a game, such as "Kalah". A rule follows.
    opening = _("New to {variant}?", variant=variants.variant_name(puzzle.rules))
    return "💡 " + text.sentences(opening, _key_rule(puzzle, step))


def _key_rule(puzzle: Puzzle, step: int) -> str:
    """Give the first rule that South gains by from here on, or else how the game ends."""
    end = puzzle.game_at(puzzle.difficulty)
    rules = end.rules
    for move in end.last_moves(len(end.moves) - len(puzzle.game_at(step).moves)):
        if move.side is Side.SOUTH and move.all(Capture):
            # Walak-pussa's capture is told as the second half of its relay.
            both = (rulebook.RELAYS.get(rules.sowing), rulebook.CAPTURES[rules.capture])
            return text.sentences(*(_(rule) for rule in both if rule))
        if move.side is Side.SOUTH and move.all(ExtraMove):
            return _(rulebook.EXTRA_MOVE)
    return rulebook.how_it_ends(rules)


def _rating(change: Change) -> str:
    return text.small(
        # Translators: {change} is such as "+12".
        _("Puzzle rating: {rating} ({change})", rating=change.rating, change=text.signed(change.by))
    )


def _own_practice(puzzle: Puzzle, fit: Fit) -> Row:
    """Offer practice in the player's own game under a daily puzzle."""
    if is_for_practice(puzzle):
        return []
    # Translators: A button. {variant} is a game, such as "Kalah".
    label = _("Practise {variant}", variant=variants.variant_name(fit.variant))
    return [button(label, "practice", fit.variant, fit.difficulty)]


def _onward(fit: Fit, day: int | None) -> Row:
    again = ("practice", fit.variant, fit.difficulty)
    share = [button(_("Share result"), "share", day)] if day else []
    return [button(_("Another puzzle"), *again, style=Style.primary), *share]


def _study(puzzle: Puzzle) -> Button:
    return button(_("Study"), "study_puzzle", puzzle.id)


def _tries(result: PuzzleResult) -> str:
    # Translators: A miss is a wrong answer.
    return ngettext("{n} miss", "{n} misses", result.misses) if result.misses else _("first try")


def _go_on(puzzle: Puzzle, step: int) -> str:
    return _("Find the best move ({n} of {total}).", n=step + 1, total=puzzle.difficulty)


def _streak(days: int) -> str:
    # Translators: Days in a row on which the puzzle was solved.
    return "🔥 " + ngettext("{n}-day streak", "{n}-day streak", days)


def _extras(puzzle: Puzzle, setting: Setting) -> Row:
    # Translators: A button that lists who has solved the puzzle.
    board = [button(_("Solvers"), "solvers")] if setting.day and setting.in_server else []
    return [*board, position.rules_button(puzzle.rules)]
