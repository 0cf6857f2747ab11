"""Reading and pressing a simulated message, as a player does."""

from simcord.components import walk_components

BUTTON, MENU, PERSON_MENU, TEXT, GALLERY = 2, 3, 5, 10, 12


async def press_pit(player, message, letter):
    names = (f"{letter} · ", f"#{ord(letter.upper()) - ord('A') + 1} · ")
    (label,) = (each for each in labels(message) if each.startswith(names))
    return await player.click(message, label=label)


def answer(result):
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def private(result):
    """The text of an answer that only its asker sees."""
    assert answer(result).ephemeral
    return text(answer(result))


def _parts(message, kind):
    return [part for part in walk_components(message.components) if part["type"] == kind]


def text(message):
    """A message's words as they look, and so without the joiners that hold a score together."""
    parts = [message.content, *(part["content"] for part in _parts(message, TEXT))]
    return "\n".join(filter(None, parts)).replace("\u2060", "")


def buttons(message):
    return _parts(message, BUTTON)


def menus(message):
    """A message's menus, by their placeholders."""
    parts = walk_components(message.components)
    return {part["placeholder"]: part for part in parts if part["type"] in (MENU, PERSON_MENU)}


def chosen(message):
    """The label that each menu of options shows."""
    options = (option for menu in _parts(message, MENU) for option in menu["options"])
    return [option["label"] for option in options if option.get("default")]


async def pick(player, message, choice):
    """Pick the option with that label, or a person, or with None clear the menu of people."""
    if isinstance(choice, str):
        ((menu, values),) = (
            (menu, [option["value"]])
            for menu in _parts(message, MENU)
            for option in menu["options"]
            if option["label"] == choice
        )
    else:
        (menu,), values = _parts(message, PERSON_MENU), [choice] if choice else []
    return await player.select(message, values, custom_id=menu["custom_id"])


def enabled(button):
    return not button.get("disabled")


def labels(message):
    return [button["label"] for button in buttons(message)]


def custom_id(message, label):
    return next(b["custom_id"] for b in buttons(message) if b["label"].startswith(label))


def alt(message):
    if message.content:
        return message.attachments[0].description
    return _parts(message, GALLERY)[0]["items"][0]["description"]


def pinged(message):
    stored = message._message
    assert not stored.mention_everyone and not stored.ping_role_ids
    return set(stored.ping_user_ids)
