"""Why?: a turn one lap at a time, with the rule beside each picture."""

from collections.abc import Sequence
from functools import partial

from bot.chat import text
from bot.chat.message import Button, Card, Part, Picture, button, stepper
from bot.games.views import captures, endings, narration, phrases, position, rulebook, tuzdyks
from bot.i18n import _
from engine import Move, Rules, Side, sowing
from engine.stages import Stage, stages
from engine.steps import Capture, Drop, End, Lift, NewTuzdyk, Spared, Toll
from renderer import render_stage
from storage.people import BoardStyle


def ask(game_id: int, played: int, count: int) -> Button:
    """Make the Why? button for the last `count` of `played` moves, whatever is played later."""
    # Translators: A short button that explains the last move.
    return button(_("Why?"), "why", game_id, played, count)


def undone() -> Card:
    return Card([_("That turn was undone.")])


def page(
    rules: Rules,
    turn: Sequence[Move],
    number: int,
    *,
    players: Sequence[str],
    style: BoardStyle,
    bottom: Side,
    asked: Sequence[int | str],
    action: str = "why_step",
) -> Card:
    """Show stage `number` of `turn`, from 0. Its buttons carry `action` and the values `asked`."""
    every = [(index, stage) for index, move in enumerate(turn) for stage in stages(move)]
    last = len(every) - 1
    number = min(max(number, 0), last)
    index, stage = every[number]
    said, rule = _explain(rules, stage, players)
    where = text.dotted(
        _("Step {n} of {total}", n=number + 1, total=last + 1),
        _("Move {number} of {total}", number=index + 1, total=len(turn)) if turn[1:] else None,
    )
    return Card(
        [
            text.small(where),
            _board(rules, stage, style, bottom),
            # Above the words, whose length varies, so that Next stays under the thumb.
            # Translators: A short button: the next step or page.
            stepper(number, last, _("Next"), action, *asked) if last else None,
            # Translators: {rule} is one or more whole sentences.
            text.lines(said, "> " + _("**Rule:** {rule}", rule=rule)),
            [position.rules_button(str(rules))],
        ],
        phrases.COLOURS[stage.move.side],
    )


def _board(rules: Rules, stage: Stage, style: BoardStyle, bottom: Side) -> Part:
    words = position.in_words(stage.after, rules)
    if style == "text":
        return text.lines(*words)
    return Picture(text.sentences(*words), partial(render_stage, rules, stage, bottom=bottom))


def _explain(rules: Rules, stage: Stage, players: Sequence[str]) -> tuple[str, str]:
    """What happened in a stage, and the rule behind it."""
    move = stage.move
    match stage.steps[0]:
        case Lift() as lift:
            last = [step.place for step in stage.steps if isinstance(step, Drop)][-1]
            sowed = text.sentences(
                narration.lifting(move, lift, players, rules),
                narration.landing(move, last, players, rules),
            )
            then, rule = _after_lap(rules, stage, last, players)
            basics = rulebook.how_to_sow(rules) if stage.number == 0 else None
            told = (sowed, *tuzdyks.tolls(move, players), then)
            toll = _(rulebook.TOLL) if move.all(Toll) else None
            return text.sentences(*told), text.sentences(basics, toll, rule)
        case Capture():
            said = (
                captures.reason(move, players, rules),
                *narration.aftermath(move, players, rules),
            )
            if move.all(NewTuzdyk):
                return text.sentences(*said), text.sentences(_(rulebook.TUZDYK), _(rulebook.TOLL))
            return text.sentences(*said), _capture_rule(rules, move)
        case End():
            said = (endings.cause(move, players), endings.sweep(move, players))
            return text.sentences(*said), rulebook.how_it_ends(rules)
        case _:
            return endings.new_round(move, players), _(rulebook.ROUNDS)


def _after_lap(rules: Rules, stage: Stage, last: int, players: Sequence[str]) -> tuple[str, str]:
    """What follows from a lap's last seed, and the rule that says so."""
    move, relay = stage.move, rulebook.RELAYS.get(rules.sowing)
    if relay and stage.number + 1 < move.laps:
        if rules.sowing is sowing.pussa_kanawa:
            return _("The next pit has seeds, so the sowing goes on."), _(relay)
        return _("That pit had seeds, so the sowing goes on."), _(relay)
    capturing = _capture_rule(rules, move)
    if move.all(Capture):
        return _("That leads to a capture."), capturing
    then = text.sentences(*narration.aftermath(move, players, rules))
    if last >= len(move.before.pits):
        return then, _(rulebook.EXTRA_MOVE)
    if move.all(Spared):
        return then, _(rulebook.NEVER_ALL)
    return text.sentences(_("The move ends there, with no capture."), then), capturing


def _capture_rule(rules: Rules, move: Move) -> str:
    """With the relay's rule, where there is one: it says why the sowing stopped."""
    relay = rulebook.RELAYS.get(rules.sowing)
    used = next((step.rule for step in move.all(Capture)), None)
    return text.sentences(relay and _(relay), *rulebook.how_to_capture(rules, used))
