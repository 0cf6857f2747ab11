"""/rules and /help: one phone screen at a time."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from bot.chat import text
from bot.chat.message import Button, Card, Entry, Row, Style, button, pager
from bot.computer.views import duel as duel_views
from bot.games.rules import variants
from bot.games.views import position, rulebook
from bot.i18n import _, command_name
from bot.tournaments.views import setup as tournament_setup
from engine import Rules, new_game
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
            _troughs(game.rules) if game.rules.numbered and style != "text" else None,
            text.lines(*(f"- {point}" for point in rulebook.points(game.rules))),
            [button(_("Learn by playing"), "lesson", name, 0, style=Style.primary), *more],
        ]
    )


def ways_in() -> Row:
    """The same three on a server's welcome and on `/help`."""
    return [
        button(_("Play a friend"), "panel", "game", style=Style.success),
        button(_("Play the computer"), "panel", "computer"),
        # Translators: A button (verb). Three share a row, so keep them short.
        button(_("Learn"), "panel", "learn"),
    ]


def front_door(
    ids: Mapping[str, int],
    install_link: str | None,
    waiting: str,
    may_organise: bool = False,
    is_owner: bool = False,
) -> Card:
    """`ids` holds Discord's number for each command, which makes a mention of it clickable."""
    install = [Button(_("Play in DMs"), style=Style.link, url=install_link)] if install_link else []
    return Card(
        [
            "### " + _("Mancala"),
            ways_in(),
            text.lines(text.bold(_("Waiting for you")), waiting) if waiting else None,
            _("Each day brings a new duel against the computer, and a new puzzle."),
            [duel_views.invitation(), button(_("Today's puzzle"), "panel", "puzzle")],
            # Translators: {games} is the command /games.
            text.small(_("{games} finds your games again.", games=_mention("games", ids))),
            # Translators: A button and a heading: the kinds of mancala, such as Kalah and Oware.
            [button(_("The games"), "help_games"), button(_("All commands"), "help_commands", 0)],
            # Translators: A button and a heading: what the marks on a board's picture mean.
            [button(_("Board marks"), "help_board"), *install],
            [tournament_setup.invitation()] if may_organise else None,
            [button(_("Status"), "status")] if is_owner else None,
        ]
    )


def games() -> Card:
    """Each game once."""
    entries = (
        Entry(_(variants.READY_MADE[variant]), button(_(name), "help_game", variant))
        for variant, name in variants.NAMES.items()
    )
    # Translators: A button and a heading: the kinds of mancala, such as Kalah and Oware.
    return Card(["### " + _("The games"), *entries, [_back()]])


def game(variant: str, style: BoardStyle) -> Card:
    card = rules(variant, style, [_play(variant), button(_("Back"), "help_games")])
    _usual, *others = variants.suggestions(variant, fair_starts=True).values()
    how = _("Type its name in the `variant` option for more:")
    options = text.lines(*map(text.small, (how, *others))) if others else None
    return replace(card, parts=[*card.parts, options])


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
            # Translators: A button and a heading: what the marks on a board's picture mean.
            "### " + _("Board marks"),
            position.board(example, "text" if style == "text" else "still"),
            text.lines(*(f"- {line}" for line in legend)),
            [_back()],
        ]
    )


def _troughs(rules: Rules) -> str:
    said = text.sentences(
        _("Seeds lie in pairs, and an odd one is red. The trough beside a row is its store."),
        _("A pit in a player's colour is their tuzdyk.") if rules.has_tuzdyks else None,
    )
    return text.small(said)


def _mention(name: str, ids: Mapping[str, int]) -> str:
    mention, local = f"</{name}:{ids[name]}>" if name in ids else f"`/{name}`", command_name(name)
    # Discord does not translate a mention, and one with a translated name is reported to be dead.
    # Translators: A command's English name, and then its name in your language.
    return mention if local == name else _("{mention} ({local})", mention=mention, local=local)


def _play(variant: str) -> Button:
    return button(_("Play level 1"), "first_game", variant, style=Style.success)


def _back() -> Button:
    return button(_("Back"), "help")
