"""From a view's plain message to the arguments that discord.py takes."""

import io
import logging
import zlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import discord
from discord import ui

from bot.chat.message import (
    LONGEST_PLAIN_TEXT,
    Button,
    Card,
    Entry,
    Form,
    Menu,
    Message,
    Note,
    Part,
    Picture,
    Row,
    in_rows,
)
from bot.chat.painter import Painter

log = logging.getLogger(__name__)
_T = TypeVar("_T")

# Missing permissions, an invalid form body, too large a file, the explicit content filter, and a
# server in which uploads are limited.
PICTURE_REFUSED = (50013, 50035, 40005, 20009, 400001)
MOST_PLAIN_ROWS, MOST_IN_A_ROW = 5, 5


@dataclass(frozen=True, slots=True)
class Payload:
    """A message with its pictures drawn. Each request needs fresh files, so they are made late."""

    message: Message
    images: dict[Picture, bytes] = field(default_factory=dict)
    # What to do if an edit with it ends after we have stopped waiting.
    if_late: Callable[[], Awaitable[None]] | None = None

    @property
    def has_files(self) -> bool:
        return bool(self.images or (isinstance(self.message, Note) and self.message.file))

    @property
    def pings(self) -> tuple[int, ...]:
        """The users whom it notifies, if it is sent as a new message."""
        note = self.message if isinstance(self.message, Note) else self.message.alert
        return note.ping if note else ()

    def for_send(self) -> dict[str, Any]:
        arguments = self.for_edit()
        arguments["files"] = arguments.pop("attachments")
        # Unlike an edit, a new message takes no None for "leave this out".
        return {key: value for key, value in arguments.items() if value is not None}

    def for_edit(self) -> dict[str, Any]:
        message, files = self.message, list[discord.File]()
        view: ui.View | ui.LayoutView | None
        if isinstance(message, Note):
            rows = in_rows(message.buttons, MOST_IN_A_ROW)
            content, view = self._plain([message.text, *rows], files)
            if message.file:
                files.append(discord.File(io.BytesIO(message.file[1]), message.file[0]))
        elif message.alert:
            content, view = self._plain([message.alert.text, *message.parts], files)
        else:
            content, view = None, self._layout(message, files)
        if view:
            # discord.py keeps every view that has not stopped. Presses are routed without them.
            view.stop()
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in self.pings]
        return {
            "content": content,
            "view": view,
            "attachments": files,
            "allowed_mentions": mentions,
        }

    async def with_or_without_pictures(self, request: Callable[[Self], Awaitable[_T]]) -> _T:
        """Make a request, and repeat it with words for the pictures if those are refused."""
        try:
            return await request(self)
        except discord.HTTPException as error:
            if not self.images or error.code not in PICTURE_REFUSED:
                raise
            log.warning("picture refused, so words stand in for it error=%s", error)
        return await request(replace(self, images={}))

    def _parts(self, parts: Sequence[Part | None]) -> Iterator[Part]:
        for part in filter(None, parts):
            yield part.alt if isinstance(part, Picture) and part not in self.images else part

    def _attach(self, picture: Picture, files: list[discord.File]) -> str:
        image = self.images[picture]
        name = f"board{len(files) or ''}.{'gif' if image.startswith(b'GIF') else 'png'}"
        files.append(discord.File(io.BytesIO(image), name, description=picture.alt))
        return files[-1].uri

    def _plain(
        self, parts: Sequence[Part | None], files: list[discord.File]
    ) -> tuple[str, ui.View | None]:
        lines, view, row = [], ui.View(timeout=None), 0
        for part in self._parts(parts):
            if isinstance(part, str):
                lines.append(part)
            elif isinstance(part, Picture):
                self._attach(part, files)
            elif not isinstance(part, Entry) and row < MOST_PLAIN_ROWS:
                for control in _controls(part, row):
                    view.add_item(control)
                row += 1
        return "\n".join(lines)[:LONGEST_PLAIN_TEXT], view if row else None

    def _layout(self, card: Card, files: list[discord.File]) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        is_framed = card.framed and not self.images
        frame = ui.Container[ui.LayoutView](accent_colour=card.colour) if is_framed else view
        for part in self._parts(card.parts):
            match part:
                case str():
                    frame.add_item(ui.TextDisplay(part))
                case Picture():
                    uri = self._attach(part, files)
                    frame.add_item(
                        ui.MediaGallery(discord.MediaGalleryItem(uri, description=part.alt))
                    )
                case Entry():
                    frame.add_item(ui.Section(part.text, accessory=_button(part.button)))
                case _:
                    frame.add_item(ui.ActionRow(*_controls(part)))
        return view.add_item(frame) if isinstance(frame, ui.Container) else view


async def prepare(painter: Painter, message: Message) -> Payload:
    images = {}
    for part in message.parts if isinstance(message, Card) else ():
        if isinstance(part, Picture) and (image := await painter.paint(part)):
            images[part] = image
    return Payload(message, images)


def modal(form: Form) -> ui.Modal:
    box = ui.TextInput[ui.Modal](
        custom_id="text", default=form.value or None, max_length=form.longest
    )
    shown = ui.Modal(title=form.title, custom_id=form.custom_id)
    shown.add_item(ui.Label(text=form.question, component=box))
    # As with a view, this keeps discord.py from holding on to it.
    shown.stop()
    return shown


def _controls(part: Menu | Row, row: int | None = None) -> list[ui.Item[Any]]:
    return [_menu(part, row)] if isinstance(part, Menu) else [_button(each, row) for each in part]


def _menu(menu: Menu, row: int | None) -> ui.Item[Any]:
    # Numbered by its place alone, it could be shown with the pick of the menu that stood there.
    number = zlib.crc32(menu.custom_id.encode()) >> 1
    if menu.options is None:
        return ui.UserSelect(
            custom_id=menu.custom_id,
            placeholder=menu.placeholder,
            min_values=0,
            default_values=[discord.Object(menu.chosen)] if menu.chosen else [],
            row=row,
            id=number,
        )
    options = [
        discord.SelectOption(
            label=each.label,
            value=str(each.value),
            description=each.description,
            default=each.value == menu.chosen,
        )
        for each in menu.options
    ]
    return ui.Select(
        custom_id=menu.custom_id, placeholder=menu.placeholder, options=options, row=row, id=number
    )


def _button(button: Button, row: int | None = None) -> ui.Button[Any]:
    return ui.Button(
        label=button.label,
        custom_id=button.custom_id,
        style=button.style,
        disabled=button.disabled,
        url=button.url,
        emoji=button.emoji,
        row=row,
    )
