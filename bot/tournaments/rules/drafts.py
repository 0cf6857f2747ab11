"""What can be chosen on the card that sets up a tournament, and how a button carries it."""

from dataclasses import astuple, dataclass, replace
from datetime import date, datetime, time
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from bot.chat import zones
from bot.context import Refusal
from bot.games.rules import variants
from bot.i18n import _
from bot.tournaments.rules.creating import CLOCK, Terms
from engine import parse_rules
from storage.servers import Server
from storage.tournaments import Format

DAYS_AHEAD = 21
NO_DAY, NO_HOUR = 0, -1


class Kind(NamedTuple):
    format: Format
    rounds: int | None = None
    games: int | None = None


KINDS = {
    "swiss": Kind("swiss"),
    "swiss5": Kind("swiss", rounds=5),
    "league": Kind("league"),
    "league2": Kind("league", games=2),
    "knockout": Kind("knockout"),
}


@dataclass(frozen=True, slots=True)
class Draft:
    """The choices on a card. Its name is kept apart, since both would not fit in one button."""

    game: str
    kind: str = "swiss"
    clock: int = CLOCK
    # A date's ordinal, and an hour on the wall in `zone`.
    day: int = NO_DAY
    hour: int = NO_HOUR
    zone: str = ""

    def packed(self) -> str:
        return "|".join(map(str, astuple(self)))

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        try:
            game, kind, clock, day, hour, zone = packed.split("|")
            draft = cls(game, kind, int(clock), int(day), int(hour), zone)
        except ValueError:
            raise out_of_date() from None
        if not (
            game in variants.NAMES
            and kind in KINDS
            and draft.clock in variants.CLOCKS
            and NO_DAY <= draft.day < date.max.toordinal()
            and NO_HOUR <= draft.hour < 24
            and (not zone or zones.is_known(zone))
        ):
            raise out_of_date()
        return draft

    def changed(self, what: str, value: str) -> Self:
        """Return it with one choice changed, which is checked like the rest."""
        if what not in self.__slots__:
            raise out_of_date()
        values = (value if each == what else getattr(self, each) for each in self.__slots__)
        return self.unpacked("|".join(map(str, values)))

    def in_zone_of(self, server: Server) -> Self:
        """Return it in the server's zone, unless the organiser has already chosen one."""
        return replace(self, zone=self.zone or server.timezone or "")

    def days(self, now: int) -> list[int]:
        """List the days of the next three weeks that still have an hour to come."""
        today = datetime.fromtimestamp(now, ZoneInfo(self.zone)).toordinal()
        first = today if replace(self, day=today).hours(now) else today + 1
        return list(range(first, today + DAYS_AHEAD + 1))

    def hours(self, now: int) -> dict[int, int]:
        """Map each hour still to come on the chosen day to its moment.

        An hour that daylight saving skips is left out, and one that it repeats is the first.
        """
        zone, day = ZoneInfo(self.zone), date.fromordinal(self.day)
        moments = {h: int(datetime.combine(day, time(h), zone).timestamp()) for h in range(24)}
        return {
            hour: at
            for hour, at in moments.items()
            if at > now and datetime.fromtimestamp(at, zone).hour == hour
        }

    def starts_at(self, now: int) -> int | None:
        is_dated = self.zone and self.day in self.days(now)
        return self.hours(now).get(self.hour) if is_dated else None

    def obstacle(self, name: str, now: int) -> str | None:
        """Say what must still be done before the tournament can be posted."""
        if self.day and not self.starts_at(now):
            if not self.zone or self.day not in self.days(now):
                return _("That day has passed. Choose another.")
            if self.hour == NO_HOUR:
                return _("Choose the hour at which it starts.")
            return _("That hour has passed, or the clocks skip it on that day. Choose another.")
        return None if name else _("Give it a name, and then you can post it.")

    def terms(self, name: str, server: Server, now: int) -> Terms:
        kind = KINDS[self.kind]
        return Terms(
            name=name,
            format=kind.format,
            rounds=kind.rounds,
            games=kind.games,
            # The server's own game keeps the options that it was given.
            variant=None if self.game == first(server).game else variants.plain_choice(self.game),
            clock=self.clock,
            starts_at=self.starts_at(now),
            zone=self.zone or None,
        )


def first(server: Server) -> Draft:
    return Draft(parse_rules(server.rules).name)


def out_of_date() -> Refusal:
    return Refusal("This card is out of date. `/tournament` offers a new one.")
