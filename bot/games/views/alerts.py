"""Alerts, each in its player's language."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat import text
from bot.chat.message import Card, Note
from bot.games.rules import alerts, clocks, variants
from bot.games.rules.alerts import Draft
from bot.games.rules.details import GameDetails
from bot.games.views import board, controls, headlines, narration
from bot.i18n import N_, _, speaking

_HEADLINES = {
    alerts.ACCEPTED: N_("{you}, {opponent} accepted your challenge to {variant}."),
    alerts.PAIRED: N_("{you} and {opponent}, your tournament game has begun. {you} moves first."),
    alerts.TURN: N_("{you}, it is your move against {opponent} in {variant}."),
    clocks.WARNING: N_("{you}, your time against {opponent} in {variant} runs out {when}."),
    alerts.OFFER: N_("{you}, {opponent} is waiting for your answer in {variant}."),
    alerts.RESULT: N_("{you}, your game of {variant} against {opponent} is over."),
    alerts.MOVED: N_(
        "{you}, your game of {variant} against {opponent} goes on here, because I cannot show it "
        "where it was."
    ),
}


def alert(draft: Draft, *, by_dm: bool = False) -> Note:
    details = draft.details
    if by_dm:
        draft = _for_a_dm(draft)
    with speaking(draft.language):
        link = board.link(details)
        if draft.kind == alerts.RESULT:
            said = text.lines(headlines.result(details), f"{_headline(draft)} {link}")
            return Note(said, controls.what_next(details.game), _pinged(draft))
        return Note(
            f"{text.sentences(_headline(draft), *_news(draft))} {link}", ping=_pinged(draft)
        )


def on_top(draft: Draft, card: Card) -> Card:
    """A board that does the alerting itself."""
    with speaking(draft.language):
        return replace(card, alert=Note(_headline(draft), ping=_pinged(draft)))


def with_board(draft: Draft, now: int) -> Card:
    """For a player who cannot use the shared board."""
    with speaking(draft.dm_language):
        return on_top(_for_a_dm(draft), board.private(board.about_to_start(draft.details, now)))


def missed(details: GameDetails, user_id: int) -> str | None:
    game = details.game
    if game.result:
        said = headlines.result(details)
    elif details.has_no_board:
        said = _("I cannot show its board. Send `/board` in any channel to play there.")
    elif game.mover_id == user_id:
        said = _("It is your move.")
    else:
        return None
    link = text.labelled(_("Game {game}", game=game.id), text.link(details.message))
    title = text.dotted(link, variants.variant_name(game.variant))
    return text.lines(title, text.small(headlines.versus(details)), said)


def _for_a_dm(draft: Draft) -> Draft:
    kind = alerts.TURN if draft.kind == alerts.PAIRED else draft.kind
    return replace(draft, kind=kind, language=draft.dm_language)


def _pinged(draft: Draft) -> tuple[int, ...]:
    return draft.details.game.players if draft.kind == alerts.PAIRED else (draft.user_id,)


def _is_turn(draft: Draft) -> bool:
    """An offer's alert replaces the turn's, so it must not hide that their clock is running."""
    is_to_move = draft.details.game.mover_id == draft.user_id
    return draft.kind == alerts.TURN or (draft.kind == alerts.OFFER and is_to_move)


def _headline(draft: Draft) -> str:
    details, game = draft.details, draft.details.game
    other = game.opponent_of(draft.user_id)
    return _(
        _HEADLINES[alerts.TURN if _is_turn(draft) else draft.kind],
        you=text.mention(draft.user_id),
        opponent=text.mention(other)
        if draft.kind == alerts.PAIRED
        else text.name(details.names, other),
        variant=variants.variant_name(game.variant),
        when=text.relative(game.deadline or 0),
    )


def _news(draft: Draft) -> Iterator[str]:
    details = draft.details
    if draft.kind == alerts.MOVED and details.game.mover_id == draft.user_id:
        yield _("It is your move.")
    if _is_turn(draft) and details.latest:
        yield narration.gist(details.latest, headlines.players(details))
    if details.game.offer_by not in (None, draft.user_id):
        yield headlines.offered(details)
