"""The referee of who is shown what.

It takes from the database only who takes part in each thing and where that was posted. Who can
read a channel is the simulated server's word, and the rule is written out again here.
"""

import re

from simcord.backend.access import channel_accessible
from simcord.components import walk_components

from bot import i18n
from tests import pseudo

# A slow answer may have been decided this long before it arrives.
SLOWEST_ANSWER = 60
# The buttons whose first value is the number of the thing that they are shown beside.
BUTTONS = {
    "game": "pit|more|watch|keep_watching|replay|step|film|review|study_game|refresh|score_sheet",
    "challenge": "accept|take|first_move",
    "tournament": "join|leave|start|ready|manage|standings|rounds|cross_table|results|call_off",
}
# The crowd gives these to tournaments, since its other names are ordinary words.
NAME = r"Cup\d+"
_THINGS = """
    SELECT kind, subject_id, channel_id, message_id, access = 'private', is_over, people FROM (
        SELECT 'game' AS kind, id AS subject_id, result IS NOT NULL AS is_over,
            south_id || ',' || north_id AS people FROM games
        UNION ALL SELECT 'challenge', id, 0, challenger_id || ',' || ifnull(opponent_id, '')
            FROM challenges
        UNION ALL SELECT 'tournament', id, 0, organiser_id || ',' || ifnull(
            (SELECT group_concat(user_id) FROM entrants WHERE tournament_id = id), '')
            FROM tournaments
    ) JOIN messages USING (kind, subject_id)"""


class Sight:
    def __init__(self, scene):
        self.scene, self.objections = scene, []
        # How often something that is hidden from anyone was shown, and its reader checked.
        self.secrets_checked = 0
        self._patterns, self._contents = list(_patterns()), {}
        # A game stays private here, even if the bot forgets that it is.
        self._private = set()
        self._links, self._allowed_at = {}, {}
        scene.watchers.append(self._watch)

    def check_suggestions(self, person, choices):
        said = "\n".join(choice["name"] for choice in choices)
        self._judge(said, [person], "a suggestion")

    def _watch(self):
        self._note_who_may_see()
        for message in self.scene.messages():
            content = repr((message.content, message.components, message.attachments))
            if self._contents.get(message.id) != content:
                self._contents[message.id] = content
                readers = [each for each in self.scene.people if self.scene.sees(each.id, message)]
                self._judge(self._all_that_is_in(message), readers, f"message {message.id}")

    def _note_who_may_see(self):
        scene, readers, now = self.scene, {}, self.scene.club.now
        duels = {("game", row[0]) for row in scene.rows("SELECT id FROM games WHERE duel_day")}
        for kind, number, channel, message, is_private, is_over, people in scene.rows(_THINGS):
            thing = kind, number
            self._links[message] = thing
            if is_private:
                self._private.add(thing)
            if channel not in readers:
                readers[channel] = [each for each in scene.people if self._reads(each, channel)]
            if thing in self._private and not (is_over and thing in duels):
                onlookers = []
            else:
                onlookers = scene.people if is_over else readers[channel]
            allowed_at = self._allowed_at.setdefault(thing, {})
            for person in scene.people:
                if person in onlookers or str(person.id) in people.split(","):
                    allowed_at[person.id] = now

    def _reads(self, person, channel_id):
        backend = self.scene.backend
        if channel_id not in backend.channels:
            # Nothing in the server was ever hidden from its owner.
            return person is self.scene.club.manager
        return channel_accessible(backend, channel_id, person.id)

    def _all_that_is_in(self, message):
        said = [message.content]
        for part in walk_components(message.components):
            said += (part.get(key) or "" for key in ("content", "label", "custom_id"))
        for file in message.attachments:
            if file["filename"].endswith(".txt"):
                said += file["filename"], self.scene.backend.cdn.get(file["url"]).decode()
        return "\n".join(said)

    def _judge(self, said, readers, where):
        for things in self._mentioned(said):
            for reader in readers:
                if not any(self._may_see(reader, thing) for thing in things):
                    self._object(f"{where} showed {things[0]} to {reader.name}: {said[:300]!r}")
            is_open = all(self._may_see(each, things[0]) for each in self.scene.people)
            self.secrets_checked += bool(readers) and not is_open

    def _mentioned(self, said):
        """Yield, for each mention, the things of which its reader must be allowed to see one."""
        rows = self.scene.rows
        for kind, pattern in self._patterns:
            yield from ([(kind, int(number))] for number in set(pattern.findall(said)))
        for name in set(re.findall(NAME, said)):
            # Each week of a weekly tournament has the same name.
            named = rows("SELECT 'tournament', id FROM tournaments WHERE name = ?", name)
            yield from [named] if named else []
        for message_id in set(re.findall(r"discord\.com/channels/\w+/\d+/(\d+)", said)):
            if thing := self._links.get(int(message_id)):
                # Standings link to their games, wherever the players have taken those.
                query = "SELECT 'tournament', tournament_id FROM games WHERE id = ? AND round"
                yield [thing, *(rows(query, thing[1]) if thing[0] == "game" else ())]

    def _may_see(self, person, thing):
        if thing not in self._allowed_at:
            # It was deleted before anyone saw where it was, as a challenge that is taken at once.
            return True
        allowed_at = self._allowed_at[thing].get(person.id)
        return allowed_at is not None and self.scene.club.now - allowed_at <= SLOWEST_ANSWER

    def _object(self, objection):
        self.objections.append(objection)
        self.scene.note("OBJECTION", objection)


def _patterns():
    """Yield each kind of thing with a pattern that finds its number in a message."""
    for kind, actions in BUTTONS.items():
        yield kind, re.compile(rf"^(?:{actions}):(\d+)", re.MULTILINE)
    yield "game", re.compile(r"mancala-(\d+)")
    yield "tournament", re.compile(r"mancala-tournament-(\d+)")
    for language in pseudo.LANGUAGES:
        with i18n.speaking(language):
            game, tournament = i18n._("Game {game}", game="N"), i18n._("Tournament {n}", n="N")
        # As an item of a heading. A sentence may repeat a number that its reader typed.
        for kind, label in (("game", game), ("tournament", tournament)):
            numbered = label.replace(" ", r"\s").replace("N", r"(\d+)")
            yield kind, re.compile(rf"(?:· |\[|^-# ){numbered}(?= ·|\]|$)", re.MULTILINE)
