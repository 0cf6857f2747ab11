"""A game as a record file."""

from datetime import UTC, datetime

from bot.i18n import _
from bot.services.games.details import GameDetails
from bot.views import text
from bot.views.message import Note
from engine.records import RESULTS, Record, write_record


def export(details: GameDetails) -> Note:
    row = details.stored
    tags = {
        "South": text.bare_name(details.names, row.south_id),
        "North": text.bare_name(details.names, row.north_id),
        "Date": datetime.fromtimestamp(row.started_at, UTC).date().isoformat(),
    }
    if row.result == "aborted":
        tags["Termination"] = row.result
    elif row.reason:
        tags |= {"Result": RESULTS[row.winner], "Termination": row.reason}
    record = write_record(Record(details.game, tags))
    return Note(
        _("The record of game {game}.", game=row.id),
        file=(f"mancala-{row.id}.txt", record.encode()),
    )
