"""The review of a finished game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.chat import text
from bot.chat.message import Button, Card, Part, Picture, Style, button
from bot.computer.rules.reviews import Mistake, Review, SecondTry
from bot.computer.views import advice
from bot.games.rules.details import GameDetails
from bot.games.rules.variants import pit_name
from bot.games.views import headlines, narration, phrases, position
from bot.i18n import _, ngettext
from engine import Game, Rules
from engine.advice import merits
from renderer import render_choice
from renderer.charts import render_lead

# How many points of a review's chart are put into words.
_LEADS_TOLD = 12


def review(details: GameDetails, found: Review) -> Card:
    names = headlines.players(details)
    in_words = _leads_in_words(found)
    flagged = sorted(mistake.number for mistake in found.mistakes)
    chart = Picture(in_words, partial(render_lead, found.leads, found.proven, flagged))
    legend = _(
        "The final lead with best play, move by move: up for 🔵 {south}, down for 🔶 {north}. "
        "A solid line is proven, and a dotted one is estimated.",
        south=names[0],
        north=names[1],
    )
    closed = found.leads.count(None)
    left_out = ngettext(
        "{n} position is left out: it is from your rated game, or today's puzzle or duel.",
        "{n} positions are left out: they are from your rated game, or today's puzzle or duel.",
        closed,
    )
    return Card(
        [
            "### " + _("Review of game {game}", game=details.game.id),
            *([in_words] if details.style == "text" else [chart, text.small(legend)]),
            left_out if closed else None,
            advice.caveat(found.is_rough and not all(found.proven)),
            text.bold(_("The costliest moves, worst first")) if found.mistakes else None,
            None if found.mistakes or closed else _("No costly move was found. Well played!"),
            *(part for each in found.mistakes for part in _mistake(details, each)),
            None if found.mistakes else [_study(details, 0)],
        ]
    )


def retry(details: GameDetails, before: Game, better: str, tried: SecondTry | None = None) -> Card:
    """A position from a review, to be played again without its marks."""
    assert before.turn is not None
    number, bottom, rules = len(before.moves), details.bottom, before.rules
    played = details.state.moves[number]
    title = "### " + _("Game {game}, move {number}", game=details.game.id, number=number + 1)
    if tried and not tried.cost:
        after = before.play(tried.pit)
        why = advice.why(merits(before, tried.pit, tried.line.moves[1:]), rules)
        line, pit = advice.best_line(tried.line, rules), pit_name(rules, tried.pit)
        # This search is deeper than the review's, and may take its judgement back.
        verdict = (
            _("On a closer look, **{pit}** was no mistake: {why}.", pit=pit, why=why)
            if tried.pit == played
            else _("Yes, **{pit}**: {why}.", pit=pit, why=why)
        )
        parts: list[Part] = [
            position.board(after, details.style, bottom=bottom),
            text.lines(
                narration.story(after.last_moves(1), narration.sides(), rules),
                "✅ " + verdict,
                line and text.small(line),
            ),
        ]
    else:
        ask = _(
            "{side} played {pit} here. Find a better move.",
            side=narration.sides()[before.turn],
            pit=pit_name(rules, played),
        )
        here = (details.game.id, number, better)
        parts = [
            position.board(before, details.style, moves=[], bottom=bottom),
            text.lines(ask, _miss(tried, rules) if tried else None),
            *position.move_buttons(before, "guess", *here, bottom=bottom, style=details.style),
        ]
    caveat = advice.caveat(bool(tried and tried.is_rough and not tried.exact))
    return Card([title, *parts, [_study(details, number)], caveat], phrases.COLOURS[before.turn])


def _miss(tried: SecondTry, rules: Rules) -> str:
    return "❌ " + _(
        "{pit} costs {seeds} ({certainty}). Try another.",
        pit=pit_name(rules, tried.pit),
        seeds=phrases.seeds(tried.cost),
        certainty=advice.certainty(tried.exact),
    )


def _mistake(details: GameDetails, mistake: Mistake) -> Iterator[Part]:
    before, played, better = mistake.before, mistake.played.best, mistake.better.best
    assert before.turn is not None
    rules = before.rules
    line = advice.best_line(mistake.line, rules)
    pits = {"played": pit_name(rules, played), "better": pit_name(rules, better)}
    yield text.lines(
        _(
            "Move {number}: {player} played {played}, which cost {seeds} ({certainty}). "
            "Better was **{better}**: {why}.",
            number=mistake.number,
            player=headlines.players(details)[before.turn],
            seeds=phrases.seeds(mistake.cost),
            certainty=advice.certainty(mistake.is_proven),
            why=advice.why(
                merits(before, better, mistake.line.moves[1:], instead_of=played), rules
            ),
            **pits,
        ),
        line and text.small(line),
    )
    shown = position.board(before, details.style, moves=[])
    if isinstance(shown, Picture):
        marks = _("A cross marks {played}, and a tick {better}.", **pits)
        draw = partial(render_choice, before, played, better, bottom=details.bottom)
        shown = replace(shown, alt=text.sentences(shown.alt, marks), still=draw)
    yield shown
    number = len(before.moves)
    again = ("retry", details.game.id, number, better)
    yield [button(_("Try again"), *again, style=Style.primary), _study(details, number)]


def _study(details: GameDetails, number: int) -> Button:
    return button(_("Study"), "study_game", details.game.id, number)


def _leads_in_words(found: Review) -> str:
    last = len(found.leads) - 1
    moves = sorted({last * step // _LEADS_TOLD for step in range(_LEADS_TOLD + 1)})
    told = (
        _(
            "after move {number}, {lead} ({certainty})",
            number=move,
            lead=text.signed(lead),
            certainty=advice.certainty(found.proven[move]),
        )
        for move in moves
        if (lead := found.leads[move]) is not None
    )
    return _("South's final lead with best play: {leads}.", leads=_("; ").join(told))
