"""Small pieces of text about sides, seeds and results."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.chat import text
from bot.games.rules.variants import pit_name
from bot.i18n import _, ngettext
from engine import Position, Rules, Side
from storage.ratings import is_provisional
from storage.times import MINUTE

SHAPES = {Side.SOUTH: "🔵", Side.NORTH: "🔶"}
COLOURS = {Side.SOUTH: 0x3B88C3, Side.NORTH: 0xF4900C}


def side_name(side: Side) -> str:
    return _("North") if side else _("South")


def seeds(n: int) -> str:
    return ngettext("{n} seed", "{n} seeds", n)


def pit_names(position: Position, numbers: Iterable[int], rules: Rules | None) -> str:
    return text.listing(pit_name(rules, position.letter(pit)) for pit in numbers)


def pits(
    position: Position, numbers: Iterable[int], players: Sequence[str], rules: Rules | None = None
) -> str:
    """Pits with their owners' names, because a screen reader may speak "D" and "d" alike."""
    return text.listing(
        _("{player}'s {pits}", player=players[side], pits=pit_names(position, group, rules))
        for side, group in groupby(numbers, position.owner)
    )


def ending(margin: int) -> str:
    if margin == 0:
        return _("it is a draw")
    return _("you win by {n}", n=margin) if margin > 0 else _("you lose by {n}", n=-margin)


def time_control(seconds: int, increment: int | None) -> str:
    if increment is None:
        return _("{time} a move", time=text.duration(seconds))
    return _("{time} each, plus {n} s a move", time=text.duration(seconds), n=increment)


def short_time_control(seconds: int, increment: int | None) -> str:
    return time_control(seconds, None) if increment is None else f"{seconds // MINUTE}+{increment}"


def rated(is_rated: bool) -> str:
    return _("Rated") if is_rated else _("Unrated")


def rating(value: float, games: int) -> str:
    return f"{value:.0f}{'?' if is_provisional(games) else ''}"


def record(wins: int, draws: int, losses: int) -> str:
    return _("{wins} won, {draws} drawn, {losses} lost", wins=wins, draws=draws, losses=losses)


def figure(points: float) -> str:
    """Write points as a figure such as 3½. Only tie-breaks come in quarters."""
    whole, quarters = divmod(round(4 * points), 4)
    return f"{whole or ''}{' ¼½¾'[quarters]}" if quarters else str(whole)


def score(one: float, other: float) -> str:
    """Write a score such as 3–2. The word joiner keeps a line from breaking after the dash."""
    return f"{figure(one)}–\u2060{figure(other)}"


def game_number(game_id: int) -> str:
    """Write "Game 4" so that no line breaks inside it."""
    return _("Game {game}", game=game_id).replace(" ", "\u00a0")


def points(total: float) -> str:
    count = 1 if 0 < total <= 1 else 2
    return ngettext("{points} point", "{points} points", count, points=figure(total))


def best_of(games: int) -> str | None:
    return _("Best of {n} games", n=games) if games > 1 else None
