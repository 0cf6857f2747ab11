"""Hints, reviews and analysis."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.i18n import _
from bot.services.computer.coaching import Hint, Mistake, Review
from bot.services.games.details import GameDetails
from bot.views import board, position, text, variants
from bot.views.message import Card, Note, Part, Picture
from engine import Game
from engine.advice import Merits, merits
from engine.search import Analysis
from renderer.charts import render_lead
from storage.people import BoardStyle

# How many points of a review's chart are put into words.
_LEADS_TOLD = 12


def hint(given: Hint) -> Note:
    found = given.found
    return Note(
        text.lines(
            "💡 " + _("Try **{pit}**: {why}.", pit=found.best, why=why(given.merits)),
            text.small(
                _(
                    "With best play {ending} ({certainty}).",
                    ending=text.ending(found.margin),
                    certainty=_certainty(found.exact),
                )
            ),
        )
    )


def analysis(game: Game, values: Sequence[Analysis], style: BoardStyle) -> Card:
    assert game.turn is not None
    rows = (
        text.dotted(text.bold(each.best), text.signed(each.margin), _certainty(each.exact))
        for each in values
    )
    return Card(
        [
            "### " + _("Analysis: {variant}", variant=variants.title(str(game.rules))),
            position.board(game, style),
            text.lines(
                _("{side}'s final lead after each move:", side=text.side_name(game.turn)), *rows
            ),
            [position.rules_button(str(game.rules))],
        ],
        text.COLOURS[game.turn],
    )


def review(details: GameDetails, found: Review) -> Card:
    names = board.players(details)
    in_words = _leads_in_words(found)
    flagged = [mistake.number for mistake in found.mistakes]
    chart = Picture(in_words, partial(render_lead, found.leads, found.proven, flagged))
    legend = _(
        "The final lead with best play, move by move: up for 🔵 {south}, down for 🔶 {north}. "
        "A solid line is proven, and a dotted one is estimated.",
        south=names[0],
        north=names[1],
    )
    return Card(
        [
            "### " + _("Review of game {game}", game=details.stored.id),
            *([in_words] if details.style == "text" else [chart, text.small(legend)]),
            *(part for each in found.mistakes for part in _mistake(each, names, details.style)),
            None if found.mistakes else _("No costly move was found. Well played!"),
        ]
    )


def why(seen: Merits) -> str:
    reasons = [
        _("it earns an extra move") if seen.extra_move else None,
        _("it captures {seeds}", seeds=text.seeds(seen.captured)) if seen.captured else None,
        _("it stops a capture of {seeds}", seeds=text.seeds(seen.stopped))
        if seen.stopped
        else None,
        _("it sows {seeds} into the store", seeds=text.seeds(seen.banked))
        if seen.banked > 1
        else None,
    ]
    return _("; ").join(filter(None, reasons)) or _("it pays off later")


def _mistake(mistake: Mistake, names: Sequence[str], style: BoardStyle) -> Iterator[Part]:
    before, better = mistake.before, mistake.better
    assert before.turn is not None
    yield _(
        "Move {number}: {player} played {played}, which cost {seeds} ({certainty}). "
        "Better was **{better}**: {why}.",
        number=mistake.number,
        player=names[before.turn],
        played=mistake.played.best,
        seeds=text.seeds(mistake.cost),
        certainty=_certainty(better.exact and mistake.played.exact),
        better=better.best,
        why=why(merits(before, better.best)),
    )
    # Without the rings of the move before, which would be taken for this one.
    yield position.board(replace(before, last_move=None), style)


def _leads_in_words(found: Review) -> str:
    last = len(found.leads) - 1
    moves = sorted({last * step // _LEADS_TOLD for step in range(_LEADS_TOLD + 1)})
    told = (
        _(
            "after move {number}, {lead} ({certainty})",
            number=move,
            lead=text.signed(found.leads[move]),
            certainty=_certainty(found.proven[move]),
        )
        for move in moves
    )
    return _("South's final lead with best play: {leads}.", leads=_("; ").join(told))


def _certainty(exact: bool) -> str:
    return _("proven") if exact else _("estimated")
