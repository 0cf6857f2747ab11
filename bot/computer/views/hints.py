"""A hint, and the question that comes before one."""

from bot.chat import text
from bot.chat.message import Note, Style, button
from bot.computer.rules.hints import Hint
from bot.computer.views import advice, claims
from bot.games.rules.variants import pit_name
from bot.games.views import phrases
from bot.i18n import _


def hint(given: Hint) -> Note:
    best, rules = given.best, given.rules
    line = advice.best_line(given.line, rules)
    ending = _(
        "With best play {ending} ({certainty}).",
        ending=phrases.ending(best.margin),
        certainty=advice.certainty(best.exact),
    )
    return Note(
        text.lines(
            "💡 " + _("Try **{pit}**.", pit=pit_name(rules, best.best)),
            _why(given),
            line and text.small(line),
            text.small(ending),
            advice.caveat(given.is_rough and not best.exact),
        )
    )


def _why(given: Hint) -> str:
    if given.is_forced:
        return _("It is the only move.")
    if not given.comparison:
        return _("The other moves look just as good.")
    reason = given.comparison.reason
    return text.sentences(*claims.claim(reason, given.rules)) if reason else claims.too_deep()


def confirm_help(label: str, action: str, *values: int) -> Note:
    said = _("With a hint or an undo, a win in this game won't count on the leaderboard.")
    return Note(
        said,
        [button(label, action, *values, style=Style.primary), button(_("Keep playing"), "dismiss")],
    )
