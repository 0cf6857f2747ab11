"""Keeping a language's file in step with the sentences in the code."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from bot.features import COMMANDS, MENUS
from bot.i18n import NAME_CONTEXT, OPTION_CONTEXT

SOURCE = Path(__file__).parent
_KEYWORDS: dict[str, Any] = {
    "_": None,
    "N_": None,
    "Refusal": None,
    "Stale": None,
    "ngettext": (1, 2),
    "counted": (1, 2),
    "pgettext": ((1, "c"), 2),
}


def command_names() -> Iterator[str]:
    yield from (menu.name for menu in MENUS)
    for command in COMMANDS:
        yield command.name
        yield from (parameter.display_name for parameter in command.parameters)


def template() -> Catalog:
    """Everything there is to translate."""
    catalog = Catalog()
    marked = extract_from_dir(
        SOURCE, keywords=_KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _line, message, comments, context in marked:
        catalog.add(message, locations=[(file, 0)], auto_comments=comments, context=context)
    for name in command_names():
        catalog.add(name, context=NAME_CONTEXT)
    options = {each.display_name for command in COMMANDS for each in command.parameters}
    for name in sorted(options & {command.name for command in COMMANDS}):
        catalog.add(name, context=OPTION_CONTEXT)
    return catalog


def update(code: str) -> tuple[Path, int]:
    """Create or update a language's file. Returns it, and how many entries still need work."""
    path = SOURCE / "locales" / f"{code}.po"
    if path.exists():
        with path.open("rb") as file:
            catalog = pofile.read_po(file)
    else:
        catalog = Catalog(
            code.replace("-", "_"),
            project="mancala-bot",
            fuzzy=False,
            header_comment=f"# {code}",
            last_translator="",
            language_team="",
            msgid_bugs_address="",
        )
    catalog.update(template(), update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    return path, sum(each.fuzzy or not _is_filled(each.string) for each in catalog if each.id)


def _is_filled(translation: str | tuple[str, ...] | list[str] | None) -> bool:
    return bool(translation) and all(translation or ())
