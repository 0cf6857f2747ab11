"""From a view's plain message to the arguments that discord.py takes."""

import io
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ui

from bot.delivery.painter import Painter
from bot.views.message import Button, Card, Entry, Message, Note, Picture


@dataclass(frozen=True, slots=True)
class Payload:
    """A message with its pictures drawn. Each request needs fresh files, so they are made late."""

    message: Message
    images: dict[Picture, bytes] = field(default_factory=dict)

    def for_send(self) -> dict[str, Any]:
        arguments = self.for_edit()
        arguments["files"] = arguments.pop("attachments")
        # Unlike an edit, a new message takes no None for "leave this out".
        return {key: value for key, value in arguments.items() if value is not None}

    def for_edit(self) -> dict[str, Any]:
        message, files = self.message, list[discord.File]()
        view: ui.View | ui.LayoutView | None = None
        if isinstance(message, Note):
            content = message.text
            if message.file:
                files.append(discord.File(io.BytesIO(message.file[1]), message.file[0]))
            if message.buttons:
                view = ui.View(timeout=None)
                for button in message.buttons:
                    view.add_item(_button(button))
        else:
            content, view = None, self._layout(message, files)
        if view:
            # discord.py keeps every view that has not stopped. Presses are routed without them.
            view.stop()
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in message.ping]
        return {
            "content": content,
            "view": view,
            "attachments": files,
            "allowed_mentions": mentions,
        }

    def _layout(self, card: Card, files: list[discord.File]) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        frame = ui.Container[ui.LayoutView](accent_colour=card.colour) if card.framed else view
        for part in filter(None, card.parts):
            match part:
                case str():
                    frame.add_item(ui.TextDisplay(part))
                case Picture() if image := self.images.get(part):
                    kind = "gif" if image.startswith(b"GIF") else "png"
                    file = discord.File(
                        io.BytesIO(image), f"board{len(files) or ''}.{kind}", description=part.alt
                    )
                    files.append(file)
                    item = discord.MediaGalleryItem(file.uri, description=part.alt)
                    frame.add_item(ui.MediaGallery(item))
                case Picture():
                    frame.add_item(ui.TextDisplay(part.alt))
                case Entry():
                    frame.add_item(ui.Section(part.text, accessory=_button(part.button)))
                case _:
                    frame.add_item(ui.ActionRow(*map(_button, part)))
        # With no frame, a line keeps the next message from reading as part of this one.
        return view.add_item(frame if isinstance(frame, ui.Container) else ui.Separator())


async def prepare(painter: Painter, message: Message) -> Payload:
    images = {}
    for part in message.parts if isinstance(message, Card) else ():
        if isinstance(part, Picture) and (image := await painter.paint(part)):
            images[part] = image
    return Payload(message, images)


def _button(button: Button) -> ui.Button[Any]:
    return ui.Button(
        label=button.label,
        custom_id=button.custom_id,
        style=button.style,
        disabled=button.disabled,
        url=button.url,
    )
