"""Which commands the bot has, and which feature listens to which.

A feature never imports one that stands above it, so it is here that they are joined.
"""

from functools import partial

from bot import upkeep
from bot.chat import live
from bot.chat.tree import Command, attended
from bot.club import jobs as club_jobs
from bot.club.commands import moderation, mornings, panel, server
from bot.club.rules import mornings as morning_rules
from bot.computer import footnotes as computer_footnotes
from bot.computer import jobs as computer_jobs
from bot.computer.commands import duel, hints, play, reviews, study
from bot.computer.rules import club_games, opponent
from bot.computer.rules import duel as duel_rules
from bot.games import jobs as game_jobs
from bot.games import live as game_messages
from bot.games.commands import boards, challenges, exports, lists, moves, typed_moves, watching
from bot.games.rules import alerts, clocks, details, matches, restoring, turns
from bot.games.rules import lists as game_lists
from bot.host import button as check_button
from bot.host import owner, watch
from bot.learning import jobs as learning_jobs
from bot.learning.commands import learn, positions, puzzle, solitaire
from bot.newgame import commands as new_game
from bot.players import commands as players
from bot.players import jobs as player_jobs
from bot.players import kazakh
from bot.rankings import commands as rankings
from bot.rankings import footnotes
from bot.rankings.rules import ratings
from bot.schedule import uptime
from bot.tournaments import jobs as tournament_jobs
from bot.tournaments import live as tournament_messages
from bot.tournaments.commands import exports as spreadsheets
from bot.tournaments.commands import organising, setup, tournament
from bot.tournaments.rules import calls, creating, rounds

COMMANDS: list[Command] = [
    challenges.challenge,
    play.play,
    typed_moves.move,
    boards.board,
    lists.games,
    moves.resign,
    learn.help,
    learn.learn,
    learn.rules,
    puzzle.puzzle,
    solitaire.solitaire,
    hints.hint,
    study.analyse,
    rankings.leaderboard,
    tournament.tournament,
    rankings.profile,
    lists.history,
    exports.export,
    players.settings,
    players.privacy,
    server.server,
    moderation.void,
    moderation.bar,
]
MENUS = [new_game.challenge_person]
# These have only buttons or jobs, which are registered when they are imported.
REGISTERED = (
    *(positions, setup, learning_jobs),
    *(panel, duel, reviews, organising, spreadsheets, watching, check_button, owner),
    *(game_jobs, tournament_jobs, club_jobs, player_jobs, upkeep),
)

live.LOADERS.update(
    {
        "game": game_messages.Board.load,
        "challenge": game_messages.LiveChallenge.load,
        "tournament": tournament_messages.Standings.load,
    }
)

turns.moved.connect(opponent.plan_turn)
turns.ended.connect(
    ratings.record,
    matches.game_ended,
    rounds.game_ended,
    duel_rules.game_ended,
    club_games.game_changed,
)
creating.zone_set.connect(partial(morning_rules.follow_settings, restart=False))
restoring.restored.connect(rounds.after_a_restore, watch.note_restore)
alerts.called_together.connect(calls.covers)
game_messages.reposted.connect(tournament_messages.board_reposted)
game_messages.offers.connect(mornings.offer)
details.footnotes.connect(footnotes.rating_changes, computer_footnotes.of_game)
details.event_of.connect(tournament_messages.event_of)
game_lists.sections.connect(tournament_messages.entered)

attended.connect(kazakh.offer)
moves.computer_to_move.connect(computer_jobs.reply)
challenges.bot_challenged.connect(play.start)
challenges.rematch_with_computer.connect(play.again)

uptime.recovered.connect(live.after_outage, clocks.after_outage, computer_jobs.after_outage)
