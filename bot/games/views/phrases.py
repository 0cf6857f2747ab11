"""Small pieces of text about sides, seeds and results."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.chat import text
from bot.games.rules.variants import pit_name
from bot.i18n import _, ngettext, pgettext
from engine import Move, Position, Rules, Side
from storage.ratings import is_provisional
from storage.times import DAY, HOUR, MINUTE

SHAPES = {Side.SOUTH: "🔵", Side.NORTH: "🔶"}
COLOURS = {Side.SOUTH: 0x3B88C3, Side.NORTH: 0xF4900C}


def side_name(side: Side) -> str:
    # Translators: The two sides, North and South. They also stand in for players' names.
    return _("North") if side else _("South")


def seeds(n: int) -> str:
    # Translators: It stands alone, never inside a sentence.
    return ngettext("{n} seed", "{n} seeds", n)


def pit_at(move: Move, pit: int, rules: Rules | None) -> str:
    return pit_name(rules, move.before.letter(pit))


def seeds_won(n: int) -> str:
    # Translators: The total that one move or turn has won.
    return _("Seeds won: {n}.", n=n)


def pit_names(position: Position, numbers: Iterable[int], rules: Rules | None) -> str:
    return text.listing(pit_name(rules, position.letter(pit)) for pit in numbers)


def pits(
    position: Position, numbers: Iterable[int], players: Sequence[str], rules: Rules | None = None
) -> str:
    """List pits with their owners, because a screen reader may speak "D" and "d" alike."""
    return text.listing(
        # Translators: Pits and their owner, such as "Ann's B, C". It stands alone or after a
        # colon, so "{pits} ({player})" will do.
        _("{player}'s {pits}", player=players[side], pits=pit_names(position, group, rules))
        for side, group in groupby(numbers, position.owner)
    )


def time_control(seconds: int, increment: int | None) -> str:
    if increment is not None:
        # Translators: A clock: each player's time for the whole game. "s" is seconds:
        # abbreviate it.
        return ngettext(
            "{n} minute each, plus {increment} s a move",
            "{n} minutes each, plus {increment} s a move",
            seconds // MINUTE,
            increment=increment,
        )
    if seconds % DAY == 0:
        return ngettext("{n} day a move", "{n} days a move", seconds // DAY)
    if seconds % HOUR == 0:
        return ngettext("{n} hour a move", "{n} hours a move", seconds // HOUR)
    return ngettext("{n} minute a move", "{n} minutes a move", seconds // MINUTE)


def short_time_control(seconds: int, increment: int | None) -> str:
    return time_control(seconds, None) if increment is None else f"{seconds // MINUTE}+{increment}"


def rated(is_rated: bool) -> str:
    # Translators: A game that counts for ratings, or one that does not.
    return _("Rated") if is_rated else _("Unrated")


def rating(value: float, games: int) -> str:
    return f"{value:.0f}{'?' if is_provisional(games) else ''}"


def record(wins: int, draws: int, losses: int) -> str:
    return text.listing(
        [
            # Translators: Games, in a record such as "3 won, 1 drawn, 2 lost".
            ngettext("{n} won", "{n} won", wins),
            # Translators: Games drawn, in a player's record.
            ngettext("{n} drawn", "{n} drawn", draws),
            # Translators: Games lost, in a player's record.
            ngettext("{n} lost", "{n} lost", losses),
        ]
    )


def figure(points: float) -> str:
    """Write points as a figure such as 3½. Only tie-breaks come in quarters."""
    whole, quarters = divmod(round(4 * points), 4)
    return f"{whole or ''}{' ¼½¾'[quarters]}" if quarters else str(whole)


def score(one: float, other: float) -> str:
    """Write a score such as 3–2. The word joiner keeps a line from breaking after the dash."""
    return f"{figure(one)}–\u2060{figure(other)}"


def game_number(game_id: int) -> str:
    """Write "Game 4" so that no line breaks inside it."""
    # Translators: {game} is the game's number, as in "Game 12".
    return _("Game {game}", game=game_id).replace(" ", "\u00a0")


def points(total: float) -> str:
    if total == int(total):
        # Translators: Whole points in a tournament or a table.
        return ngettext("{n} point", "{n} points", int(total))
    if total < 1:
        # Translators: {points} is ¼, ½ or ¾.
        return pgettext("fraction below one", "{points} point", points=figure(total))
    # Translators: {points} is never whole: 1½, 2¼, 21½.
    return pgettext("fraction above one", "{points} points", points=figure(total))


def best_of(games: int) -> str | None:
    # Translators: The length of a match.
    return ngettext("Best of {n} game", "Best of {n} games", games) if games > 1 else None
