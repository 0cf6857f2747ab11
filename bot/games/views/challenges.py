"""A challenge, and what becomes of it."""

from bot.chat import text
from bot.chat.message import Card, Message, Note, Part, Row, Style, button
from bot.games.rules import blocks, first_turn, starting, variants
from bot.games.rules.details import ChallengeDetails, GameDetails
from bot.games.views import board, endings, narration, phrases, position
from bot.i18n import N_, _, ngettext, speaking
from engine import Side, parse_rules
from storage.challenges import Challenge, Fate
from storage.messages import Place
from storage.times import HOUR

_FATES: dict[Fate, str] = {
    # Translators: {opponent} and {challenger} are names. {variant} is a game, such as "Kalah (6
    # seeds)". It cannot be inflected, so it may go in brackets.
    "declined": N_("{opponent} declined {challenger}'s challenge to {variant}."),
    "cancelled": N_("{challenger} cancelled a challenge to {variant}."),
    "expired": N_("{challenger}'s challenge to {variant} expired."),
    "removed": N_("A manager cancelled {challenger}'s challenge to {variant}."),
    "busy": N_(
        "{challenger} has begun another quick game, so this challenge to {variant} is closed."
    ),
}


def live(details: ChallengeDetails) -> Message:
    fate = details.challenge.fate
    return _closed(details, fate) if fate else _offer(details)


def maker(details: ChallengeDetails) -> str:
    name, rating = (
        text.name(details.names, details.challenge.challenger_id),
        details.rating,
    )
    return f"{name} ({phrases.rating(rating.rating, rating.games)})" if rating else name


def clock_and_stakes(challenge: Challenge) -> str:
    clock = (
        phrases.time_control(challenge.clock, challenge.increment)
        if challenge.clock
        else _("No clock")
    )
    return text.dotted(phrases.best_of(challenge.best_of), phrases.rated(challenge.rated), clock)


def begun(details: GameDetails, user_id: int) -> Note:
    opponent = text.name(details.names, details.game.opponent_of(user_id))
    link = board.link(details)
    return Note(text.sentences(_("Your game against {player} has begun.", player=opponent), link))


def offered_there(place: Place) -> Note:
    channel = text.channel(place.channel_id)
    # Translators: {channel} is a link such as #mancala.
    return Note(_("Your rematch is on offer in {channel}.", channel=channel))


def no_clock(*, against_computer: bool) -> Note:
    if against_computer:
        return Note(_("A game against the computer has no clock and is not rated."))
    return Note(
        _(
            "A game here has no clock and is not rated, because I cannot alert its players or "
            "end it on time. For those, play in a server that has added me."
        )
    )


def unrated_without_a_clock() -> Note:
    return Note(_("A game with no clock is never rated. For a rated game, choose a clock."))


def declined(challenger_id: int) -> Note:
    said = ngettext(
        "{player} cannot challenge you again for {n} hour.",
        "{player} cannot challenge you again for {n} hours.",
        blocks.AFTER_A_DECLINE // HOUR,
        player=text.mention(challenger_id),
    )
    # Translators: A button that stops a player from challenging you.
    return Note(said, [button(_("Block"), "block", challenger_id, 1)])


def blocking(user_id: int, *, blocked: bool) -> Note:
    player = text.mention(user_id)
    if blocked:
        said = _("{player} can no longer challenge you or be matched with you.", player=player)
        return Note(said, [button(_("Unblock"), "block", user_id, 0)])
    return Note(_("{player} can challenge you again.", player=player))


def _offer(details: ChallengeDetails) -> Message:
    challenge = details.challenge
    invited = challenge.opponent_id
    with speaking(details.message.language):
        challenger = text.name(details.names, challenge.challenger_id)
        if invited is None:
            headline = N_("{challenger} wants to play {variant}. Anyone may accept.")
        elif challenge.waited:
            headline = N_("{opponent}, {challenger}'s challenge to {variant} is still waiting.")
        elif challenge.rematch_of:
            headline = N_("{opponent}, {challenger} offers you a rematch of {variant}.")
        else:
            # Translators: {opponent} is the reader, who is addressed. {variant} is a game, such
            # as "Kalah (6 seeds)".
            headline = N_("{opponent}, {challenger} challenges you to {variant}.")
        first = {
            "me": _("{player} moves first", player=challenger),
            "opponent": _("{player} moves second", player=challenger),
            "random": _("Random first move"),
        }
        terms = text.dotted(
            clock_and_stakes(challenge),
            first[challenge.first],
            # Translators: {when} is a countdown that Discord words, such as "in 5 minutes".
            _("Expires {when}", when=text.relative(challenge.expires_at)),
        )
        buttons = [button(_("Accept"), "accept", challenge.id, style=Style.success)]
        if invited:
            buttons.append(button(_("Decline"), "decline", challenge.id))
        buttons.append(button(_("Cancel"), "cancel", challenge.id))
        meanwhile = None
        if challenge.waited and not invited:
            meanwhile = _("No taker yet. It stays open while you play the computer.")
            buttons.append(button(_("Play the computer"), "meanwhile", challenge.id))
        said = _(
            headline,
            opponent=invited and text.mention(invited),
            challenger=maker(details),
            variant=text.bold(variants.title(challenge.rules, challenge.fair)),
        )
        limit, warning = None, variants.warning(challenge.rules, challenge.fair)
        if challenge.capped:
            limit = ngettext(
                "Unrated, because you two have had today's {n} rated game.",
                "Unrated, because you two have had today's {n} rated games.",
                starting.RATED_GAMES_A_DAY,
            )
        elif challenge.rated and challenge.best_of > starting.RATED_GAMES_A_DAY:
            limit = ngettext(
                "A pair has {n} rated game a day, and any more are unrated.",
                "A pair has {n} rated games a day, and any more are unrated.",
                starting.RATED_GAMES_A_DAY,
            )
        rounds = endings.last_count_decides(parse_rules(challenge.rules))
        fair = None
        if challenge.fair:
            fair = _("In a fair start the seeds lie unevenly, so that neither side is ahead.")
        said = text.lines(said, text.small(terms), fair, rounds, limit, warning, meanwhile)
        ping = (invited,) if invited and not challenge.quiet else ()
        if not (challenge.moves or first_turn.may_move(challenge)):
            return Note(said, buttons, ping)
        return Card(_first_turn(details, buttons), alert=Note(said, ping=ping))


def _first_turn(details: ChallengeDetails, buttons: Row) -> list[Part]:
    """The board as the challenger has left it, with their pits while the turn is still theirs."""
    challenge = details.challenge
    state, player = (
        first_turn.state_of(challenge),
        text.name(details.names, challenge.challenger_id),
    )
    played, pits = state.last_moves(len(challenge.moves)), []
    if first_turn.may_move(challenge):
        here = (challenge.id, len(challenge.moves))
        pits = position.move_buttons(state, "first_move", *here, style=details.style)
        # Translators: The challenger has earned an extra move.
        said = N_("{player} can go on now.") if played else N_("{player} can move first now.")
    else:
        said = N_("Accept, and it is your move.")
    told = narration.gist(played, [player, player], state.rules) if played else None
    # It faces whoever is to move next.
    bottom = Side.NORTH if state.turn is Side.NORTH else Side.SOUTH
    board = position.board(state, details.style, moves=played, bottom=bottom)
    return [text.sentences(told, _(said, player=player)), board, buttons, *pits]


def _closed(details: ChallengeDetails, fate: Fate) -> Note:
    challenge, names = details.challenge, details.names
    with speaking(details.message.language):
        return Note(
            _(
                _FATES[fate],
                opponent=challenge.opponent_id and text.name(names, challenge.opponent_id),
                challenger=text.name(names, challenge.challenger_id),
                variant=variants.title(challenge.rules, challenge.fair),
            )
        )
