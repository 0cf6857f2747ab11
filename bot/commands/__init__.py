"""Slash commands and buttons: read the input, call a service, send a view."""

from discord.app_commands import Command, ContextMenu, Group

from bot.commands import (
    bar,
    challenge,
    coaching,
    game,
    leaderboard,
    learn,
    panel,
    play,
    preferences,
    privacy,
    profile,
    puzzle,
    records,
    server,
    solitaire,
    study,
    tournament,
    void,
    why,  # noqa: F401  It has buttons, but no command.
)

# The panel has buttons but no command, and is imported to register them.
__all__ = ["COMMANDS", "panel"]

COMMANDS: list[Command[Group, ..., None]] = [
    challenge.challenge,
    play.play,
    game.move,
    game.board,
    game.games,
    game.resign,
    learn.help,
    learn.learn,
    learn.rules,
    puzzle.puzzle,
    solitaire.solitaire,
    coaching.hint,
    study.analyse,
    leaderboard.leaderboard,
    tournament.tournament,
    profile.profile,
    profile.history,
    records.export,
    preferences.settings,
    privacy.privacy,
    server.server,
    void.void,
    bar.bar,
]


MENUS: list[ContextMenu] = [challenge.challenge_person]
