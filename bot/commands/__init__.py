"""Slash commands and buttons: read the input, call a service, send a view."""

from discord.app_commands import Command, Group

from bot.commands import (
    challenge,
    coaching,
    computer,
    leaderboard,
    learn,
    play,
    preferences,
    privacy,
    profile,
    puzzle,
    records,
    solitaire,
    tournament,
)

COMMANDS: list[Command[Group, ..., None]] = [
    challenge.challenge,
    computer.play,
    play.move,
    play.board,
    play.games,
    play.resign,
    learn.help,
    learn.learn,
    learn.rules,
    puzzle.puzzle,
    solitaire.solitaire,
    coaching.hint,
    coaching.analyse,
    leaderboard.leaderboard,
    tournament.tournament,
    profile.profile,
    profile.history,
    records.export,
    preferences.settings,
    privacy.privacy,
    preferences.server,
    leaderboard.void,
]
