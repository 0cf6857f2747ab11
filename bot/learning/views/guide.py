"""/rules and /help: one phone screen at a time."""

from collections.abc import Mapping
from math import ceil

from bot.chat import text
from bot.chat.message import Button, Card, Row, Style, button, pager
from bot.games.rules import variants
from bot.games.views import position, rulebook
from bot.i18n import _, command_name
from engine import new_game
from storage.people import BoardStyle

_COMMANDS_A_PAGE = 8


def rules(rules_string: str, style: BoardStyle, more: Row = ()) -> Card:
    game = new_game(rules_string)
    name = game.rules.name
    return Card(
        [
            text.lines(
                f"### {variants.title(rules_string)}", text.small(_(rulebook.ORIGINS[name]))
            ),
            position.board(game, style),
            text.lines(*(f"- {point}" for point in rulebook.points(game.rules))),
            [button(_("Learn by playing"), "lesson", name, 0, style=Style.primary), *more],
        ]
    )


def front_door(ids: Mapping[str, int], install_link: str | None) -> Card:
    """`ids` holds Discord's number for each command, which makes a mention of it clickable."""
    games = [button(_(name), "help_game", variant) for variant, name in variants.NAMES.items()]
    return Card(
        [
            _(
                "**Play a friend with {challenge}, or the computer with {play}.**",
                challenge=_mention("challenge", ids),
                play=_mention("play", ids),
            ),
            _("New to mancala? Kalah is the game that most people know."),
            [
                button(_("Learn by playing"), "lesson", "kalah", 0, style=Style.primary),
                _play("kalah"),
            ],
            _("Or choose a game to read about, learn or play:"),
            games,
            _("{games} finds your games again.", games=_mention("games", ids)),
            [
                button(_("All commands"), "help_commands", 0),
                button(_("Board marks"), "help_board"),
                *(
                    [Button(_("Play in DMs"), style=Style.link, url=install_link)]
                    if install_link
                    else []
                ),
            ],
        ]
    )


def game(variant: str, style: BoardStyle) -> Card:
    return rules(variant, style, [_play(variant), _back()])


def commands(descriptions: Mapping[str, str], ids: Mapping[str, int], page: int) -> Card:
    pages = ceil(len(descriptions) / _COMMANDS_A_PAGE)
    page = min(max(page, 0), pages - 1)
    shown = list(descriptions)[page * _COMMANDS_A_PAGE :][:_COMMANDS_A_PAGE]
    return Card(
        [
            "### " + _("All commands"),
            text.lines(
                *(
                    text.lines(_mention(name, ids), text.small(_(descriptions[name])))
                    for name in shown
                )
            ),
            pager(page, pages, "help_commands"),
            [_back()],
        ]
    )


def marks(style: BoardStyle) -> Card:
    legend = (
        _("The side with coloured letters is to move. Press the button of a pit's colour."),
        _("The big pits at the ends are the stores, and their numbers are the score."),
        _("A dashed ring is a pit just played, and a solid ring is where the last seed fell."),
        _("A burst counts the seeds captured there, and points to the store that won them."),
        _("Straws close a pit. A pit with a star is sown into, but never lifted or eaten."),
        _("**Why?** under a board goes through the last turn, one lap at a time."),
    )
    example = new_game().play_all("CFbfA")
    return Card(
        [
            "### " + _("Board marks"),
            position.board(example, "text" if style == "text" else "still"),
            text.lines(*(f"- {line}" for line in legend)),
            [_back()],
        ]
    )


def _mention(name: str, ids: Mapping[str, int]) -> str:
    mention, local = f"</{name}:{ids[name]}>" if name in ids else f"`/{name}`", command_name(name)
    # Discord does not translate a mention, and one with a translated name is reported to be dead.
    return mention if local == name else _("{mention} ({local})", mention=mention, local=local)


def _play(variant: str) -> Button:
    return button(_("Play level 1"), "first_game", variant, style=Style.success)


def _back() -> Button:
    return button(_("Back"), "help")
