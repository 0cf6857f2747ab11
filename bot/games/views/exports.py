"""Record files."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.chat import text
from bot.chat.message import Note, button
from bot.games.rules import exports
from bot.games.rules.details import replay
from bot.games.rules.exports import Export
from bot.i18n import _, ngettext
from engine import new_game, parse_rules
from engine.records import MAX_BYTES, RESULTS, Record, write_record, write_score_sheet
from storage.games import StoredGame

# A file must still be read once an editor has given it Windows line ends, or a few comments.
_LARGEST_FILE = MAX_BYTES * 9 // 10


def one_game(found: Export) -> Note:
    (game,) = found.games
    # Translators: A button that gives the moves in Togyzkumalak's own notation.
    theirs = [button(_("Score sheet"), "score_sheet", game.id)]
    return Note(
        # Translators: A record is a file of a game's moves. {game} is the game's number.
        _("The record of game {game}.", game=game.id),
        [*theirs * parse_rules(game.rules).numbered, button(_("All my games"), "export", 0, 0)],
        file=(f"mancala-{game.id}.txt", _written(found, game)),
    )


def score_sheet(found: Export) -> Note:
    (game,) = found.games
    return Note(
        _("The record of game {game}, as its own players write it.", game=game.id),
        file=(f"mancala-{game.id}-sheet.txt", _sheet(found, game)),
    )


def event_label(tournament_id: int, name: str, began: int) -> str:
    return text.dotted(str(tournament_id), text.tidy(name)[:70], _date(began))


def several(found: Export, tournament_id: int, offset: int) -> Note:
    """Write as many games as fit in a file that we can read back, and offer the rest next."""
    title, name = _("Your finished games"), "mancala-games"
    if tournament_id:
        title = text.bold(text.escape(found.events[tournament_id]))
        name = f"mancala-tournament-{tournament_id}"
    records: list[bytes] = []
    size = 0
    for game in found.games[: exports.GAMES_A_FILE]:
        is_sheet = tournament_id and parse_rules(game.rules).numbered
        record = _sheet(found, game) if is_sheet else _written(found, game)
        size += len(record) + 1
        if records and size > _LARGEST_FILE:
            break
        records.append(record)
    first, last, has_more = offset + 1, offset + len(records), len(records) < len(found.games)
    count = ngettext("{n} game", "{n} games", len(records))
    if offset or has_more:
        # Translators: Which games a file holds, such as "games 1 to 500".
        count = _("games {first} to {last}", first=first, last=last)
        name += f"-{first}-{last}"
    buttons = [button(_("Next file"), "export", tournament_id, last)] if has_more else []
    if tournament_id:
        buttons += [
            button(_("Standings (CSV)"), "spreadsheet", tournament_id, 0),
            button(_("Results (CSV)"), "spreadsheet", tournament_id, 1),
        ]
    return Note(
        text.lines(
            text.dotted(title, count),
            text.small(_("To study one of them, give this file to `/analyse` as its `record`.")),
        ),
        buttons,
        file=(f"{name}.txt", b"\n".join(records)),
    )


def _sheet(found: Export, game: StoredGame) -> bytes:
    return write_score_sheet(Record(replay(game), _tags(found, game))).encode()


def _written(found: Export, game: StoredGame) -> bytes:
    # Only the start and the moves are written, so thousands of games need not be played again.
    unplayed = replace(new_game(game.rules, game.start), moves=game.moves)
    return write_record(Record(unplayed, _tags(found, game))).encode()


def _tags(found: Export, game: StoredGame) -> dict[str, str]:
    names, tags = found.names[game.guild_id], dict[str, str]()
    if game.tournament_id and game.tournament_id in found.events:
        tags |= {"Event": text.tidy(found.events[game.tournament_id]), "Round": str(game.round)}
    tags |= {
        "South": text.bare_name(names, game.south_id),
        "North": text.bare_name(names, game.north_id),
        "Date": _date(game.started_at),
    }
    if game.result == "aborted":
        tags["Termination"] = game.result
    elif game.reason:
        tags |= {"Result": RESULTS[game.winner], "Termination": game.reason}
    return tags | {"Voided": "yes"} if game.voided else tags


def _date(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).date().isoformat()
