"""What a move has to do with tuzdyks, in words."""

from collections.abc import Iterator, Sequence

from bot.i18n import _, ngettext
from engine import Move
from engine.stages import stages
from engine.steps import Capture, Toll


def tolls(move: Move, players: Sequence[str]) -> Iterator[str]:
    for step in move.all(Toll):
        yield ngettext(
            "{player}'s tuzdyk took {n} seed.",
            "{player}'s tuzdyk took {n} seeds.",
            step.seeds,
            player=players[step.side],
        )


def denied(move: Move) -> Iterator[str]:
    """Why a last seed that made 3 in the other row won no tuzdyk, if that happened."""
    board, last = move.before, move.landing
    row = board.row(move.side.other)
    if last not in row or move.all(Capture) or next(stages(move)).after.pits[last] != 3:
        return
    if board.tuzdyk(move.side) is not None:
        # Translators: The last seed brought a pit to 3 seeds.
        yield _("That made 3, but a player has only one tuzdyk.")
    elif last == row[-1]:
        yield _("That made 3, but a row's last pit cannot be a tuzdyk.")
    else:
        yield _("That made 3, but the two tuzdyks cannot have the same number.")
