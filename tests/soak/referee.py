"""Watching every turn from the players' side.

It objects to an unfair loss on time, and to a player who gains time or sheds a rating.
"""

from collections import Counter
from dataclasses import dataclass

from tests.soak.scene import offers

# A clock runs from the stored move, so a slow Discord may take this much of it.
SLOWEST_BOARD = 25
# Once for a deleted board, and once for being out of reach.
EXTENSIONS = 2


@dataclass
class Turn:
    revision: int
    mover: int
    began_at: int
    # The least that the mover is owed. A clock for the whole game may have any time left.
    owed: int
    deadline: int | None = None
    shown_at: int | None = None
    has_board: bool = False
    was_alerted: bool = False
    is_rated: bool = False


class Referee:
    def __init__(self, scene):
        self.scene, self.objections, self.flags = scene, [], 0
        self._turns, self._gains, self._newest_message = {}, Counter(), 0
        scene.watchers.append(self._watch)

    def _watch(self):
        scene, messages = self.scene, self.scene.messages()
        running = scene.rows(
            """SELECT id, revision, mover_id, iif(increment IS NULL, clock, 0), deadline,
                rated AND moves != upper(moves)
            FROM games WHERE result IS NULL AND clock"""
        )
        for game_id in self._turns.keys() - {row[0] for row in running}:
            self._judge(game_id, self._turns.pop(game_id))
        shared = [each for each in messages if not each.is_ephemeral] if running else []
        for game_id, revision, mover, owed, deadline, is_rated in running:
            turn = self._turns.get(game_id)
            if turn is None or turn.revision != revision:
                turn = self._turns[game_id] = Turn(revision, mover, scene.club.now, owed)
            # The shared one, and any that went by DM.
            boards = [each for each in shared if offers(each, f"pit:{game_id}:{revision}:")]
            turn.has_board, turn.is_rated = bool(boards), is_rated
            if boards and turn.shown_at is None:
                turn.shown_at = scene.club.now
            # An alert reaches only someone who can see it as it arrives.
            turn.was_alerted |= any(
                each.id > self._newest_message
                and mover in each.ping_user_ids
                and scene.sees(mover, each)
                and (
                    offers(each, f"pit:{game_id}:")
                    # Games that begin together have one call, which leads to the list of them.
                    or (revision == 0 and offers(each, "games:"))
                    or any(f"/{b.id})" in each.content for b in boards)
                )
                for each in shared
            )
            self._watch_the_clock(game_id, turn, deadline)
        self._newest_message = max([self._newest_message, *(each.id for each in messages)])

    def _watch_the_clock(self, game_id, turn, deadline):
        if self.scene.calm_from <= turn.began_at and turn.deadline:
            if deadline is None and turn.has_board:
                self._object(f"game {game_id}'s clock was stopped by a player")
            if deadline and deadline > turn.deadline + 1:
                self._gains[game_id, turn.mover] += 1
                if self._gains[game_id, turn.mover] > EXTENSIONS:
                    self._object(f"a player of game {game_id} gained time once too often")
                if turn.owed and deadline > turn.deadline + 2 * turn.owed:
                    self._object(f"a player of game {game_id} gained too much time")
        turn.deadline = deadline or turn.deadline

    def _judge(self, game_id, turn):
        scene = self.scene
        for reason, result, rated in scene.rows(
            "SELECT reason, result, rated FROM games WHERE id = ? AND NOT voided", game_id
        ):
            # An organiser may decide a game, but a removal leaves it rated.
            if turn.is_rated and not rated and reason != "decided":
                self._object(f"game {game_id} shed its rating, ending as {reason}")
            # In a tournament, a forfeit that nobody's press brought about is a loss on time too.
            is_flag = reason == "timeout" or (reason == "forfeit" and scene.is_waiting)
            if is_flag and result != "aborted":
                self._judge_flag(game_id, turn)

    def _judge_flag(self, game_id, turn):
        scene = self.scene
        self.flags += 1
        excused = scene.rows(
            """SELECT 1 FROM preferences WHERE user_id = ?1 AND NOT alerts UNION ALL
            SELECT 1 FROM extensions JOIN games ON id = game_id
            WHERE id = ?2 AND side = (north_id = ?1)""",
            *(turn.mover, game_id),
        )
        had = scene.club.now - (turn.shown_at or turn.began_at)
        unfair = {
            "with no board anywhere": not (turn.has_board or excused),
            "too soon after its board": had < turn.owed - SLOWEST_BOARD,
            "with no alert": not (turn.was_alerted or excused),
            "while no move could be made": scene.moves_are_lost,
        }
        for how in filter(unfair.get, unfair):
            self._object(f"game {game_id} was lost on time {how}")

    def _object(self, objection):
        self.objections.append(objection)
        self.scene.note("OBJECTION", objection)
