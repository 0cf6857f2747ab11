"""A message as plain data. `payload.py` turns it into a request, as often as it must."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import discord

from bot.i18n import _, pgettext

Style = discord.ButtonStyle
LONGEST_PLAIN_TEXT = 2000


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str | None = None
    style: Style = Style.secondary
    disabled: bool = False
    url: str | None = None
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Picture:
    """Drawn later, off the event loop. `motion` gives way to `still`, and `still` to `alt`."""

    alt: str
    still: Callable[[], bytes]
    motion: Callable[[], bytes] | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of a list, with its own button beside it."""

    text: str
    button: Button


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: int | str
    description: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """A list to pick one thing from, which takes a row of a card.

    It has up to 25 options. With None for them, it is Discord's own list of people.
    """

    placeholder: str
    custom_id: str
    options: Sequence[Option] | None
    chosen: int | str | None = None


Row = Sequence[Button]
Part = str | Picture | Entry | Menu | Row


@dataclass(frozen=True, slots=True)
class Note:
    """Plain text, which is what a phone's notification can show. Only `ping` is notified."""

    text: str
    buttons: Row = ()
    ping: tuple[int, ...] = ()
    file: tuple[str, bytes] | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """Text, pictures, buttons and menus. Empty parts are left out.

    On a phone, the frame and its `colour` cost a seventh of the width, so a card with a picture
    goes without.
    """

    parts: Sequence[Part | None]
    colour: int | None = None
    framed: bool = True
    # A line to go on top. The card is then sent as plain text and files, so that it can notify.
    alert: Note | None = None


Message = Note | Card


@dataclass(frozen=True, slots=True)
class Form:
    """A box that opens over the chat, and asks for one line of text."""

    title: str
    question: str
    custom_id: str
    longest: int
    value: str = ""


def button(
    label: str,
    action: str,
    *values: int | str,
    style: Style = Style.secondary,
    disabled: bool = False,
) -> Button:
    """Make a button that carries all that `on_press(action)` needs, so it outlives a restart."""
    return Button(label, _custom_id(action, *values), style, disabled)


def menu(
    placeholder: str,
    options: Sequence[Option],
    action: str,
    *values: int | str,
    chosen: int | str | None = None,
) -> Menu:
    """Make a menu. `on_press(action)` gets `values`, and then the value that was picked.

    Once an option is chosen, its label hides the placeholder, so it must make sense alone.
    """
    return Menu(placeholder, _custom_id(action, *values), options, chosen)


def person_menu(
    placeholder: str, action: str, *values: int | str, chosen: int | None = None
) -> Menu:
    """Make a menu of people. `on_press(action)` gets `values`, then an id, or "" if cleared."""
    return Menu(placeholder, _custom_id(action, *values), None, chosen)


def form(
    title: str, question: str, action: str, *values: int | str, longest: int, value: str = ""
) -> Form:
    """Make a form. `on_press(action)` gets `values`, and then the text that was typed."""
    return Form(title, question, _custom_id(action, *values), longest, value)


def in_rows(buttons: Row, each: int) -> list[Row]:
    return [buttons[first : first + each] for first in range(0, len(buttons), each)]


def pager(page: int, pages: int, action: str, *values: int | str) -> Row:
    """Buttons to the pages on either side. A press carries `values` and then the page, from 0."""
    if pages < 2:
        return []
    return [
        # Translators: A button to the previous page.
        button(_("Previous"), action, *values, page - 1, disabled=page == 0),
        button(f"{page + 1} / {pages}", action, *values, page, disabled=True),
        # Translators: A button to the next page, step or lesson.
        button(_("Next"), action, *values, page + 1, disabled=page + 1 == pages),
    ]


def stepper(number: int, last: int, onward: str, action: str, *values: int | str) -> Row:
    """Buttons to the first, previous, next and last of steps 0 to `last`.

    A press carries `values`, the step and the button's place, since two may lead to one step.
    """
    steps = [
        # Translators: A button to the first move. Four share a row, so keep them short.
        (pgettext("step", "Start"), 0),
        # Translators: A button that goes one move back.
        (pgettext("step", "Back"), number - 1),
        (onward, number + 1),
        # Translators: A button to the last move.
        (pgettext("step", "End"), last),
    ]
    return [
        button(
            label,
            action,
            *values,
            to,
            slot,
            style=Style.primary if slot == 2 else Style.secondary,
            disabled=to == number or not 0 <= to <= last,
        )
        for slot, (label, to) in enumerate(steps)
    ]


def _custom_id(action: str, *values: int | str) -> str:
    return ":".join(map(str, (action, *values)))
