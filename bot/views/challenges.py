"""A challenge, and what becomes of it."""

from bot.i18n import N_, _, speaking
from bot.services.games.details import GameDetails
from bot.services.games.invitations import Invitation
from bot.services.games.pestering import AFTER_A_DECLINE
from bot.services.games.starting import RATED_GAMES_A_DAY
from bot.views import endings, text, variants
from bot.views.actions import Action
from bot.views.message import Note, Style, button
from engine import parse_rules
from storage.challenges import Challenge, Fate
from storage.postings import Home

_FATES: dict[Fate, str] = {
    "declined": N_("{opponent} declined {challenger}'s challenge to {variant}."),
    "cancelled": N_("{challenger} cancelled a challenge to {variant}."),
    "expired": N_("{challenger}'s challenge to {variant} expired."),
    "removed": N_("A manager cancelled {challenger}'s challenge to {variant}."),
}


def live(invitation: Invitation) -> Note:
    fate = invitation.challenge.fate
    return _closed(invitation, fate) if fate else _offer(invitation)


def maker(invitation: Invitation) -> str:
    name, rating = (
        text.name(invitation.names, invitation.challenge.challenger_id),
        invitation.rating,
    )
    return f"{name} ({text.rating(rating.rating, rating.games)})" if rating else name


def pace_and_stakes(challenge: Challenge) -> str:
    pace = text.pace(challenge.clock, challenge.increment) if challenge.clock else _("No clock")
    return text.dotted(text.rated(challenge.rated), pace)


def begun(details: GameDetails, user_id: int) -> Note:
    opponent = text.name(details.names, details.stored.opponent_of(user_id))
    link = text.labelled(_("Go to the board"), text.link(details.posting))
    return Note(text.sentences(_("Your game against {player} has begun.", player=opponent), link))


def offered_there(home: Home) -> Note:
    channel = f"<#{home.channel_id}>"
    return Note(_("Your rematch is on offer in {channel}.", channel=channel))


def declined(challenger_id: int) -> Note:
    said = _(
        "{player} cannot challenge you again for {time}.",
        player=text.mention(challenger_id),
        time=text.duration(AFTER_A_DECLINE),
    )
    return Note(said, [button(_("Block"), Action.BLOCK, challenger_id, 1)])


def blocking(user_id: int, *, blocked: bool) -> Note:
    player = text.mention(user_id)
    if blocked:
        said = _("{player} can no longer challenge you or be matched with you.", player=player)
        return Note(said, [button(_("Unblock"), Action.BLOCK, user_id, 0)])
    return Note(_("{player} can challenge you again.", player=player))


def _offer(invitation: Invitation) -> Note:
    challenge = invitation.challenge
    invited = challenge.opponent_id
    with speaking(invitation.posting.language):
        challenger = text.name(invitation.names, challenge.challenger_id)
        if invited is None:
            headline = N_("{challenger} wants to play {variant}. Anyone may accept.")
        elif challenge.rematch_of:
            headline = N_("{opponent}, {challenger} offers you a rematch of {variant}.")
        else:
            headline = N_("{opponent}, {challenger} challenges you to {variant}.")
        first = {
            "me": _("{player} moves first", player=challenger),
            "opponent": _("{player} moves second", player=challenger),
            "random": _("Random first move"),
        }
        terms = text.dotted(
            pace_and_stakes(challenge),
            first[challenge.first],
            _("Expires {when}", when=text.relative(challenge.expires_at)),
        )
        buttons = [button(_("Accept"), Action.ACCEPT, challenge.id, style=Style.success)]
        if invited:
            buttons.append(button(_("Decline"), Action.DECLINE, challenge.id))
        buttons.append(button(_("Cancel"), Action.CANCEL, challenge.id))
        meanwhile = None
        if challenge.waited:
            meanwhile = _("No taker yet. It stays open while you play the computer.")
            buttons.append(button(_("Play the computer"), Action.MEANWHILE, challenge.id))
        said = _(
            headline,
            opponent=invited and text.mention(invited),
            challenger=maker(invitation),
            variant=text.bold(variants.title(challenge.rules, challenge.fair)),
        )
        limit, warning = None, variants.warning(challenge.rules, challenge.fair)
        if challenge.capped:
            limit = _(
                "Unrated, because you two have had today's {n} rated games.", n=RATED_GAMES_A_DAY
            )
        rounds = endings.last_count_decides(parse_rules(challenge.rules))
        return Note(
            text.lines(said, text.small(terms), rounds, limit, warning, meanwhile),
            buttons,
            (invited,) if invited and not challenge.quiet else (),
        )


def _closed(invitation: Invitation, fate: Fate) -> Note:
    challenge, names = invitation.challenge, invitation.names
    with speaking(invitation.posting.language):
        return Note(
            _(
                _FATES[fate],
                opponent=challenge.opponent_id and text.name(names, challenge.opponent_id),
                challenger=text.name(names, challenge.challenger_id),
                variant=variants.title(challenge.rules, challenge.fair),
            )
        )
