"""A game in a line: what it is, who plays, and how it ended."""

from bot.chat import text
from bot.chat.live import GIVE_UP_AFTER
from bot.games.rules import moves, timeouts, turns, variants
from bot.games.rules.details import GameDetails
from bot.games.rules.turns import Ending
from bot.games.views import endings, phrases
from bot.i18n import _, ngettext
from engine import Side
from storage.games import StoredGame


def players(details: GameDetails) -> list[str]:
    return [text.name(details.names, user_id) for user_id in details.game.players]


def versus(details: GameDetails) -> str:
    return text.dotted(*(f"{phrases.SHAPES[side]} {players(details)[side]}" for side in Side))


def heading(game: StoredGame) -> str:
    return text.dotted(
        _("Duel of {date}", date=text.date(game.duel_day)) if game.duel_day else None,
        variants.title(game.rules, game.fair and not game.duel_day),
        _(variants.LEVELS[game.level]) if game.level else phrases.rated(game.rated),
        _("Set-up position") if game.start and not game.fair else None,
        _why_unrated(game),
        phrases.short_time_control(game.clock, game.increment) if game.clock else None,
        _("Tournament round {n}", n=game.round) if game.round else None,
        _("Game {game}", game=game.id),
    )


def result(details: GameDetails) -> str:
    """Why the game ended, and who won."""
    game, state = details.game, details.state
    if game.voided:
        return _("A server manager voided this game. It counts for nothing.")
    if game.result == "aborted":
        return _aborted(game)
    why = endings.cause(state.last_moves(1)[0], players(details)) if state.is_over else None
    return text.sentences(why or why_stopped(details), outcome(details))


def outcome(details: GameDetails) -> str:
    game, state, names = details.game, details.state, players(details)
    score = final_score(details, game.winner or Side.SOUTH)
    if not state.is_over:
        won = (
            "🤝 " + _("A draw.")
            if game.winner is None
            else "🏆 " + _("{player} wins.", player=names[game.winner])
        )
        if game.reason == Ending.DECIDED:
            return won
        return text.sentences(won, _("The score was {score}.", score=score))
    if game.winner is None:
        return "🤝 " + _("A draw, {score}.", score=score)
    won = "🏆 " + _("{player} wins {score}.", player=names[game.winner], score=score)
    return text.sentences(endings.no_next_round(state, names), won)


def final_score(details: GameDetails, first: Side) -> str:
    stores = details.state.position.stores
    return f"{stores[first]}–{stores[first.other]}"


def offered(details: GameDetails) -> str:
    game = details.game
    assert game.offer_by is not None
    player = text.name(details.names, game.offer_by)
    if game.offer == "draw" and game.tournament_id and not game.both_moved:
        return _(
            "{player} offers a draw. Until both have moved, both would forfeit.", player=player
        )
    if game.offer == "draw":
        return _("{player} offers a draw.", player=player)
    return ngettext(
        "{player} asks to undo their last move, which goes back {n} move.",
        "{player} asks to undo their last move, which goes back {n} moves.",
        len(game.moves) - len(moves.before_last_move(game, game.offer_by)),
        player=player,
    )


def why_stopped(details: GameDetails) -> str | None:
    game = details.game
    loser = "" if game.winner is None else players(details)[game.winner.other]
    match game.reason:
        case Ending.RESIGNED:
            return _("{player} resigned.", player=loser)
        case Ending.TIMEOUT:
            return _("{player} ran out of time.", player=loser)
        case Ending.FORFEIT:
            return _("{player} forfeited.", player=loser)
        case Ending.AGREED:
            return _("Both players agreed to stop.")
        case Ending.DECIDED:
            return _("The organiser decided this game, so it is unrated.")
    return None


def _why_unrated(game: StoredGame) -> str | None:
    """For a game that was meant to be rated."""
    if game.rated or not game.meant_rated or game.voided:
        return None
    if turns.was_won_at_once(game):
        return _("Decided before both had moved")
    return None if game.result and not turns.was_played(game) else _("Daily limit reached")


def _aborted(game: StoredGame) -> str:
    match game.reason:
        case Ending.CALLED_OFF:
            return _("Called off, because the tournament was cancelled.")
        case Ending.DECIDED:
            return _("The organiser called this game off.")
        case Ending.UNREACHABLE:
            return _(
                "Ended unrated: I could not show the board to either player for {time}.",
                time=text.duration(GIVE_UP_AFTER),
            )
        case Ending.DUEL_CLOSED:
            return _("This duel closed before it was finished.")
        case Ending.IDLE:
            return _(
                "Set aside, because nobody moved for {time}.",
                time=text.duration(timeouts.LONGEST_IDLENESS),
            )
        case Ending.RESIGNED:
            return _("Aborted: a player resigned before both had moved. No rating changes.")
        case Ending.AGREED:
            return _("Aborted: a draw was agreed before both had moved. No rating changes.")
        case Ending.FORFEIT:
            return _("Both forfeited, by agreeing a draw before both had moved.")
    return _("Aborted: time ran out before both players had moved. No rating changes.")
