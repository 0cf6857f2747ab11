"""Questions of one move: positions that people set, and a player's own mistakes."""

from collections.abc import Mapping, Sequence
from math import ceil

from bot.chat import text
from bot.chat.message import Card, Part, Row, Style, button, pager
from bot.games.rules import variants
from bot.games.views import narration, position
from bot.i18n import _, ngettext
from bot.learning.rules.mistakes import Exercise
from bot.learning.rules.practice import BY_RATING
from bot.learning.rules.set_positions import Post
from engine import Game, Side
from storage.people import BoardStyle
from storage.set_positions import Try

TRIES_A_PAGE = 25


def posted(post: Post) -> Card:
    """Show a position to a whole channel. It says nothing of the game that it came from."""
    state, position_id = post.state, post.position.id
    setter = text.name(post.names, post.position.user_id)
    return Card(
        [
            # Translators: Who posted this position as a puzzle.
            _heading(_("Find the best move"), state, _("Set by {player}", player=setter)),
            position.board(state, "still", moves=[], bottom=_mover(state)),
            text.lines(
                _("{player} to move.", player=narration.sides()[_mover(state)]),
                _goal(post),
                _("Solved so far: {n}", n=post.solvers),
            ),
            [
                button(_("Try it"), "try_position", position_id, style=Style.primary),
                # Translators: A button. Keep it short.
                button(_("Who tried"), "position_tries", position_id, 0),
            ],
        ]
    )


def question(post: Post, style: BoardStyle) -> Card:
    setter = text.name(post.names, post.position.user_id)
    warning = _("You have one try, and {player} will see your name and your move.", player=setter)
    return Card(
        [
            _heading(_("Find the best move"), post.state),
            _goal(post),
            *_asking(post.state, style, warning, "answer_position", post.position.id),
            [position.rules_button(post.position.rules)],
        ]
    )


def outcome(post: Post, pit: str, style: BoardStyle) -> Card:
    heading = _heading(_("Find the best move"), post.state)
    return Card([heading, *_answered(post.state, pit, post.position.best, style)])


def results(post: Post, tries: Sequence[Try], names: Mapping[int, str], page: int) -> Card:
    pages = ceil(len(tries) / TRIES_A_PAGE)
    page = max(min(page, pages - 1), 0)
    rows = (
        text.dotted(
            f"{'✅' if each.pit in post.position.best else '❌'} {text.name(names, each.user_id)}",
            _pits(post.state, each.pit),
        )
        for each in tries[page * TRIES_A_PAGE : (page + 1) * TRIES_A_PAGE]
    )
    return Card(
        [
            text.lines(
                # Translators: {n} people solved it, of {total} who tried.
                "### " + _("Solved: {n} of {total}", n=post.solvers, total=len(tries)),
                _best(post.state, post.position.best),
            ),
            text.lines(*rows) or _("Nobody has tried it yet."),
            # Translators: The position stops taking answers. {when} is a relative time, such as
            # "in 5 minutes".
            text.small(_("It closes {when}.", when=text.relative(post.position.closes_at))),
            pager(page, pages, "position_tries", post.position.id),
        ]
    )


def mistake(exercise: Exercise, style: BoardStyle) -> Card:
    task = _("You missed the best move here. Can you find it now?")
    where = (exercise.game.id, exercise.mistake.number)
    return Card(
        [
            _own_heading(exercise),
            *_asking(exercise.state, style, task, "answer_mistake", *where),
            [*_another(exercise, Style.secondary), position.rules_button(exercise.game.rules)],
        ]
    )


def mistake_outcome(exercise: Exercise, pit: str, style: BoardStyle) -> Card:
    state, best, number = exercise.state, exercise.mistake.best, exercise.mistake.number
    played = _("In the game you played {pit}.", pit=_pits(state, exercise.game.moves[number]))
    again = None if pit in best else _("This position will come back another day.")
    return Card(
        [
            _own_heading(exercise),
            *_answered(state, pit, best, style),
            text.small(text.sentences(played, again)),
            [
                *_another(exercise, Style.primary),
                button(_("Study"), "study_mistake", exercise.game.id, number),
            ],
        ]
    )


def _heading(title: str, state: Game, detail: str | None = None) -> str:
    details = text.dotted(variants.title(str(state.rules)), detail)
    return text.lines(f"### {title}", text.small(details))


def _goal(post: Post) -> str | None:
    if not (moves := post.position.win_within):
        return None
    return ngettext(
        "Only one move forces a win within {n} move.",
        "Only one move forces a win within {n} moves.",
        moves,
    )


def _own_heading(exercise: Exercise) -> str:
    ended = text.relative(exercise.game.finished_at or 0)
    return _heading(_("From your own game"), exercise.state, ended)


def _another(exercise: Exercise, style: Style) -> Row:
    return [button(_("Another puzzle"), "practice", exercise.game.variant, BY_RATING, style=style)]


def _asking(state: Game, style: BoardStyle, task: str, action: str, *values: int) -> list[Part]:
    bottom = _mover(state)
    return [
        position.board(state, style, moves=[], bottom=bottom),
        # Translators: {side} is "South" or "North".
        text.sentences(_("You play {side}.", side=narration.sides()[bottom]), task),
        *position.move_buttons(state, action, *values, bottom=bottom, style=style),
    ]


def _answered(state: Game, pit: str, best: str, style: BoardStyle) -> list[Part]:
    """Play the move that was tried if it is right, and otherwise the one that is."""
    after = state.play(pit if pit in best else best[0])
    verdict = (
        "✅ " + _("{pit} is right.", pit=_pits(state, pit))
        if pit in best
        # Translators: {pit} is a wrong answer, such as "C".
        else "❌ " + _("Not {pit}.", pit=_pits(state, pit))
    )
    told = narration.story(
        after.last_moves(1), narration.sides(), state.rules, pictured=style != "text"
    )
    return [
        text.sentences(verdict, None if pit == best else _best(state, best)),
        position.board(after, style, bottom=_mover(state)),
        told,
    ]


def _best(state: Game, best: str) -> str:
    if best[1:]:
        return _("These moves are equally good: {pits}.", pits=_pits(state, best))
    return _("The best move is {pit}.", pit=_pits(state, best))


def _pits(state: Game, letters: str) -> str:
    return text.listing(text.bold(variants.pit_name(state.rules, each)) for each in letters)


def _mover(state: Game) -> Side:
    assert state.turn is not None
    return state.turn
