"""Who plays whom in each round, with the results, and a knockout's bracket."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from bot.chat import text
from bot.chat.message import Card, Picture, button, pager
from bot.games.rules.turns import Ending
from bot.games.views import phrases
from bot.i18n import _, pgettext
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.results import PairingDetails
from bot.tournaments.views import words
from renderer.brackets import MOST_LINES, render_bracket
from storage.people import BoardStyle

# With the longest names and links, a page stays within a message's 4,000 characters.
PAGE = 12
# For a page's number: the one on which the current round begins.
CURRENT = -1


def page(details: TournamentDetails, number: int, style: BoardStyle) -> Card:
    tournament = details.tournament
    listed: list[PairingDetails | str] = [*details.pairings, *_matches_to_come(details)]
    pages = -(-len(listed) // PAGE)
    if number == CURRENT:
        number = sum(each.round < tournament.round for each in details.pairings) // PAGE
    number = max(0, min(number, pages - 1))
    lines = [
        (tournament.round + 1, each) if isinstance(each, str) else (each.round, line(details, each))
        for each in listed[number * PAGE :][:PAGE]
    ]
    rounds = (
        text.lines(text.bold(words.round_name(tournament, each)), *(said for _round, said in group))
        for each, group in groupby(lines, lambda pair: pair[0])
    )
    return Card(
        [
            words.title(details),
            bracket(details) if style != "text" else None,
            *rounds,
            [
                *pager(number, pages, "rounds", tournament.id),
                # Translators: A tournament's table of players and points, as a button or a link.
                button(_("Standings"), "standings", tournament.id, 0),
            ],
        ]
    )


def line(details: TournamentDetails, what: PairingDetails) -> str:
    """Describe a pairing, as in "Ann 1–0 Ben · forfeit"."""
    south, *others = (words.player(details, player) for player in what.players)
    if what.is_bye:
        return text.dotted(south, remark(details, what))
    if has_score(what):
        said = f"{south} {phrases.score(*what.points)} {others[0]}"
    else:
        # Translators: Each is a name, or "Ann or Ben" while that is undecided.
        said = _("{south} vs {north}", south=south, north=others[0])
    return text.dotted(said, remark(details, what))


def has_score(what: PairingDetails) -> bool:
    return not what.is_bye and (what.is_settled or any(what.points))


def remark(details: TournamentDetails, what: PairingDetails) -> str:
    """Say what the score leaves out, such as that it was a forfeit."""
    if what.is_bye and details.tournament.format == "league":
        # Translators: Beside a player who sits out this round of a league.
        return _("rests")
    if what.is_bye:
        # Translators: Beside a player who has no opponent in this round, and wins it.
        return _("bye")
    return text.dotted(_how(details, what), _who_goes_through(details, what))


def _who_goes_through(details: TournamentDetails, what: PairingDetails) -> str | None:
    """Say who goes through in a knockout, if the score does not."""
    south, north = what.points
    if what.winner is None or (south != north and what.winner == what.players[north > south]):
        return None
    if what.went_on and what.match.has_a_void:
        # Translators: That is, to the next round. The gender is unknown, so a noun or the present
        # tense may serve.
        return _("{player} had already gone through", player=words.player(details, what.went_on))
    # Translators: A seed is a place in the draw, and not a seed in a pit.
    return _("the higher seed wins")


def bracket(details: TournamentDetails) -> Picture | None:
    """Draw a knockout's bracket, from the first round that is small enough to read."""
    if details.tournament.format != "knockout" or not details.seeds:
        return None
    seeds = {user_id: seed for seed, user_id in enumerate(details.seeds, 1)}
    columns = [
        [seeds.get(user_id or 0) for user_id in column]
        for column in details.bracket
        if len(column) <= MOST_LINES
    ]
    if not any(columns[0]):
        return None
    # Translators: A seed is a place in the draw, and not a seed in a pit.
    alt = _("The bracket, with each player shown by their seed. Its matches are listed in words.")
    return Picture(alt, partial(render_bracket, columns))


def _how(details: TournamentDetails, what: PairingDetails) -> str | None:
    pairing = what.pairing
    if pairing.reason == "decided":
        # Translators: Said of a result.
        return _("set by the organiser")
    both_came = all(map(what.showed_up, what.players))
    if pairing.reason == "missed" and both_came and pairing.ruling in ("south", "north"):
        # Translators: Said of a win that went to whoever waited longer for the other.
        return _("by time spent ready")
    if pairing.reason:
        never_met = pairing.ruling == "draw" and both_came
        return _("both showed up, but never met") if never_met else pgettext("pairing", "forfeit")
    if what.running:
        # Translators: Beside two names: their game is going on.
        board, label = details.boards[what.running.id], pgettext("pairing", "playing")
        return text.labelled(label, text.link(board)) if board.message_id else label
    if any(game.voided for game in what.games):
        return _("a game is void") if len(what.games) > 1 else pgettext("pairing", "void")
    if what.games:
        endings: dict[str | None, str] = {
            # Translators: A noun beside a score: the game was lost by not playing.
            Ending.FORFEIT: pgettext("pairing", "forfeit"),
            Ending.UNREACHABLE: _("not played"),
            Ending.CALLED_OFF: _("not played"),
        }
        return endings.get(what.games[-1].reason)
    came = [text.name(details.names, player) for player in what.players if what.showed_up(player)]
    if len(came) > 1:
        return _("both have shown up")
    # Translators: They have pressed Ready. The gender is unknown, so a noun or the present tense
    # may serve.
    return _("{player} has shown up", player=came[0]) if came else None


def _matches_to_come(details: TournamentDetails) -> Iterator[str]:
    """A knockout's next round, so that the words say where each match leads."""
    tournament = details.tournament
    if tournament.format != "knockout" or not 0 < tournament.round < tournament.rounds:
        return
    current = [] if tournament.is_over else details.current
    for both in zip(current[::2], current[1::2], strict=True):
        south, north = (_who_comes_from(details, each) for each in both)
        yield _("{south} vs {north}", south=south, north=north)


def _who_comes_from(details: TournamentDetails, what: PairingDetails) -> str:
    if what.winner:
        return words.player(details, what.winner)
    one, other = (words.player(details, player) for player in what.players)
    # Translators: Two names, of which one will reach the next round.
    return _("{one} or {other}", one=one, other=other)
