"""Messages that call a player to a board. All of these are shared messages."""

from typing import Literal

from bot.i18n import N_, _, speaking
from bot.services.matches import Match
from bot.views import text, variants
from bot.views.message import Note

Kind = Literal["accepted", "paired", "turn", "warning"]
_CALLS: dict[Kind, str] = {
    "accepted": N_("{you}, {opponent} accepted your challenge to {variant}."),
    "paired": N_("{you} and {opponent}, your tournament game has begun. {you} moves first."),
    "turn": N_("{you}, it is your move against {opponent} in {variant}."),
    "warning": N_("{you}, your time against {opponent} in {variant} runs out {when}."),
}


def call(match: Match, user_id: int, kind: Kind) -> Note:
    row = match.row
    other, both = row.opponent_of(user_id), kind == "paired"
    with speaking(row.language):
        said = _(
            _CALLS[kind],
            you=text.mention(user_id),
            opponent=text.mention(other) if both else text.name(match.names, other),
            variant=variants.variant_name(row.variant),
            when=text.relative(row.deadline or 0),
        )
        link = text.labelled(_("Go to the board"), text.board_link(row))
        return Note(
            f"{said} {link}",
            ping=row.players if both else (user_id,),
        )


def thread_name(match: Match) -> str:
    south, north = (text.bare_name(match.names, player) for player in match.row.players)
    with speaking(match.row.language):
        return _versus(match, south, north)[:100]


def signpost(match: Match, thread_id: int | None = None) -> Note:
    """What stays in the channel when a game goes to its own thread."""
    south, north = (text.name(match.names, player) for player in match.row.players)
    with speaking(match.row.language):
        return Note(
            text.dotted(_versus(match, south, north), f"<#{thread_id}>" if thread_id else None)
        )


def _versus(match: Match, south: str, north: str) -> str:
    variant = variants.variant_name(match.row.variant)
    return _("{variant}: {south} vs {north}", variant=variant, south=south, north=north)
