"""Slash commands and buttons: read the input, call a service, send a view."""

from discord.app_commands import Command, ContextMenu, Group

from bot.commands import (
    challenge,
    coaching,
    game,
    leaderboard,
    learn,
    play,
    preferences,
    privacy,
    profile,
    puzzle,
    records,
    solitaire,
    study,
    tournament,
    void,
    why,  # noqa: F401  It has buttons, but no command.
)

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
    preferences.server,
    void.void,
]


MENUS: list[ContextMenu] = [challenge.challenge_person]
