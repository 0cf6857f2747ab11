"""Alerts, each in its player's language."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat import text
from bot.chat.message import Card, Note
from bot.games.rules import alerts, clocks, variants
from bot.games.rules.alerts import Draft
from bot.games.rules.details import GameDetails
from bot.games.rules.turns import Ending
from bot.games.views import board, controls, headlines, matches, narration
from bot.i18n import N_, _, speaking
from engine import Side
from engine.steps import ExtraMove, NewRound

_HEADLINES = {
    # Translators: In every alert, {you} is the reader's name, {variant} is a game such as
    # Oware, and {number} is this game's number.
    alerts.ACCEPTED: N_("{you}, {opponent} accepted your challenge to {variant} (game {number})."),
    alerts.PAIRED: N_(
        "{you} and {opponent}, your tournament game of {variant} (game {number}) has "
        "begun. {you} moves first."
    ),
    alerts.TURN: N_("{you}, it is your move against {opponent} in {variant} (game {number})."),
    clocks.WARNING: N_(
        "{you}, you are short of time against {opponent} in {variant} (game {number})."
    ),
    alerts.REMINDER: N_(
        "{you}, no hurry: {opponent} is waiting for your move in {variant} (game {number})."
    ),
    alerts.OFFER: N_("{you}, {opponent} is waiting for your answer in {variant} (game {number})."),
    alerts.RESULT: N_("{you}, your game of {variant} (game {number}) against {opponent} is over."),
    alerts.MOVED: N_(
        "{you}, your game of {variant} (game {number}) against {opponent} goes on here,"
        " because I cannot show it where it was."
    ),
    alerts.RESTORED: N_(
        "{you}, I had to be restored from a backup, so your game of {variant} (game "
        "{number}) against {opponent} has lost any moves made since then. No time was "
        "charged."
    ),
}


def alert(draft: Draft, *, by_dm: bool = False) -> Note:
    details = draft.details
    if by_dm:
        draft = _for_a_dm(draft)
    with speaking(draft.language):
        link = board.link(details)
        if draft.kind == alerts.RESULT:
            result = _result(details, draft.user_id)
            standing = matches.outcome(details) or headlines.running_score(details, draft.user_id)
            said = text.sentences(_headline(draft), result, standing, link)
            return Note(said, controls.what_next(details), _pinged(draft))
        return Note(
            f"{text.sentences(_headline(draft), *_news(draft))} {link}", ping=_pinged(draft)
        )


def as_the_board(draft: Draft, now: int) -> Card:
    """The shared board with the alert on top. In a server, it speaks its player's language."""
    assert draft.board
    details = board.about_to_start(draft.board, now)
    if not details.game.is_in_a_server or details.game.mover_id != draft.user_id:
        return _on_top(draft, board.live(details))
    details = replace(details, message=replace(details.message, language=draft.language))
    return _on_top(draft, board.under_an_alert(details, names_mover=not _is_turn(draft)))


def own_board(draft: Draft, now: int) -> Card:
    """The board by DM of a player who cannot use the shared one."""
    with speaking(draft.dm_language):
        return board.private(board.about_to_start(draft.details, now))


def with_board(draft: Draft, now: int) -> Card:
    return _on_top(_for_a_dm(draft), own_board(draft, now))


def missed(details: GameDetails, user_id: int) -> str | None:
    game = details.game
    if game.result:
        said = _result(details, user_id)
    elif game.status == "restored":
        said = text.sentences(
            board.status(game), _("It is your move.") if game.mover_id == user_id else None
        )
    elif details.has_no_board:
        said = _("I cannot show its board. Send `/board` in any channel to play there.")
    elif game.mover_id == user_id:
        said = _("It is your move.")
    else:
        return None
    link = text.labelled(_("Game {game}", game=game.id), text.link(details.message))
    title = text.dotted(link, variants.variant_name(game.variant))
    return text.lines(title, text.small(headlines.versus(details)), said)


def _on_top(draft: Draft, card: Card) -> Card:
    with speaking(draft.language):
        return replace(card, alert=Note(_headline(draft), ping=_pinged(draft)))


def _for_a_dm(draft: Draft) -> Draft:
    kind = alerts.TURN if draft.kind == alerts.PAIRED else draft.kind
    return replace(draft, kind=kind, language=draft.dm_language)


def _pinged(draft: Draft) -> tuple[int, ...]:
    return draft.details.game.players if draft.kind == alerts.PAIRED else (draft.user_id,)


def _is_turn(draft: Draft) -> bool:
    """Whether an alert is worded as a turn's. So is an offer's, to a player whose clock runs."""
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
        number=game.id,
    )


def _news(draft: Draft) -> Iterator[str]:
    details, game = draft.details, draft.details.game
    if game.mover_id == draft.user_id:
        if draft.kind in (alerts.MOVED, alerts.ACCEPTED, alerts.RESTORED):
            yield _("It is your move.")
        if _is_turn(draft) and details.latest and game.status != "undone":
            yield _last_turn(details)
    if game.offer_by not in (None, draft.user_id):
        yield headlines.offered(details)
    if game.mover_id == draft.user_id and game.deadline:
        # Translators: {when} is a countdown that Discord words, such as "in 5 minutes".
        yield _("Time runs out {when}.", when=text.relative(game.deadline))


def _last_turn(details: GameDetails) -> str:
    """In the board's own words, but with no word about the player by name."""
    last = details.latest[-1]
    for ended in (step for move in details.latest for step in move.all(NewRound)):
        side = details.state.turn or Side.SOUTH
        own, other = ended.score[side], ended.score[side.other]
        # Translators: {own} and {other} are scores. "Them" is the one opponent.
        return _("The round ended with {own} for you and {other} for them.", own=own, other=other)
    if last.side is not details.state.turn:
        return narration.gist(details.latest, headlines.players(details), details.state.rules)
    if last.all(ExtraMove):
        # Translators: {pit} is a pit's name, such as "C" or "#7".
        return _(
            "Your {pit} earned an extra move.",
            pit=variants.pit_name(details.state.rules, last.letter),
        )
    # Translators: "They" is the one opponent.
    return _("They have no seeds, so you move again.")


def _result(details: GameDetails, user_id: int) -> str:
    game, side = details.game, details.game.side_of(user_id)
    if details.state.is_over and not game.voided:
        score = headlines.final_score(details, side)
        # Translators: {score} is such as "26–22".
        said = {side: N_("You won {score}."), side.other: N_("You lost {score}.")}
        return (
            headlines.outcome(details) if game.winner is None else _(said[game.winner], score=score)
        )
    if game.voided or game.winner is None or game.reason == Ending.DECIDED:
        return headlines.result(details)
    if game.winner is side:
        return text.sentences(headlines.why_stopped(details), _("You won."))
    return _("You ran out of time.") if game.reason == Ending.TIMEOUT else _("You forfeited.")
