"""UTC months, written as the leaderboards store them: `2030-05`."""

from datetime import UTC, datetime

from storage.times import DAY


def of(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m}"


def start(month: str) -> int:
    return int(datetime.strptime(month, "%Y-%m").replace(tzinfo=UTC).timestamp())


def end(month: str) -> int:
    return start(of(start(month) + 31 * DAY))


def before(at: int) -> str:
    return of(start(of(at)) - 1)
