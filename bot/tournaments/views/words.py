"""What a tournament, its rounds and its players are called."""

from bot.chat import text
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import N_, _, ngettext, pgettext
from bot.tournaments.rules.details import TournamentDetails
from storage.tournaments import Tournament

_LAST_ROUNDS = [
    # Translators: The last round of a knockout.
    N_("Final"),
    N_("Semi-finals"),
    N_("Quarter-finals"),
]


def title(details: TournamentDetails) -> str:
    return f"### {text.escape(details.tournament.name)}"


def name(tournament: Tournament) -> str:
    return text.bold(text.escape(tournament.name))


def player(details: TournamentDetails, user_id: int) -> str:
    """Name a player, and in a knockout add the seed by which the bracket shows them."""
    named = text.name(details.names, user_id)
    if details.tournament.format == "knockout" and user_id in details.seeds:
        return f"{named}\N{NO-BREAK SPACE}({details.seeds.index(user_id) + 1})"
    return named


def round_name(tournament: Tournament, number: int) -> str:
    left = tournament.rounds - number
    if tournament.format == "knockout" and left < len(_LAST_ROUNDS):
        return _(_LAST_ROUNDS[left])
    return pgettext("tournament", "Round {n}", n=number)


def stage(tournament: Tournament) -> str:
    """Say how far a tournament that has begun has got."""
    if not tournament.round:
        # Translators: A status: the bot is working out who plays whom.
        return _("Pairing the first round")
    if tournament.format == "knockout":
        return round_name(tournament, tournament.round)
    if tournament.format == "league" and not tournament.days:
        return _("All rounds at once")
    return pgettext(
        "tournament", "Round {n} of {total}", n=tournament.round, total=tournament.rounds
    )


def terms(details: TournamentDetails) -> str:
    tournament = details.tournament
    organiser = text.name(details.names, tournament.organiser_id)
    return text.dotted(
        variants.title(tournament.rules, tournament.fair),
        _format(tournament),
        # Translators: How long each round of a tournament lasts.
        ngettext("{n} day a round", "{n} days a round", tournament.days)
        if tournament.days
        else None,
        phrases.time_control(tournament.clock, tournament.increment),
        _("Run by the server's managers")
        if details.is_organiser_barred
        # Translators: Names the organiser, as "Organiser: {player}" would.
        else _("Run by {player}", player=organiser),
        # Translators: {n} is the tournament's number.
        _("Tournament {n}", n=tournament.id),
    )


def tie_break() -> str:
    # Translators: "Level" is tied. A seed is a place in the draw, and not a seed in a pit.
    return _("A level match gets two more games, and then the higher seed goes through.")


def _format(tournament: Tournament) -> str:
    if tournament.format == "league":
        return (
            _("League, all play all twice") if tournament.games > 1 else _("League, all play all")
        )
    if tournament.format == "knockout":
        # Translators: A kind of tournament: single elimination.
        return text.dotted(_("Knockout"), phrases.best_of(tournament.games))
    # Translators: Rounds of a tournament in the Swiss system.
    return ngettext("{n} Swiss round", "{n} Swiss rounds", tournament.rounds)
