"""Alerts: who is to be told what about a game, and when.

A player has at most one alert standing for each game, and a new one replaces it. In the game's
own channel, an alert that calls a player to move is the board itself, posted anew.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.context import Context, Hook
from bot.games.rules import clocks, details, facing
from bot.games.rules.details import GameDetails
from bot.i18n import SOURCE_LANGUAGE, speaking
from storage import agenda, alerts, blocks, games, messages, missed, people
from storage.agenda import Item, Subject
from storage.alerts import Alert
from storage.games import StoredGame
from storage.servers import NO_SERVER
from storage.times import DAY
from storage.transaction import Tx

TURN, ACCEPTED, OFFER, RESULT = "turn", "accepted", "offer", "result"
# The board has had to leave its channel.
MOVED = "moved"
# The game has gone back to how it stood in a backup.
RESTORED = "restored"
# Who may use the channel has changed, so the mover may need a board by DM.
SHUT_OUT = "shut_out"
# A game with no clock has waited for days.
REMINDER = "reminder"
# An alert is edited, since its board has a new message or its game is over.
RELINK = "relink"
# In a tournament, the first turn's alert goes to both players.
PAIRED = "paired"
# A tournament's one call to all the games that begin together, in place of PAIRED for each.
GAMES_BEGUN = "games_begun"
# The alerts that come as the board, if they are for the player to move.
_CALLS = (TURN, ACCEPTED, OFFER, REMINDER, clocks.WARNING)
# Someone who is at the board needs no alert.
ALERT_AFTER = facing.AT_THE_BOARD
REMIND_AFTER = 3 * DAY
# A board stays this many seconds with whoever has just pressed, so that they see their move.
STAYS_FOR = 10

# Whether GAMES_BEGUN calls the players of a game.
called_together = Hook[[Tx, StoredGame], bool]()


@dataclass(frozen=True, slots=True)
class Draft:
    """An alert that is still true. `details` are as its player sees them."""

    details: GameDetails
    user_id: int
    kind: str
    language: str
    dm_language: str
    prefers_dm: bool = False
    only_if_shut_out: bool = False
    # For a player with alerts off: their board by DM, which is edited in place of a new one.
    silent_board: Alert | None = None
    # The shared board as it is to be posted, if the alert in the channel is that board.
    board: GameDetails | None = None


class Sent(NamedTuple):
    channel_id: int
    # 0 where the alert was a line on the board itself.
    message_id: int
    has_board: bool = False


async def after_showing(tx: Tx, game: StoredGame, *, is_new: bool) -> None:
    """Withdraw the alerts that have served their purpose, and plan those that follow the board."""
    standing = await alerts.of_game(tx, game.id)
    for alert in list(standing.values()):
        if alert.has_board:
            # It is the only board that its player has, so it stays, and shows how the game ended.
            if game.result:
                agenda.put(tx, RELINK, game.subject, user_id=alert.user_id, cosmetic=True)
        elif _is_spent(alert, game):
            alerts.withdraw(tx, standing.pop(alert.user_id))
        elif is_new and alert.message_id:
            agenda.put(tx, RELINK, game.subject, user_id=alert.user_id, cosmetic=True)
    if game.mover_id is None:
        agenda.hasten(tx, RESULT, game.subject)
        return
    if game.status == "restored":
        agenda.hasten(tx, RESTORED, game.subject)
    if not game.both_moved:
        agenda.hasten(tx, ACCEPTED, game.subject)
    if game.offer_by:
        asked = game.opponent_of(game.offer_by)
        agenda.hasten(tx, OFFER, game.subject, _looks_away_at(game, asked, standing.get(asked)))
    theirs = standing.get(game.mover_id)
    if not (theirs and theirs.revision == game.revision):
        agenda.put(tx, TURN, game.subject, _looks_away_at(game, game.mover_id, theirs))
        if game.is_in_a_server and not game.clock:
            agenda.put(tx, REMINDER, game.subject, _reminder_at(game))


async def called_by_the_board(tx: Tx, game: StoredGame) -> int | None:
    """Return the player whose standing alert is the shared board in a server, if there is one."""
    alert = (await alerts.of_game(tx, game.id)).get(game.mover_id or 0)
    is_call = alert and alert.kind in _CALLS and alert.revision == game.revision
    return (
        game.mover_id
        if alert and is_call and game.is_in_a_server and not alert.message_id
        else None
    )


async def plan_for_an_offer(tx: Tx, game: StoredGame, asked: int) -> None:
    """Plan an offer's alert. Showing it wipes a call off the board, so that is made again."""
    agenda.put(tx, OFFER, game.subject, tx.now + ALERT_AFTER, user_id=asked)
    is_blocked = (await blocks.get(tx, asked, game.opponent_of(asked))).blocked
    if await called_by_the_board(tx, game) == asked and not is_blocked:
        alerts.outdate(tx, game.id)


async def tell_both_it_moved(tx: Tx, game: StoredGame) -> None:
    for player in game.players:
        if player not in await agenda.failing(tx, MOVED, game.subject):
            agenda.put(tx, MOVED, game.subject, user_id=player)


async def is_held_up(tx: Tx, game: StoredGame) -> bool:
    """Whether Discord is failing to take the mover's alert."""
    event = Subject("tournament", game.tournament_id or 0)
    if not game.moves and await agenda.failing(tx, GAMES_BEGUN, event):
        return True
    moved = await agenda.failing(tx, MOVED, game.subject)
    return game.mover_id in moved or bool(await agenda.failing(tx, TURN, game.subject))


async def draft(ctx: Context, item: Item) -> Draft | None:
    """Return the alert that an item of the agenda stands for, if it is still true and wanted."""
    async with ctx.db.write() as tx:
        game = await games.get(tx, item.subject_id)
        user_id = item.user_id or (game and game.mover_id)
        if game is None or not user_id:
            return None
        if item.task == clocks.WARNING and game.deadline and clocks.warning_at(game) > tx.now:
            clocks.plan(tx, game)
            return None
        if item.task == REMINDER and _reminder_at(game) > tx.now:
            return None
        found = await details.seen_by(tx, game, user_id)
        last = (await alerts.of_game(tx, game.id)).get(user_id)
        kind = _kind(item.task, found, user_id, last)
        if kind == OFFER and (await blocks.get(tx, user_id, game.opponent_of(user_id))).blocked:
            return None
        chosen = await people.preferences(tx, user_id)
        if kind == RESULT and not chosen.alerts:
            missed.add(tx, game.guild_id, game.subject, [user_id])
        is_wanted = chosen.alerts or kind in (PAIRED, ACCEPTED, MOVED, RESTORED)
        # With alerts off, a mover who is shut out still needs a board.
        if kind is None or not (is_wanted or user_id == game.mover_id):
            return None
        is_quick_warning = kind == clocks.WARNING and not clocks.is_worth_a_warning(game)
        is_called = kind == PAIRED and any(await called_together(tx, game))
        is_needless = is_quick_warning or is_called or not is_wanted
        written = replace(
            await _in_their_language(tx, found, user_id, kind),
            prefers_dm=chosen.by_dm and not chosen.dm_refused,
            only_if_shut_out=item.task == SHUT_OUT or is_needless,
            silent_board=last if last and last.has_board and not is_wanted else None,
        )
        is_by_dm = written.prefers_dm or written.only_if_shut_out or (last and last.has_board)
        stays_until = game.acted_at(game.opponent_of(user_id)) + STAYS_FOR
        if _turns_the_board(written) and not is_by_dm and tx.now < stays_until:
            agenda.put(tx, item.task, game.subject, stays_until, user_id=item.user_id)
            return None
        return replace(written, board=await _board_for(tx, written))


async def refund_deleted_board(ctx: Context, game: StoredGame) -> bool:
    """Give the mover time back for a deleted board, if it is owed, and have it shown again."""
    async with ctx.db.write() as tx:
        is_owed = await clocks.after_deletion(tx, game.id)
        if is_owed:
            messages.show(tx, game.subject)
        return is_owed


async def standing(ctx: Context, item: Item) -> tuple[Draft, Alert] | None:
    """Return a player's alert as it would be written now."""
    async with ctx.db.read() as tx:
        game = await games.get(tx, item.subject_id)
        alert = (await alerts.of_game(tx, item.subject_id)).get(item.user_id)
        if not (game and alert and alert.message_id):
            return None
        # The lines under a finished board are written as it is loaded.
        with speaking(await people.language_for(tx, NO_SERVER, alert.user_id) or SOURCE_LANGUAGE):
            found = await details.seen_by(tx, game, alert.user_id)
        written = await _in_their_language(tx, found, alert.user_id, alert.kind)
        return replace(
            written, prefers_dm=(await people.preferences(tx, alert.user_id)).by_dm
        ), alert


async def note(item: Item, written: Draft, sent: Sent | None, tx: Tx) -> None:
    """Store what became of an alert. With no `sent`, there was no way to its player."""
    agenda.done(tx, item)
    seen, user_id = written.details.game, written.user_id
    game = await games.get(tx, seen.id)
    if game is None:
        return
    is_to_move = user_id == game.mover_id and game.revision == seen.revision
    if sent is None:
        missed.add(tx, game.guild_id, game.subject, [user_id])
        if is_to_move:
            await clocks.extend(tx, game)
        return
    if written.kind == RESULT:
        return
    old = (await alerts.of_game(tx, game.id)).get(user_id)
    if old and old.message_id != sent.message_id:
        alerts.withdraw(tx, old)
    channel_id, message_id, has_board = sent
    if not message_id and _turns_the_board(written):
        await facing.turn_to(tx, game, user_id)
    if written.kind == RESTORED and not has_board:
        # It is said only once, so no later alert is to delete it.
        message_id = 0
    alerts.save(
        tx, Alert(game.id, user_id, channel_id, message_id, written.kind, seen.revision, has_board)
    )
    if is_to_move and seen.offer and seen.offer_by != user_id:
        agenda.drop(tx, game.subject, OFFER)
    if has_board and clocks.is_stopped(game):
        clocks.start(tx, game)


async def forget_board(ctx: Context, board: Alert) -> None:
    """Leave a finished game's board by DM where it is, and stop keeping track of it."""
    async with ctx.db.write() as tx:
        alerts.withdraw(tx, replace(board, message_id=0))


async def dm_refused(ctx: Context, user_id: int) -> None:
    """Set a player's wish for DMs aside until they ask again."""
    async with ctx.db.write() as tx:
        chosen = await people.preferences(tx, user_id)
        if chosen.by_dm:
            people.save_preferences(tx, replace(chosen, dm_refused=True))


async def channel_changed(ctx: Context, guild_id: int, channel_ids: Collection[int]) -> None:
    async with ctx.db.read() as tx:
        unfinished = await messages.unfinished(tx, guild_id)
    if there := [m for m in unfinished if m.kind == "game" and m.channel_id in channel_ids]:
        async with ctx.db.write() as tx:
            for message in there:
                agenda.put(tx, SHUT_OUT, message.subject, cosmetic=True)


def _is_call(written: Draft) -> bool:
    game = written.details.game
    return game.is_in_a_server and written.kind in _CALLS and written.user_id == game.mover_id


def _turns_the_board(written: Draft) -> bool:
    return _is_call(written) and facing.may_turn(written.details.game)


async def _board_for(tx: Tx, written: Draft) -> GameDetails | None:
    """Return the board that carries an alert: a call, or any alert where the bot may not post."""
    if not _is_call(written) and written.details.message.place.can_post:
        return None
    shared = await details.shared(tx, written.details.game)
    return replace(shared, bottom=written.details.bottom) if _turns_the_board(written) else shared


def _reminder_at(game: StoredGame) -> int:
    return (game.moved_at or game.started_at) + REMIND_AFTER


async def _in_their_language(tx: Tx, found: GameDetails, user_id: int, kind: str) -> Draft:
    theirs = await people.language_for(tx, found.game.guild_id, user_id)
    language = found.message.language if kind == PAIRED or not theirs else theirs
    own = await people.language_for(tx, NO_SERVER, user_id)
    return Draft(found, user_id, kind, language, own or language)


def _looks_away_at(game: StoredGame, user_id: int, standing: Alert | None) -> int:
    """Return when a player needs an alert: at once, if their only board is a still one by DM."""
    patience = min(ALERT_AFTER, game.clock // 3) if game.clock else ALERT_AFTER
    return game.acted_at(user_id) + (0 if standing and standing.has_board else patience)


def _is_spent(alert: Alert, game: StoredGame) -> bool:
    if game.result:
        return True
    if alert.kind == OFFER:
        return not game.offer
    if alert.kind == ACCEPTED:
        return game.has_come_to_the_board(alert.user_id)
    return alert.revision != game.revision


def _kind(task: str, found: GameDetails, user_id: int, standing: Alert | None) -> str | None:
    game = found.game
    said = standing.kind if standing and standing.revision == game.revision else None
    has_board = bool(standing and standing.has_board)
    if game.result:
        never_began = found.message.message_id is None and not game.moves and game.winner is None
        return RESULT if task == RESULT and not never_began else None
    if task == RESTORED:
        return None if said == RESTORED else RESTORED
    if task == ACCEPTED:
        return None if standing or game.has_come_to_the_board(user_id) else ACCEPTED
    if task == OFFER:
        return OFFER if game.offer and game.offer_by != user_id else None
    if task == MOVED and has_board and found.has_no_board:
        return TURN if user_id == game.mover_id and not said else None
    if task == MOVED:
        return MOVED
    if clocks.is_stopped(game):
        return None
    if task == clocks.WARNING:
        return task if game.deadline and said != task else None
    if task == REMINDER:
        return None if said == task else task
    if task == SHUT_OUT:
        return TURN if game.is_in_a_server and not (said and has_board) else None
    if said:
        return None
    if game.status == "restored":
        # One alert does for both, whichever is due first.
        return RESTORED
    return PAIRED if game.tournament_id and not game.moves else TURN
