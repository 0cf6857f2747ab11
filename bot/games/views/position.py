"""A position as a picture, as words and as buttons. Every view of a board is built from these."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from bot.chat import text
from bot.chat.message import Button, Part, Picture, Row, button, in_rows
from bot.games.rules.variants import pit_name
from bot.games.views import narration, phrases
from bot.i18n import N_, _, ngettext
from engine import Game, Move, Position, Rules, Side
from renderer import render_board, render_move
from storage.people import BoardStyle

# Discord's limit.
_LONGEST_ALT = 1024
# The colours of the mover's letters in the picture, from left to right.
_KEYS = "🟥🟧🟨🟩🟦🟪🟫⬜⬛"
# A phone fits this many pits in a row of buttons.
_MOST_IN_A_ROW = 3


def row_in_words(position: Position, side: Side, rules: Rules | None = None) -> str:
    def cell(pit: int) -> str:
        name = pit_name(rules, position.letter(pit))
        if pit in position.tuzdyks:
            if side is Side.SOUTH:
                return _("{pit} is North's tuzdyk", pit=name)
            return _("{pit} is South's tuzdyk", pit=name)
        if pit in position.closed:
            # Translators: In a list of pits: this one is out of play for the round.
            return _("{pit} closed", pit=name)
        # No break inside a pair, so that a narrow screen never parts a pit from its count.
        pair = f"{name}\u00a0{position.pits[pit]}"
        if rules and rules.numbered:
            # Two numbers in a row would be heard as one.
            # Translators: A pit and its seeds, such as "#7 has 9". Keep it very short.
            pair = ngettext("{pit} has {n}", "{pit} has {n}", position.pits[pit], pit=name).replace(
                " ", "\u00a0"
            )
        # Translators: {pit} is a pit and its seeds, such as "B 2". It is marked with a star.
        return _("{pit} marked", pit=pair) if pit in position.marked else pair

    return text.listing(map(cell, position.row(side)))


def in_words(position: Position, rules: Rules) -> list[str]:
    """The whole position, one line a side. Sides are named, since speech has no letter case."""
    return [
        # Translators: Such as "South: A 4, B 4. Store 0." {store} counts the seeds in the
        # store.
        _(
            "{side}: {pits}. Store {store}.",
            side=phrases.side_name(side),
            pits=row_in_words(position, side, rules),
            store=position.stores[side],
        )
        for side in Side
    ]


def alt_text(
    game: Game, stopped: bool, moves: Sequence[Move] = (), names: Sequence[str] = ()
) -> str:
    state = (
        _("The game is over.")
        if game.turn is None or stopped
        else _("{player} to move.", player=phrases.side_name(game.turn))
    )
    told = narration.story(
        moves, [phrases.side_name(side) for side in Side], game.rules, rounds=False
    )
    seats = (
        # Translators: {south} and {north} are players' names.
        _("{south} is South, and {north} is North.", south=names[0], north=names[1])
        if names
        else None
    )
    said = text.sentences(
        _("Mancala board."), seats, *in_words(game.position, game.rules), state, *told.splitlines()
    )
    return said if len(said) <= _LONGEST_ALT else said[: _LONGEST_ALT - 1] + "…"


def text_board(game: Game) -> str:
    position = game.position
    south, north = (position.row(side) for side in Side)
    corners = {"A": south[0], "F": south[-1], "a": north[0], "f": north[-1]}
    ends = {key: pit_name(game.rules, position.letter(pit)) for key, pit in corners.items()}
    route = (
        # Translators: {A} and {F} name South's first and last pits, and {a} and {f} North's.
        N_(
            "Sowing runs through South's {A} to {F}, South's store, North's {a} to {f}, then "
            "North's store. Each skips the other's store."
        )
        if game.rules.sows_store
        else N_("Sowing runs through South's {A} to {F}, then North's {a} to {f}, but no store.")
    )
    # Translators: {A} and {f} name two pits that lie opposite each other.
    facing = _("South's {A} faces North's {f}.", **ends)
    geography = text.sentences(_(route, **ends), facing)
    return text.lines(*in_words(position, game.rules), text.small(geography))


def board(
    game: Game,
    style: BoardStyle,
    *,
    moves: Sequence[Move] | None = None,
    stopped: bool = False,
    bottom: Side = Side.SOUTH,
    brief: bool = False,
    names: Sequence[str] = (),
) -> Part:
    """`moves` led here, and are shown: by default, the last one.

    A game is `stopped` if it ended away from the board.
    """
    if style == "text":
        return text_board(game)
    shown = tuple(game.last_moves(1) if moves is None else moves)
    moving = style == "animated" and shown and not stopped
    return Picture(
        alt_text(game, stopped, shown, names),
        partial(render_board, game, stopped=stopped, moves=shown, bottom=bottom),
        partial(render_move, game, shown, bottom=bottom, brief=brief) if moving else None,
    )


def pit_rows(
    position: Position,
    side: Side,
    clockwise: bool,
    make: Callable[[int], Button],
    bottom: Side = Side.SOUTH,
    style: BoardStyle = "still",
) -> list[Row]:
    """One side's buttons, in the order and the colours of their letters in the picture."""
    pits: Sequence[int] = position.row(side)
    if (side is not bottom) != clockwise:
        pits = pits[::-1]
    buttons = [
        replace(make(pit), emoji=None if style == "text" else key)
        for pit, key in zip(pits, _KEYS, strict=False)
    ]
    each = ceil(len(buttons) / ceil(len(buttons) / _MOST_IN_A_ROW))
    return in_rows(buttons, each)


def pit_label(position: Position, pit: int, rules: Rules | None = None) -> str:
    count = "×" if pit in position.closed | position.tuzdyks else position.pits[pit]
    # As in the picture, which has no language.
    letter = position.letter(pit)
    name = f"#{rules.pit_name(letter)}" if rules and rules.numbered else letter
    return f"{name} · {count}{'*' if pit in position.marked else ''}"


def move_buttons(
    game: Game,
    action: str,
    *values: int | str,
    bottom: Side = Side.SOUTH,
    style: BoardStyle = "still",
) -> list[Row]:
    """The mover's pits. A press carries `values` and then the pit's letter."""
    if game.turn is None:
        return []
    position, legal = game.position, game.legal_moves()

    def make(pit: int) -> Button:
        letter = position.letter(pit)
        return button(
            pit_label(position, pit, game.rules),
            action,
            *values,
            letter,
            disabled=letter not in legal,
        )

    return pit_rows(position, game.turn, game.rules.clockwise, make, bottom, style)


def rules_button(rules: str) -> Button:
    variant, _colon, options = rules.partition(":")
    # Translators: A short button that shows the game's rules.
    return button(_("Rules"), "rules", variant, options)
