"""A lesson of /learn, before and after the learner's press."""

from bot.chat import text
from bot.chat.message import Card, Row, Style, button
from bot.games.rules import variants
from bot.games.views import narration, phrases, position
from bot.i18n import _, ngettext
from bot.learning.views.curriculum import COURSES
from engine import Game, Side, new_game
from storage.people import BoardStyle


def start_of(variant: str, number: int) -> Game:
    lesson = COURSES[variant][number]
    return new_game(lesson.rules, lesson.position)


def task(variant: str, number: int, style: BoardStyle) -> Card:
    game = start_of(variant, number)
    return Card(
        [
            _title(variant, number),
            position.board(game, style),
            _(COURSES[variant][number].task),
            *position.move_buttons(game, "try", variant, number, style=style),
        ],
        phrases.COLOURS[Side.SOUTH],
    )


def outcome(variant: str, number: int, after: Game, style: BoardStyle) -> Card:
    lesson, move = COURSES[variant][number], after.last_move
    assert move is not None
    again = button(_("Try again"), "lesson", variant, number)
    buttons: Row
    if lesson.nudge and not lesson.goal(move, after):
        verdict, buttons = f"❌ {_(lesson.nudge)}", [again]
    elif number + 1 < len(COURSES[variant]):
        onward = button(_("Next"), "lesson", variant, number + 1, style=Style.primary)
        verdict, buttons = f"✅ {_(lesson.moral)}", [onward, again]
    else:
        ready = _("That is all you need. Ready for a game?")
        verdict = text.lines(f"✅ {_(lesson.moral)}", _how_to_win(after), ready)
        play = button(_("Play level 1"), "first_game", variant, style=Style.success)
        buttons = [play, position.rules_button(variant)]
    told = narration.story([move], narration.sides(), after.rules)
    return Card([_title(variant, number), position.board(after, style), told, verdict, buttons])


def _how_to_win(game: Game) -> str:
    total = sum(game.position.places)
    # Translators: Both numbers count seeds: 25 of the 48.
    return "🏆 " + ngettext(
        "You win by ending with more seeds than your opponent. {n} of the {total} is enough.",
        "You win by ending with more seeds than your opponent. {n} of the {total} are enough.",
        total // 2 + 1,
        total=total,
    )


def _title(variant: str, number: int) -> str:
    course = COURSES[variant]
    # Translators: {variant} is a game, such as "Kalah".
    where = _(
        "Learn {variant}, step {n} of {total}. You are 🔵 South.",
        variant=variants.variant_name(variant),
        n=number + 1,
        total=len(course),
    )
    return text.lines(f"### {_(course[number].title)}", text.small(where))
