"""Slash commands and buttons: read the input, call a service, send a view."""

from discord import app_commands

from bot.commands import (
    challenge,
    coaching,
    computer,
    leaderboard,
    play,
    preferences,
    privacy,
    profile,
    records,
    solitaire,
    tournament,
)

COMMANDS: list[app_commands.Command[app_commands.Group, ..., None] | app_commands.Group] = [
    challenge.challenge,
    computer.play,
    coaching.hint,
    coaching.analyse,
    play.move,
    play.board,
    play.games,
    play.resign,
    records.export,
    solitaire.solitaire,
    leaderboard.leaderboard,
    leaderboard.void,
    profile.profile,
    profile.history,
    tournament.tournament,
    privacy.privacy,
    preferences.settings,
    preferences.server,
]
