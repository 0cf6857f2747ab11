"""A game in a line: what it is, who plays, and how it ended."""

from bot.chat import text
from bot.chat.live import GIVE_UP_AFTER
from bot.games.rules import moves, timeouts, turns, variants
from bot.games.rules.details import GameDetails
from bot.games.rules.turns import Ending
from bot.games.views import endings, phrases
from bot.i18n import N_, _, ngettext
from engine import Side
from storage.games import StoredGame
from storage.times import DAY

# A phone fits this many letters of names beside a score.
_NAMES_IN_A_LINE = 22


def players(details: GameDetails) -> list[str]:
    return [text.name(details.names, user_id) for user_id in details.game.players]


def versus(details: GameDetails) -> str:
    return text.dotted(*(f"{phrases.SHAPES[side]} {players(details)[side]}" for side in Side))


def scoreline(details: GameDetails, *, with_sides: bool = False) -> str:
    """Give each player's shape, name and score: in one line of a phone, or else in one each."""
    shapes, stores = phrases.SHAPES, details.state.position.stores
    names = players(details)
    if with_sides:
        names = [f"{names[side]} ({phrases.side_name(side)})" for side in Side]
    length = sum(len(text.bare_name(details.names, player)) for player in details.game.players)
    if with_sides or length > _NAMES_IN_A_LINE:
        return text.lines(*(f"{shapes[side]} {names[side]}:\u00a0{stores[side]}" for side in Side))
    (south, north), score = names, final_score(details, Side.SOUTH)
    return f"{shapes[Side.SOUTH]}\u00a0{south} {score} {north}\u00a0{shapes[Side.NORTH]}"


def heading(game: StoredGame) -> str:
    """Name a game with all its terms."""
    title = variants.title(game.rules, game.fair and not game.duel_day)
    return text.dotted(_duel(game), title, _level(game), _terms(game), phrases.game_number(game.id))


def short_heading(game: StoredGame) -> str:
    """Name a game in one line of a phone. `small_print` has the rest of its heading."""
    name = variants.variant_name(game.variant)
    return text.dotted(_duel(game), name, _level(game), phrases.game_number(game.id))


def small_print(game: StoredGame) -> str:
    """Give a game's options and terms, which its short heading leaves out."""
    title = variants.title(game.rules, game.fair and not game.duel_day)
    return text.dotted(
        title if title != variants.variant_name(game.variant) else None, _terms(game)
    )


def result(details: GameDetails) -> str:
    """Say why the game ended, and who won."""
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
        won = winner(details)
        if game.reason == Ending.DECIDED:
            return won
        return text.sentences(won, _("The score was {score}.", score=score))
    if game.winner is None:
        # Translators: {score} is such as "26–22".
        return "🤝 " + _("A draw, {score}.", score=score)
    # Translators: {score} is such as "26–22".
    won = "🏆 " + _("{player} wins {score}.", player=names[game.winner], score=score)
    return text.sentences(endings.no_next_round(state, names), won)


def winner(details: GameDetails) -> str:
    side = details.game.winner
    if side is None:
        return "🤝 " + _("A draw.")
    return "🏆 " + _("{player} wins.", player=players(details)[side])


def running_score(details: GameDetails, you: int | None = None) -> str | None:
    """Say who led in games between the two once this one was over. `you` is not named."""
    wins = details.wins
    if not wins:
        return None
    ahead, behind = sorted(details.game.players, key=lambda player: -wins.get(player, 0))
    most, fewest = wins.get(ahead, 0), wins.get(behind, 0)
    if most == fewest:
        # Translators: {score} counts the games that two players have won against each other:
        # "2–2".
        said = N_("It is {score} in games.")
    else:
        said = (
            N_("You lead {score} in games.")
            if ahead == you
            else N_("{player} leads {score} in games.")
        )
    return text.sentences(
        _(said, player=text.name(details.names, ahead), score=phrases.score(most, fewest)),
        # Translators: {n} counts games between two players.
        ngettext("{n} was drawn.", "{n} were drawn.", wins[None]) if None in wins else None,
    )


def final_score(details: GameDetails, first: Side) -> str:
    stores = details.state.position.stores
    return phrases.score(stores[first], stores[first.other])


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
            # Translators: The player's gender is unknown, here and everywhere.
            return _("{player} resigned.", player=loser)
        case Ending.TIMEOUT:
            return _("{player} ran out of time.", player=loser)
        case Ending.FORFEIT:
            # Translators: The player lost without playing on.
            return _("{player} forfeited.", player=loser)
        case Ending.AGREED:
            return _("Both players agreed to stop.")
        case Ending.DECIDED:
            return _("The organiser decided this game, so it is unrated.")
    return None


def _duel(game: StoredGame) -> str | None:
    # Translators: The daily duel against the computer. {date} is such as "Mar 5".
    return _("Duel of {date}", date=text.date(game.duel_day)) if game.duel_day else None


def _level(game: StoredGame) -> str | None:
    return _(variants.LEVELS[game.level]) if game.level else None


def _terms(game: StoredGame) -> str:
    pace = phrases.short_time_control(game.clock, game.increment) if game.clock else _("No clock")
    return text.dotted(
        None if game.level else phrases.rated(game.rated),
        # Translators: A label: the game began from a position that a player chose.
        _("Set-up position") if game.start and not game.fair else None,
        _why_unrated(game),
        None if game.level else pace,
        _("Tournament round {n}", n=game.round) if game.round else None,
    )


def _why_unrated(game: StoredGame) -> str | None:
    """Say why a game that was meant to be rated is not."""
    if game.rated or not game.meant_rated or game.voided:
        return None
    if turns.was_won_at_once(game):
        return _("Decided before both had moved")
    # Translators: Why a game is unrated.
    return None if game.result and not turns.was_played(game) else _("Daily limit reached")


def _aborted(game: StoredGame) -> str:
    match game.reason:
        case Ending.CALLED_OFF:
            return _("Called off, because the tournament was cancelled.")
        case Ending.DECIDED:
            return _("The organiser called this game off.")
        case Ending.UNREACHABLE:
            return ngettext(
                "Ended unrated: I could not show the board to either player for {n} day.",
                "Ended unrated: I could not show the board to either player for {n} days.",
                GIVE_UP_AFTER // DAY,
            )
        case Ending.DUEL_CLOSED:
            return _("This duel closed before it was finished.")
        case Ending.IDLE:
            # Translators: The game has ended with no result.
            return ngettext(
                "Set aside, because nobody moved for {n} day.",
                "Set aside, because nobody moved for {n} days.",
                timeouts.LONGEST_IDLENESS // DAY,
            )
        case Ending.RESIGNED:
            return _("Aborted: a player resigned before both had moved. No rating changes.")
        case Ending.AGREED:
            return _("Aborted: a draw was agreed before both had moved. No rating changes.")
        case Ending.FORFEIT:
            return _("Both forfeited, by agreeing a draw before both had moved.")
    return _("Aborted: time ran out before both players had moved. No rating changes.")
