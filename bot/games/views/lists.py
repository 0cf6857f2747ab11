"""Lists of games: a player's own, and those that they could watch."""

from itertools import groupby

from bot.chat import text
from bot.chat.message import Card, Entry, Part, Style, button, pager
from bot.games.rules import variants
from bot.games.rules.details import ChallengeDetails
from bot.games.rules.finding import PAGE, GameList
from bot.games.rules.lists import Overview, Running
from bot.games.views import challenges as challenge_views
from bot.games.views import phrases
from bot.i18n import _, ngettext
from storage.games import StoredGame

_WAITING_SHOWN = 3


def overview(found: Overview, user_id: int, page: int) -> Card:
    games = ngettext("Your game", "Your {n} games", len(found.games.games))
    lines: list[tuple[str, str | Entry]] = [
        *((games, _line(game, found.games, user_id)) for game in found.games.games),
        *((_("Your challenges"), _waiting(each, user_id)) for each in found.challenges),
        *found.sections,
        *((_("Looking for an opponent"), _to_take(each)) for each in found.open),
    ]
    label = _("Watch a game ({n})", n=found.to_watch)
    watch = [button(label, "running", 0)] if found.to_watch else []
    if not lines:
        none = _("You have no game going here. Start one with `/challenge` or `/play`.")
        return Card([none, watch])
    pages = -(-len(lines) // PAGE)
    page = min(page, pages - 1)
    parts: list[Part] = []
    for heading, section in groupby(lines[page * PAGE :][:PAGE], lambda line: line[0]):
        shown = [line for _heading, line in section]
        parts.append(text.lines(f"### {heading}", *(s for s in shown if isinstance(s, str))))
        parts += [entry for entry in shown if isinstance(entry, Entry)]
    return Card([*parts, pager(page, pages, "games"), watch])


def running(found: Running) -> Card:
    entries = [_to_watch(game, found.games) for game in found.games.games]
    return Card(
        [
            "### " + _("Games being played"),
            *entries,
            None if entries else _("Nobody else is playing here just now."),
            pager(found.number, found.pages, "running"),
            [button(_("Back"), "games", 0)],
        ]
    )


def waiting(found: Overview, user_id: int) -> str:
    """The first few games and challenges that wait for a player."""
    games = [_line(g, found.games, user_id) for g in found.games.games if g.mover_id == user_id]
    asked = [_waiting(c, user_id) for c in found.challenges if c.challenge.opponent_id == user_id]
    return text.lines(*[*asked, *games][:_WAITING_SHOWN])


def label(found: GameList, game: StoredGame, user_id: int) -> str:
    """One game without markdown, for a suggestion."""
    summary = found.summary(game, user_id, text.bare_name)
    return text.dotted(f"#{game.id}", summary, standing(game, user_id))


def standing(game: StoredGame, user_id: int) -> str:
    if game.voided:
        return _("voided")
    match game.result:
        case None:
            return _("your turn") if game.mover_id == user_id else _("their turn")
        case "aborted":
            return _("aborted")
        case "draw":
            return _("drawn")
    return _("won") if game.winner is game.side_of(user_id) else _("lost")


def _link(game: StoredGame, found: GameList) -> str:
    return text.labelled(_("Game {game}", game=game.id), text.link(found.messages[game.id]))


def _line(game: StoredGame, found: GameList, user_id: int) -> str:
    stands = text.dotted(
        text.bold(standing(game, user_id)) if game.mover_id == user_id else standing(game, user_id),
        _due(game) if game.clock else None,
    )
    state = text.dotted(_link(game, found), found.summary(game, user_id))
    return text.lines(state, text.small(stands))


def _due(game: StoredGame) -> str:
    return (
        _("due {when}", when=text.relative(game.deadline)) if game.deadline else _("clock paused")
    )


def _waiting(details: ChallengeDetails, user_id: int) -> str:
    challenge, names = details.challenge, details.names
    if challenge.challenger_id != user_id:
        stands, other = text.bold(_("for you to answer")), text.name(names, challenge.challenger_id)
    elif challenge.opponent_id:
        stands, other = _("waiting for an answer"), text.name(names, challenge.opponent_id)
    else:
        stands, other = _("waiting for anyone"), ""
    title = variants.title(challenge.rules, challenge.fair)
    link = text.labelled(title, text.link(details.message))
    return text.lines(text.dotted(link, other), text.small(stands))


def _to_take(details: ChallengeDetails) -> Entry:
    challenge = details.challenge
    said = text.dotted(
        challenge_views.maker(details), variants.title(challenge.rules, challenge.fair)
    )
    terms = text.small(challenge_views.clock_and_stakes(challenge))
    # Named, since a screen reader announces a button without the line beside it.
    label = _("Play {player}", player=text.bare_name(details.names, challenge.challenger_id))
    return Entry(
        text.lines(said, terms, variants.warning(challenge.rules, challenge.fair)),
        button(label, "take", challenge.id, style=Style.success),
    )


def _to_watch(game: StoredGame, found: GameList) -> Entry:
    south, north = (text.name(found.names, player) for player in game.players)
    about = text.dotted(
        _link(game, found),
        variants.variant_name(game.variant),
        phrases.short_time_control(game.clock, game.increment) if game.clock else None,
        _("Tournament") if game.tournament_id else None,
        ngettext("{n} move", "{n} moves", len(game.moves)),
    )
    return Entry(
        text.lines(f"{south} – {north}", text.small(about)),
        # Numbered, since a screen reader announces a button without the line beside it.
        button(_("Watch game {game}", game=game.id), "watch", game.id),
    )
