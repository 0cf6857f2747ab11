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
    count = len(found.games.games)
    # In Russian, the form for 1 is also the form for 21, so it has to show its number.
    games = _("Your game") if count == 1 else ngettext("Your {n} game", "Your {n} games", count)
    lines: list[tuple[str, str | Entry]] = [
        *((games, _line(game, found.games, user_id)) for game in found.games.games),
        *((_("Your challenges"), _waiting(each, user_id)) for each in found.challenges),
        *found.sections,
        *((_("Looking for an opponent"), _to_take(each)) for each in found.open),
    ]
    # Translators: A button. {n} is how many games there are to watch.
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
        # Translators: In a list, a game that a manager has annulled.
        return _("voided")
    match game.result:
        case None:
            # Translators: Whose turn it is, in a list of games. "Their" is the opponent's.
            return _("your turn") if game.mover_id == user_id else _("their turn")
        case "aborted":
            # Translators: In a list, a game that ended with no result.
            return _("aborted")
        case "draw":
            # Translators: In a list, a game's result.
            return _("drawn")
    # Translators: "won" and "lost" are a game's result in a list. A noun will do.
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
        # Translators: A move's deadline. {when} is a countdown that Discord words, such as "in
        # 5 minutes".
        _("due {when}", when=text.relative(game.deadline)) if game.deadline else _("clock paused")
    )


def _waiting(details: ChallengeDetails, user_id: int) -> str:
    challenge, names = details.challenge, details.names
    if challenge.challenger_id != user_id:
        # Translators: The state of a challenge, in a list.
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
    # Translators: A button: play against this player.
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
        # Translators: A button. {game} is the game's number.
        button(_("Watch game {game}", game=game.id), "watch", game.id),
    )
