"""Messages that call a player to a board, in that player's language."""

from bot.i18n import N_, _, speaking
from bot.services.games.calls import Calling
from bot.services.games.details import GameDetails
from bot.views import controls, headlines, narration, text, variants
from bot.views.message import Note
from storage.alerts import Call

_CALLS: dict[Call, str] = {
    "accepted": N_("{you}, {opponent} accepted your challenge to {variant}."),
    "paired": N_("{you} and {opponent}, your tournament game has begun. {you} moves first."),
    "turn": N_("{you}, it is your move against {opponent} in {variant}."),
    "warning": N_("{you}, your time against {opponent} in {variant} runs out {when}."),
    "offer": N_("{you}, {opponent} is waiting for your answer in {variant}."),
    "result": N_("{you}, your game of {variant} against {opponent} is over."),
}


def call(calling: Calling) -> Note:
    details = calling.details
    with speaking(calling.language):
        link = text.labelled(_("Go to the board"), text.link(details.posting))
        if calling.call == "result":
            said = text.lines(headlines.result(details), f"{_headline(calling)} {link}")
            return Note(said, controls.what_next(details.stored), _pinged(calling))
        said = text.sentences(_headline(calling), *_news(calling))
        return Note(f"{said} {link}", ping=_pinged(calling))


def on_board(calling: Calling) -> Note:
    """The line above a board that does the calling itself."""
    with speaking(calling.language):
        return Note(_headline(calling), ping=_pinged(calling))


def _pinged(calling: Calling) -> tuple[int, ...]:
    return calling.details.stored.players if calling.call == "paired" else (calling.user_id,)


def _is_turn(calling: Calling) -> bool:
    """An offer's call replaces the turn's, so it must not hide that their clock is running."""
    is_to_move = calling.details.stored.mover_id == calling.user_id
    return calling.call == "turn" or (calling.call == "offer" and is_to_move)


def _headline(calling: Calling) -> str:
    details = calling.details
    other = details.stored.opponent_of(calling.user_id)
    return _(
        _CALLS["turn" if _is_turn(calling) else calling.call],
        you=text.mention(calling.user_id),
        opponent=text.mention(other)
        if calling.call == "paired"
        else text.name(details.names, other),
        variant=variants.variant_name(details.stored.variant),
        when=text.relative((details.clock and details.clock.deadline) or 0),
    )


def _news(calling: Calling) -> list[str | None]:
    details = calling.details
    played = None
    if _is_turn(calling) and details.latest:
        played = narration.gist(details.latest, headlines.players(details))
    is_to_answer = details.stored.offer_by not in (None, calling.user_id)
    return [played, headlines.offered(details) if is_to_answer else None]


def thread_name(details: GameDetails) -> str:
    south, north = (text.bare_name(details.names, player) for player in details.stored.players)
    with speaking(details.posting.language):
        return _versus(details, south, north)[:100]


def signpost(details: GameDetails, thread_id: int | None = None) -> Note:
    """What stays in the channel when a game goes to its own thread."""
    south, north = (text.name(details.names, player) for player in details.stored.players)
    with speaking(details.posting.language):
        return Note(
            text.dotted(_versus(details, south, north), f"<#{thread_id}>" if thread_id else None)
        )


def _versus(details: GameDetails, south: str, north: str) -> str:
    variant = variants.variant_name(details.stored.variant)
    return _("{variant}: {south} vs {north}", variant=variant, south=south, north=north)
