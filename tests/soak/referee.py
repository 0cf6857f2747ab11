"""Watching every turn from the players' side, and objecting to an unfair loss on time."""

from dataclasses import dataclass

from tests.soak.scene import offers


@dataclass
class Turn:
    revision: int
    mover: int
    # The least that the mover is owed. A clock for the whole game may have any time left.
    owed: int
    shown_at: int | None = None
    was_called: bool = False


class Referee:
    def __init__(self, scene):
        self.scene, self.objections, self.flags = scene, [], 0
        self._turns, self._boards, self._newest_message = {}, {}, 0
        scene.watchers.append(self._watch)

    def _watch(self):
        scene, messages = self.scene, self.scene.messages()
        running = scene.rows(
            """SELECT id, revision, mover_id, iif(increment IS NULL, clock, 0) FROM games
            WHERE result IS NULL AND clock"""
        )
        for game_id in self._turns.keys() - {row[0] for row in running}:
            self._judge(game_id, self._turns.pop(game_id))
        for game_id, revision, mover, owed in running:
            turn = self._turns.get(game_id)
            if turn is None or turn.revision != revision:
                turn = self._turns[game_id] = Turn(revision, mover, owed)
            pits = f"pit:{game_id}:{revision}:"
            known = self._boards.get(game_id)
            boards = (each for each in (known, *messages) if each and self._stands(each))
            self._boards[game_id] = board = next((b for b in boards if offers(b, pits)), None)
            if board and turn.shown_at is None:
                turn.shown_at = scene.club.now
            # A call reaches only someone who can see it as it arrives.
            direct = scene.backend.dm_channels.get(mover)
            turn.was_called |= any(
                each.id > self._newest_message
                and (mover in each.ping_user_ids or each.channel_id == direct)
                and scene.sees(mover, each)
                and (each is board or (board and f"/{board.id})" in each.content))
                for each in messages
            )
        self._newest_message = max([self._newest_message, *(each.id for each in messages)])

    def _stands(self, message):
        here = self.scene.backend.messages.get(message.channel_id, ())
        return message.id in here and not message.is_ephemeral

    def _judge(self, game_id, turn):
        scene, board = self.scene, self._boards.pop(game_id)
        ending = scene.rows(
            "SELECT reason FROM games WHERE id = ? AND result != 'aborted'", game_id
        )
        # In a tournament, a forfeit that nobody's press brought about is a loss on time too.
        if ending != [("timeout",)] and not (ending == [("forfeit",)] and scene.is_waiting):
            return
        self.flags += 1
        wants_none = scene.rows(
            "SELECT 1 FROM preferences WHERE user_id = ? AND NOT alerts", turn.mover
        )
        unfair = {
            "with no board to be seen": not (board and scene.sees(turn.mover, board)),
            "too soon after its board": scene.club.now - (turn.shown_at or 0) < turn.owed,
            "with no call": not (turn.was_called or wants_none),
            "while no move could be made": scene.moves_are_lost,
        }
        for how in filter(unfair.get, unfair):
            self.objections.append(f"game {game_id} was lost on time {how}")
            scene.note("OBJECTION", self.objections[-1])
