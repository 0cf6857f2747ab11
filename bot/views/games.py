"""Lists of a player's games."""

from collections.abc import Callable, Mapping
from itertools import groupby

from bot.i18n import _, ngettext
from bot.services.games.finding import GameList
from bot.services.games.invitations import Invitation
from bot.services.games.overview import Overview
from bot.services.games.replay import replay
from bot.views import challenges, clocks, text, variants
from bot.views.actions import Action
from bot.views.message import Card, Entry, Note, Part, Style, button, pager
from storage.games import StoredGame
from storage.postings import Posting
from storage.tournaments import Tournament

# With the longest names and links, a page stays within a message's 4,000 characters.
PAGE = 10


def overview(found: Overview, user_id: int, page: int) -> Card:
    games = ngettext("Your game", "Your {n} games", len(found.games.rows))
    lines: list[tuple[str, str | Entry]] = [
        *((games, _line(row, found.games, user_id)) for row in found.games.rows),
        *((_("Your challenges"), _waiting(each, user_id)) for each in found.challenges),
        *((_("Your tournaments"), _entered(*each)) for each in found.tournaments),
        *((_("Looking for an opponent"), _to_take(each)) for each in found.open),
    ]
    if not lines:
        return Card([_("You have no game going here. Start one with `/challenge` or `/play`.")])
    pages = -(-len(lines) // PAGE)
    page = min(page, pages - 1)
    parts: list[Part] = []
    for heading, section in groupby(lines[page * PAGE :][:PAGE], lambda line: line[0]):
        shown = [line for _heading, line in section]
        parts.append(text.lines(f"### {heading}", *(s for s in shown if isinstance(s, str))))
        parts += [entry for entry in shown if isinstance(entry, Entry)]
    return Card([*parts, pager(page, pages, Action.GAMES)])


def which_to_sow(games: GameList, user_id: int, pit: str) -> Note | None:
    """For a `/move` that could be meant for more than one game, if the pit suits any."""
    rows = [
        row
        for row in games.rows
        if row.mover_id == user_id and pit.lower() in map(str.lower, replay(row).legal_moves())
    ][:5]
    if not rows:
        return None
    asked = (
        _("Which game? Press one, or name it with the `game` option.")
        if games.rows[1:]
        else _("Which game? This one waits for you, but you last played another.")
    )
    listed = (text.dotted(_link(row, games), summary(row, games.names, user_id)) for row in rows)
    choices = [
        button(
            _("Sow {pit} in game {game}", pit=pit, game=row.id),
            Action.PIT,
            row.id,
            row.revision,
            pit,
        )
        for row in rows
    ]
    return Note(text.lines(asked, *listed), choices)


def label(row: StoredGame, names: Mapping[int, str], user_id: int) -> str:
    """One game without markdown, for a suggestion."""
    return text.dotted(
        f"#{row.id}", summary(row, names, user_id, text.bare_name), state(row, user_id)
    )


def summary(
    row: StoredGame,
    names: Mapping[int, str],
    user_id: int,
    name: Callable[[Mapping[int, str], int], str] = text.name,
) -> str:
    opponent = name(names, row.opponent_of(user_id))
    return _(
        "{variant} against {player}", variant=variants.variant_name(row.variant), player=opponent
    )


def state(row: StoredGame, user_id: int) -> str:
    if row.voided:
        return _("voided")
    match row.result:
        case None:
            return _("your turn") if row.mover_id == user_id else _("their turn")
        case "aborted":
            return _("aborted")
        case "draw":
            return _("drawn")
    return _("won") if row.winner is row.side_of(user_id) else _("lost")


def _link(row: StoredGame, games: GameList) -> str:
    return text.labelled(_("Game {game}", game=row.id), text.link(games.postings[row.id]))


def _line(row: StoredGame, games: GameList, user_id: int) -> str:
    stands = text.dotted(
        text.bold(state(row, user_id)) if row.mover_id == user_id else state(row, user_id),
        clocks.brief(games.clocks[row.id]) if row.id in games.clocks else None,
    )
    game = text.dotted(_link(row, games), summary(row, games.names, user_id))
    return text.lines(game, text.small(stands))


def _waiting(invitation: Invitation, user_id: int) -> str:
    challenge, names = invitation.challenge, invitation.names
    if challenge.challenger_id != user_id:
        stands, other = text.bold(_("for you to answer")), text.name(names, challenge.challenger_id)
    elif challenge.opponent_id:
        stands, other = _("waiting for an answer"), text.name(names, challenge.opponent_id)
    else:
        stands, other = _("waiting for anyone"), ""
    title = variants.title(challenge.rules, challenge.fair)
    link = text.labelled(title, text.link(invitation.posting))
    return text.lines(text.dotted(link, other), text.small(stands))


def _entered(tournament: Tournament, posting: Posting) -> str:
    if tournament.round:
        stage = _("Round {n} of {total}", n=tournament.round, total=tournament.rounds)
    elif tournament.starts_at:
        stage = _("Starts {when}", when=text.relative(tournament.starts_at))
    else:
        stage = _("Waiting for the organiser to start")
    link = text.labelled(_("Standings"), text.link(posting))
    return text.lines(text.dotted(text.bold(text.escape(tournament.name)), link), text.small(stage))


def _to_take(invitation: Invitation) -> Entry:
    challenge = invitation.challenge
    said = text.dotted(
        challenges.maker(invitation), variants.title(challenge.rules, challenge.fair)
    )
    terms = text.small(challenges.pace_and_stakes(challenge))
    # Named, since a screen reader announces a button without the line beside it.
    label = _("Play {player}", player=text.bare_name(invitation.names, challenge.challenger_id))
    return Entry(
        text.lines(said, terms, variants.warning(challenge.rules, challenge.fair)),
        button(label, Action.TAKE, challenge.id, style=Style.success),
    )
