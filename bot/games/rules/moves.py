"""What a player does in a running game. Each is one transaction, and returns the board to show.

An offer lapses with the next move, but one of a draw outlives its maker's own, as in chess.
"""

from dataclasses import replace

from bot.chat import text
from bot.context import Caller, Context, Refusal, unknown_button
from bot.games.rules import alerts, clocks, details, finding, turns, variants
from bot.games.rules.details import GameDetails
from bot.games.rules.finding import Stale
from bot.i18n import N_, _
from engine import Ban, Game, IllegalMoveError, MalformedMoveError, Side
from engine.text import normalised
from storage import games, messages
from storage.games import Offer, Status, StoredGame
from storage.transaction import Tx

MOVES_BETWEEN_OFFERS = 6
# Cyrillic letters that look like a pit's, and the Turkish dotless i.
_LOOKALIKES = str.maketrans("авсенһіı", "abcehhii")
_DECLINED: dict[Offer, Status] = {"draw": "draw_declined", "takeback": "undo_declined"}
_WITHDRAWN: dict[Offer, Status] = {"draw": "draw_withdrawn", "takeback": "undo_withdrawn"}

BANS = {
    # Translators: In these reasons, "it" is the pit that cannot be played.
    Ban.EMPTY: N_("It is empty."),
    Ban.CLOSED: N_("It is closed for this round."),
    Ban.MARKED: N_("It is marked, and a marked pit is never lifted."),
    Ban.TUZDYK: N_("It is your opponent's tuzdyk."),
    Ban.MUST_FEED: N_("Your opponent's row is empty, so you must feed it, and this falls short."),
    Ban.SINGLE_SEED: N_("A single seed must wait while another of your pits holds more."),
    Ban.LAST_SINGLE: N_("A single seed in your last pit must wait until you have no other move."),
}


def try_move(state: Game, pit: str) -> Game:
    """The game after a move, with the engine's errors as refusals."""
    try:
        return state.play(as_typed(state, pit))
    except MalformedMoveError:
        if state.rules.numbered:
            raise Refusal("That is not a pit. You can play {legal}.", legal=_legal(state)) from None
        raise Refusal(
            "That is not a pit. Pits are letters, and numbers count seeds. You can play {legal}.",
            legal=_legal(state),
        ) from None
    except IllegalMoveError as error:
        # Translators: {ban} is a whole sentence that says why. {legal} lists pits: "A, C, F".
        raise Refusal(
            "You can't play {pit}. {ban} You can play {legal}.",
            pit=variants.pit_name(state.rules, error.letter),
            ban=_(BANS[error.ban]),
            legal=_legal(state),
        ) from None


def as_typed(state: Game, typed: str) -> str:
    """Return the mover's letter for a pit that is typed in any of the ways that it is written."""
    wanted = _plain(typed)
    for letter in map(state.position.letter, state.position.row(state.turn or Side.SOUTH)):
        number = state.rules.pit_name(letter)
        names = [variants.pit_name(state.rules, letter), letter, number]
        if state.rules.numbered:
            names += f"#{number}", f"№{number}"
        if wanted in map(_plain, names):
            return letter
    return typed


def _plain(pit: str) -> str:
    return normalised(pit).replace(" ", "").replace("İ", "I").casefold().translate(_LOOKALIKES)


def _legal(state: Game) -> str:
    return text.listing(variants.pit_name(state.rules, each) for each in state.legal_moves())


async def check_turn(game: StoredGame, who: Caller) -> Game:
    if finding.check_playing(game, who).mover_id != who.id:
        raise Refusal("It is not your turn. Wait for your opponent's move.")
    return await details.state_of(game)


async def playing(
    ctx: Context, tx: Tx, who: Caller, game_id: int, revision: int | None = None
) -> StoredGame:
    """The game that a player is about to change."""
    game = finding.check_playing(await finding.visible(tx, who, game_id), who, revision)
    if clocks.read(ctx, tx, game) < 0:
        raise Refusal("Time had already run out in this game, so nothing was changed.")
    await finding.note_action(tx, who)
    return game


async def play(ctx: Context, who: Caller, game_id: int, revision: int, pit: str) -> GameDetails:
    async with ctx.db.write() as tx:
        game = await playing(ctx, tx, who, game_id, revision)
        state = try_move(await check_turn(game, who), pit)
        left = clocks.read(ctx, tx, game) + (game.increment or 0)
        return await details.shared(tx, await turns.advance(tx, game, state, who.id, left))


async def resign(ctx: Context, who: Caller, game_id: int) -> GameDetails:
    async with ctx.db.write() as tx:
        game = await playing(ctx, tx, who, game_id)
        return await details.shared(tx, await turns.resign(tx, game, who.id))


async def offer(ctx: Context, who: Caller, game_id: int, revision: int, kind: Offer) -> GameDetails:
    async with ctx.db.write() as tx:
        game = await playing(ctx, tx, who, game_id, revision)
        if game.level:
            raise unknown_button()
        if kind == "takeback":
            before_last_move(game, who.id)
        if game.offer == kind == "draw" and game.offer_by != who.id:
            return await details.shared(tx, await turns.agree_draw(tx, game, who.id))
        if game.offer:
            raise Refusal("An offer is already waiting for an answer under the board.")
        wait = (game.south_may_offer, game.north_may_offer)[game.side_of(who.id)] - game.revision
        if wait > 0:
            raise Refusal(
                "You made an offer a moment ago. Moves until you may again: {moves}.", moves=wait
            )
        await alerts.plan_for_an_offer(tx, game, game.opponent_of(who.id))
        new = _may_offer_from(game, who.id, game.revision + MOVES_BETWEEN_OFFERS)
        return await _save(tx, game, replace(new, offer=kind, offer_by=who.id, status=None), who)


async def answer(
    ctx: Context, who: Caller, game_id: int, revision: int, kind: Offer, *, agree: bool
) -> GameDetails:
    async with ctx.db.write() as tx:
        game = await playing(ctx, tx, who, game_id)
        if game.offer != kind or game.offer_by is None:
            raise Stale("That offer has lapsed.")
        asker = game.offer_by
        finding.check_playing(game, who, revision)
        if not agree:
            status = (_WITHDRAWN if asker == who.id else _DECLINED)[kind]
            closed = replace(game, offer=None, offer_by=None, status=status)
            return await _save(tx, game, closed, who)
        if asker == who.id:
            raise Refusal("Your opponent has to accept this. Press Decline to withdraw it.")
        if kind == "draw":
            return await details.shared(tx, await turns.agree_draw(tx, game, who.id))
        # Granting it costs no time, and a request that was granted was no nuisance.
        left = game.mover_left if game.mover_id == who.id else clocks.read(ctx, tx, game)
        game = games.save(tx, game, _may_offer_from(game, asker, game.revision))
        earlier = await details.state_of(game, before_last_move(game, asker))
        return await details.shared(tx, await turns.advance(tx, game, earlier, who.id, left))


def before_last_move(game: StoredGame, user_id: int) -> str:
    """The moves up to this player's last one."""
    if game.rated:
        raise Refusal("Moves can't be undone in a rated game.")
    if not game.has_moved(user_id):
        raise Refusal("You have not moved yet, so there is nothing to undo.")
    return game.moves.rstrip(game.letters_of(game.opponent_of(user_id)))[:-1]


def _may_offer_from(game: StoredGame, user_id: int, revision: int) -> StoredGame:
    if user_id == game.south_id:
        return replace(game, south_may_offer=revision)
    return replace(game, north_may_offer=revision)


async def _save(tx: Tx, old: StoredGame, new: StoredGame, who: Caller) -> GameDetails:
    messages.show_soon(tx, new.subject)
    return await details.shared(tx, games.save(tx, old, turns.acted(new, who.id, tx.now)))
