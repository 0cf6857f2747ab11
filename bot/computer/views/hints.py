"""A hint, and the question that comes before one."""

from bot.chat import text
from bot.chat.message import Note, Style, button
from bot.computer.rules.hints import Hint
from bot.computer.views import advice
from bot.games.rules.variants import pit_name
from bot.games.views import phrases
from bot.i18n import _


def hint(given: Hint) -> Note:
    found, rules = given.found, given.rules
    line, why = advice.best_line(given.line, rules), advice.why(given.merits, rules)
    ending = _(
        "With best play {ending} ({certainty}).",
        ending=phrases.ending(found.margin),
        certainty=advice.certainty(found.exact),
    )
    return Note(
        text.lines(
            "💡 " + _("Try **{pit}**: {why}.", pit=pit_name(rules, found.best), why=why),
            line and text.small(line),
            text.small(ending),
            advice.caveat(given.is_rough and not found.exact),
        )
    )


def confirm_help(label: str, action: str, *values: int) -> Note:
    said = _("With a hint or an undo, a win in this game won't count on the leaderboard.")
    return Note(
        said,
        [button(label, action, *values, style=Style.primary), button(_("Keep playing"), "dismiss")],
    )
