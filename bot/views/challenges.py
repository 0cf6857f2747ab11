"""A challenge, and what becomes of it. All of these are shared messages."""

from bot.i18n import N_, _, speaking
from bot.services.games.challenges import Invitation
from bot.services.games.starting import RATED_GAMES_A_DAY
from bot.views import endings, text, variants
from bot.views.actions import Action
from bot.views.message import Note, Style, button
from engine import parse_rules
from storage.challenges import Fate

_FATES: dict[Fate, str] = {
    "declined": N_("{opponent} declined {challenger}'s challenge to {variant}."),
    "cancelled": N_("{challenger} cancelled a challenge to {variant}."),
    "expired": N_("{challenger}'s challenge to {variant} expired."),
}


def live(invitation: Invitation) -> Note:
    fate = invitation.challenge.fate
    return _closed(invitation, fate) if fate else _offer(invitation)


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
            text.rated(challenge.rated),
            text.pace(challenge.clock, challenge.increment) if challenge.clock else None,
            first[challenge.first],
            _("Expires {when}", when=text.relative(challenge.expires_at)),
        )
        buttons = [button(_("Accept"), Action.ACCEPT, challenge.id, style=Style.success)]
        if invited:
            buttons.append(button(_("Decline"), Action.DECLINE, challenge.id))
        buttons.append(button(_("Cancel"), Action.CANCEL, challenge.id))
        said = _(
            headline,
            opponent=invited and text.mention(invited),
            challenger=challenger,
            variant=text.bold(variants.title(challenge.rules, challenge.fair)),
        )
        limit, warning = None, variants.warning(challenge.rules, challenge.fair)
        if challenge.capped:
            limit = _(
                "Unrated, because you two have had today's {n} rated games.", n=RATED_GAMES_A_DAY
            )
        rounds = endings.last_count_decides(parse_rules(challenge.rules))
        return Note(
            text.lines(said, text.small(terms), rounds, limit, warning),
            buttons,
            (invited,) if invited else (),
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
