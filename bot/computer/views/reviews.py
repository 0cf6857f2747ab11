"""The review of a finished game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby

from bot.chat import text
from bot.chat.message import Button, Card, Part, Picture, Style, button
from bot.computer.rules.coaching import Comparison, Continuation
from bot.computer.rules.reviews import Mistake, Review, SecondTry, packed
from bot.computer.views import advice, claims
from bot.games.rules.details import GameDetails
from bot.games.rules.variants import pit_name
from bot.games.views import headlines, narration, phrases, position
from bot.i18n import _, ngettext
from engine import Game, Move, Rules, Side
from engine.advice import MOST_TURNS
from engine.steps import Capture, Sweep
from renderer import render_choice
from renderer.charts import render_lead

# How many points of a review's chart are put into words.
_LEADS_TOLD = 12


def review(details: GameDetails, found: Review, comparison: Comparison | None) -> Card:
    """Show the costliest mistake, which `comparison` explains, and then the whole game's chart."""
    names = headlines.players(details)
    in_words = _leads_in_words(found)
    flagged = sorted(mistake.number for mistake in found.mistakes)
    chart = Picture(in_words, partial(render_lead, found.leads, found.proven, flagged))
    # Translators: Under a chart. {south} and {north} are players' names.
    legend = _(
        "Who was winning, move by move: up for 🔵 {south}, down for 🔶 {north}. "
        "Where the line is dotted, it is the computer's guess.",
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
            _title(details),
            advice.caveat(found.is_rough and not all(found.proven)),
            *(_mistake(details, found.mistakes, comparison) if comparison else ()),
            None if found.mistakes or closed else _("No costly move was found. Well played!"),
            *([in_words] if details.style == "text" else [chart, text.small(legend)]),
            left_out if closed else None,
            None if found.mistakes else [_study(details, 0)],
        ]
    )


def next_mistake(details: GameDetails, mistakes: Sequence[Mistake], comparison: Comparison) -> Card:
    return Card([_title(details), *_mistake(details, mistakes, comparison)])


def retry(details: GameDetails, before: Game, better: str, tried: SecondTry | None = None) -> Card:
    """Show a position from a review without its marks, to be played again."""
    assert before.turn is not None
    number, bottom, rules = len(before.moves), details.bottom, before.rules
    played = details.state.moves[number]
    title = "### " + _("Game {game}, move {number}", game=details.game.id, number=number + 1)
    if tried and not tried.cost:
        after = before.play(tried.pit)
        pit = pit_name(rules, tried.pit)
        # This search is deeper than the review's, and may take its judgement back.
        verdict = (
            _("On a closer look, **{pit}** was no mistake.", pit=pit)
            if tried.pit == played
            else _("Yes, **{pit}** is a good move.", pit=pit)
        )
        parts: list[Part] = [
            position.board(after, details.style, bottom=bottom),
            text.lines(
                narration.story(after.last_moves(1), narration.sides(), rules),
                "✅ " + verdict,
                _why(tried.comparison, rules) if tried.comparison else None,
            ),
            [_step_through(details, before, tried.comparison.better)] if tried.comparison else [],
        ]
    else:
        # Translators: {side} is "South" or "North", and {pit} a pit, such as "C".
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


def _why(comparison: Comparison, rules: Rules) -> str:
    reason = comparison.reason
    return text.sentences(*claims.claim(reason, rules)) if reason else claims.too_deep()


def _miss(tried: SecondTry, rules: Rules) -> str:
    # Translators: {pit} is a move, such as "C". {certainty} is "proven" or "estimated".
    cost = ngettext(
        "{pit} costs {n} seed ({certainty}). Try another.",
        "{pit} costs {n} seeds ({certainty}). Try another.",
        tried.cost,
        pit=pit_name(rules, tried.pit),
        certainty=advice.certainty(tried.exact),
    )
    # The claim's other half would give the answer away.
    reason = tried.comparison and tried.comparison.reason
    return text.lines("❌ " + cost, claims.claim(reason, rules).worse if reason else None)


def _title(details: GameDetails) -> str:
    # Translators: {game} is the game's number.
    return "### " + _("Review of game {game}", game=details.game.id)


def _mistake(
    details: GameDetails, mistakes: Sequence[Mistake], comparison: Comparison
) -> Iterator[Part]:
    """Explain the first of these mistakes, with a button that leads on to the rest."""
    mistake, *rest = mistakes
    before, reason, rules = mistake.before, comparison.reason, mistake.before.rules
    assert before.turn is not None
    yield _cost(mistake, headlines.players(details)[before.turn])
    better = "✅ " + _("Better was **{pit}**.", pit=pit_name(rules, mistake.better.best))
    choice = _choice(details, mistake)
    if reason is None:
        yield from (choice, text.sentences(better, claims.too_deep()))
    else:
        claim = claims.claim(reason, rules)
        worse, better = "❌ " + claim.worse, text.lines(better, claim.better)
        if reason.is_given:
            shown, how = _played_out(details, before, reason.worse, before.turn.other)
            yield from (shown, text.lines(worse, how), better, choice)
        else:
            shown, how = _played_out(details, before, reason.better, before.turn)
            yield from (choice, worse, text.lines(better, how), shown)
    game_id, number = details.game.id, len(before.moves)
    yield [
        _step_through(details, before, comparison.worse),
        _step_through(details, before, comparison.better),
    ]
    yield [
        button(_("Try again"), "retry", game_id, number, mistake.better.best, style=Style.primary),
        _study(details, number),
        *([button(_("Next mistake"), "next_mistake", game_id, packed(rest))] if rest else []),
    ]
    # Translators: A button that posts this position as a puzzle for other people.
    yield [button(_("Set for others"), "set_review", game_id, number)]


def _cost(mistake: Mistake, player: str) -> str:
    number, played = mistake.number, pit_name(mistake.before.rules, mistake.played.best)
    if mistake.is_proven:
        # Translators: {player} is a name, of unknown gender. {played} is a pit, such as "C".
        return ngettext(
            "Move {number}: {player} played **{played}**, which cost {n} seed.",
            "Move {number}: {player} played **{played}**, which cost {n} seeds.",
            mistake.cost,
            number=number,
            player=player,
            played=played,
        )
    # Translators: {player} is a name, of unknown gender. {played} is a pit, such as "C".
    return ngettext(
        "Move {number}: {player} played **{played}**, which cost about {n} seed.",
        "Move {number}: {player} played **{played}**, which cost about {n} seeds.",
        mistake.cost,
        number=number,
        player=player,
        played=played,
    )


def _played_out(
    details: GameDetails, before: Game, turns: Sequence[str], winner: Side
) -> tuple[Part, str]:
    """Animate some turns, and tell in small print the one that won the most for `winner`."""
    # Of a line that runs to the game's end, only the last turn is shown.
    if len(turns) > 2 * MOST_TURNS:
        before, turns = before.play_all("".join(turns[:-1])), turns[-1:]
    letters = "".join(turns)
    stages = list(accumulate(letters, Game.play, initial=before))
    moves = [stage.last_move for stage in stages[1:] if stage.last_move]
    runs = [list(run) for _side, run in groupby(moves, lambda move: move.side)]

    def prize(run: list[Move]) -> int:
        steps = (step for move in run for step in move.steps)
        return sum(s.seeds for s in steps if isinstance(s, Capture | Sweep) and s.side is winner)

    telling = max(reversed(runs), key=prize)
    line = advice.best_line(Continuation(letters), before.rules) if runs[2:] else None
    how = narration.brief(telling, headlines.players(details), before.rules)
    shown = position.board(
        stages[-1], details.style, moves=moves, bottom=details.bottom, brief=bool(runs[2:])
    )
    return shown, text.lines(line and text.small(line), text.small(how))


def _choice(details: GameDetails, mistake: Mistake) -> Part:
    before, played, better = mistake.before, mistake.played.best, mistake.better.best
    shown = position.board(before, details.style, moves=[])
    if not isinstance(shown, Picture):
        return shown
    # Translators: {played} and {better} are pits. A tick is a check mark.
    marks = _(
        "A cross marks {played}, and a tick {better}.",
        played=pit_name(before.rules, played),
        better=pit_name(before.rules, better),
    )
    draw = partial(render_choice, before, played, better, bottom=details.bottom)
    return replace(shown, alt=text.sentences(shown.alt, marks), still=draw)


def _step_through(details: GameDetails, before: Game, line: str) -> Button:
    # Translators: A button that shows, move by move, what follows the move {pit}.
    label = _("Step through {pit}", pit=pit_name(before.rules, line[0]))
    return button(label, "step_through", details.game.id, len(before.moves), line)


def _study(details: GameDetails, number: int) -> Button:
    # Translators: A button (verb) that opens the study board.
    return button(_("Study"), "study_game", details.game.id, number)


def _leads_in_words(found: Review) -> str:
    last = len(found.leads) - 1
    moves = sorted({last * step // _LEADS_TOLD for step in range(_LEADS_TOLD + 1)})
    told = (
        # Translators: An item of a list. {lead} is seeds, such as "+3". {certainty} is "proven" or
        # "estimated".
        _(
            "after move {number}, {lead} ({certainty})",
            number=move,
            lead=text.signed(lead),
            certainty=advice.certainty(found.proven[move]),
        )
        for move in moves
        if (lead := found.leads[move]) is not None
    )
    # Translators: {leads} is a list of "after move 4, +3 (proven)".
    return _("South's final lead with best play: {leads}.", leads=_("; ").join(told))
