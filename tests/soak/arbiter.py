"""The referee of tournaments: who gets a title, and what a removal or a bar may bring about.

It reads only the database's rows and the messages on screen, and writes each rule out again.
"""

import re
from dataclasses import dataclass

import simcord

from tests.screen import text

# A press may take effect this long after it was made.
SLOWEST_PRESS = 60
_PRESS = re.compile(r"(?:remove:\d+:(\d+):\d+:1|bar:(\d+):\d) by (\w+)")
_SHARED = "tournament_id = ?1 AND ?2 IN (south_id, north_id) AND ?3 IN (south_id, north_id)"
_PLAYED = "result != 'aborted' AND reason NOT IN ('forfeit', 'decided')"
# A void game still counts towards a title for whoever was then given its pairing.
_COUNTS = """(NOT voided OR pairing_id IN (SELECT id FROM pairings AS p
    WHERE p.reason = 'forfeit' AND p.ruling = iif(p.south_id = ?2, 'south', 'north')))"""
# What the player ?2 scored, in a row whose result is in the column that is filled in.
_SCORE = "CASE {} WHEN 'draw' THEN 0.5 WHEN iif(south_id = ?2, 'south', 'north') THEN 1 ELSE 0 END"


@dataclass
class Snapshot:
    removed: set
    barred: set
    finished: set
    winners: set
    # The ids of pairings, each with whether it or one of its games has been forfeited.
    forfeits: dict


class Arbiter:
    def __init__(self, scene):
        self.scene, self.objections, self.titles_checked = scene, [], 0
        self._presses, self._lines_read, self._before = [], 0, self._snapshot()
        scene.watchers.append(self._watch)

    def check_titles(self):
        """Judge each finished tournament that the bot has no work left on."""
        for event, is_knockout, announcement in self.scene.rows(
            """SELECT id, format = 'knockout', announcement_id FROM tournaments
            WHERE state = 'finished'
            AND id NOT IN (SELECT subject_id FROM agenda WHERE kind = 'tournament')"""
        ):
            self.titles_checked += 1
            winners = self._column("SELECT user_id FROM winners WHERE tournament_id = ?", event)
            for winner in winners:
                if not self._scored_by_play(event, winner):
                    self._object(f"tournament {event} was won without a win or a draw in play")
                if is_knockout and (len(winners) > 1 or not self._won_the_final(event, winner)):
                    self._object(f"knockout {event} went to someone who did not win its final")
            self._compare_with_the_screen(event, is_knockout, winners, announcement)

    def _scored_by_play(self, event, player):
        ((points,),) = self.scene.rows(
            f"""SELECT total(points) FROM (
                SELECT {_SCORE.format("result")} AS points FROM games
                WHERE {_SHARED} AND {_PLAYED} AND {_COUNTS}
                UNION ALL SELECT {_SCORE.format("ruling")} FROM pairings
                WHERE {_SHARED} AND reason = 'decided')""",
            *(event, player, player),
        )
        return points

    def _won_the_final(self, event, player):
        """A level final goes to one of the two by a tie-break, so either may have won it."""
        rows = self.scene.rows
        for final, south, north, ruling in rows(
            f"""SELECT id, south_id, north_id, ruling FROM pairings
            WHERE {_SHARED} AND round = (SELECT rounds FROM tournaments WHERE id = ?1)""",
            *(event, player, player),
        ):
            other = north if player == south else south
            if ruling:
                return ruling != ("north" if player == south else "south")
            query = f"SELECT total({_SCORE.format('result')}) FROM games"
            query += " WHERE pairing_id = ?1 AND NOT voided"
            return rows(query, final, player) >= rows(query, final, other)
        return False

    def _compare_with_the_screen(self, event, is_knockout, winners, announcement):
        scene = self.scene
        shown = {m.id: m for m in scene.messages() if m.id not in scene.deleted}
        if announcement in shown:
            named = {int(each) for each in re.findall(r"<@(\d+)>", shown[announcement].content)}
            if named != {winner for winner in winners if winner > 0}:
                self._object(f"tournament {event} announces {named}, and stores {winners}")
        for standings in shown.keys() & self._column(
            """SELECT message_id FROM messages
            WHERE kind = 'tournament' AND subject_id = ? AND failing_since IS NULL""",
            event,
        ):
            table = text(simcord.ResponseMessage(scene.env, shown[standings]))
            leaders = self._leaders(event, is_knockout, table)
            if leaders is not None and leaders != winners:
                self._object(f"tournament {event} stores {winners}, and shows {table!r}")

    def _leaders(self, event, is_knockout, table):
        """Read who has won from the standings, or return None if an erased player may have."""
        if self.scene.rows("SELECT 1 FROM winners WHERE tournament_id = ? AND user_id < 0", event):
            return None
        ids = {person.name: person.id for person in self.scene.backend.users.values()}
        ranks = {
            ids[name]: int(rank)
            for rank, name, rest in re.findall(r"^`(\d+)` \*\*(\w+)\*\*(.*)", table, re.MULTILINE)
            if name in ids
            and ("🏆" in rest if is_knockout else self._scored_by_play(event, ids[name]))
        }
        return {player for player, rank in ranks.items() if rank == min(ranks.values())}

    def _watch(self):
        self._read_presses()
        before, self._before = self._before, self._snapshot()
        for event, player in self._before.removed - before.removed:
            self._judge(event, player, before)
        for player in self._before.barred - before.barred:
            entered = self._column("SELECT tournament_id FROM entrants WHERE user_id = ?", player)
            for event in entered & before.finished:
                self._judge(event, player, before)

    def _read_presses(self):
        scene = self.scene
        ids = {person.name: person.id for person in scene.people}
        for removed, barred, name in _PRESS.findall("\n".join(scene.story[self._lines_read :])):
            self._presses.append((scene.club.now, int(removed or barred), ids[name]))
        self._lines_read = len(scene.story)

    def _judge(self, event, player, before):
        """Where several people pressed, it is enough that one of them was entitled to."""
        since = self.scene.club.now - SLOWEST_PRESS
        referees = {by for at, target, by in self._presses if target == player and at >= since}
        gains = [self._gain(event, referee, player, before) for referee in referees]
        if gains and all(gains):
            self._object(f"a player of tournament {event} put another out, which {gains[0]}")

    def _gain(self, event, referee, player, before):
        now, both = self._before, (event, referee, player)
        is_new_winner = (event, referee) in now.winners - before.winners
        if event in before.finished:
            return is_new_winner and "passed them the title"
        shared = self._column(f"SELECT id FROM pairings WHERE {_SHARED}", *both)
        if any(now.forfeits[each] > before.forfeits.get(each, 1) for each in shared):
            return "decided their own pairing"
        if self._is_annulled(event, player) and self._games(*both):
            return "annulled their own result"
        was_behind = self._scored_by_play(event, referee) < self._scored_by_play(event, player)
        return is_new_winner and was_behind and "passed them the title"

    def _is_annulled(self, event, player):
        due = self._column(
            """SELECT games * (SELECT count(seed) - 1 FROM entrants WHERE tournament_id = ?1)
            FROM tournaments WHERE id = ?1 AND format = 'league'""",
            event,
        )
        return any(2 * len(self._games(event, player, player)) < each for each in due)

    def _games(self, event, one, other):
        query = f"SELECT id FROM games WHERE {_SHARED} AND {_PLAYED} AND NOT voided"
        return self._column(query, event, one, other)

    def _snapshot(self):
        rows = self.scene.rows
        forfeits = """SELECT id, reason IS 'forfeit' OR id IN (
            SELECT pairing_id FROM games WHERE reason = 'forfeit' AND pairing_id) FROM pairings"""
        return Snapshot(
            set(rows("SELECT tournament_id, user_id FROM entrants WHERE status = 'removed'")),
            self._column("SELECT user_id FROM bars"),
            self._column("SELECT id FROM tournaments WHERE state = 'finished'"),
            set(rows("SELECT tournament_id, user_id FROM winners")),
            dict(rows(forfeits)),
        )

    def _column(self, query, *values):
        return {row[0] for row in self.scene.rows(query, *values)}

    def _object(self, objection):
        self.objections.append(objection)
        self.scene.note("OBJECTION", objection)
