"""People who try whatever Discord offers them, so that a new command or button is tried too."""

from collections import deque

import simcord
from simcord.components import walk_components
from simcord.interactions import command_leaves

from bot import i18n
from bot.chat.tree import apology
from tests import pseudo
from tests.screen import MENU, PERSON_MENU, text
from tests.soak.scene import controls

STRING, INTEGER, BOOLEAN, USER, CHANNEL = 3, 4, 5, 6, 7
TEXT_INPUT, USER_MENU = 4, 2
WORDS = ("Cup", "A", "c", "30m", "kalah", "@everyone **", "4,4,0,5,5,5/4,4,4,4,4,4 1-0 s")
# The stronger levels think for seconds.
PINNED = {"level": 1}


class Crowd:
    def __init__(self, scene, sight):
        self.scene, self.rng, self._sight = scene, scene.rng, sight
        self._seen_before = deque(maxlen=200)
        self._apologies = set()
        for language in pseudo.LANGUAGES:
            with i18n.speaking(language):
                self._apologies.add(apology())

    async def act(self, steps):
        weights = {
            self._move: 8,
            self._press: 6,
            self._command: 3,
            self._keep_games_going: 4,
            self._press_an_old_button: 2,
            self._press_at_once: 1,
            self._menu: 0.3,
            self._pry: 2,
            self._linger: 3,
        }
        for step in self.rng.choices(list(weights), weights.values(), k=steps):
            await (self._linger if self.scene.is_cut_off else step)()
        self._dismiss_old_answers()

    async def _linger(self):
        await self.scene.wait(self.rng.choice((1, 5, 15, 25, 45, 70)))

    async def _move(self):
        movers = self.scene.rows("SELECT id, revision, mover_id FROM games WHERE result IS NULL")
        mine = {(f"pit:{game}:{revision}", mover) for game, revision, mover in movers}
        await self._use_one(
            (person, message, part)
            for person, message, part in self._on_screen()
            if (part["custom_id"].rpartition(":")[0], person.id) in mine
        )

    async def _press(self):
        """The kind of button that has been pressed least."""
        options, tally = self._on_screen(), self.scene.tally
        least = min((tally[_kind(part)] for *_, part in options), default=0)
        await self._use_one(each for each in options if tally[_kind(each[2])] == least)

    async def _press_an_old_button(self):
        """From a screen that has not caught up."""
        standing = {message.id for message in self.scene.messages()}
        await self._use_one(
            (person, message, part)
            for person, message, part in self._seen_before
            if message.id in standing and self.scene.sees(person.id, message)
        )

    async def _press_at_once(self):
        if options := self._on_screen():
            message = self.rng.choice(options)[1]
            chosen = self.rng.choices([each for each in options if each[1] is message], k=3)
            self.scene.note("at once")
            async with self.scene.club.together():
                results = [await self._send(*each) for each in chosen]
            for result in results:
                self._check(result)

    async def _keep_games_going(self):
        """Left to chance, too few challenges would be accepted and too few tournaments begun."""
        rng, rows = self.rng, self.scene.rows
        south, north = rng.sample(self.scene.people, 2)
        terms = {"clock": rng.choice((60, 60, 300, 3600, 86400))}
        if rng.random() < 0.3:
            await self._slash(south, rng.choice(("board", "board", "tournament", "play")))
        elif rows("SELECT 1 FROM tournaments WHERE state IN ('open', 'running')"):
            await self._slash(south, "challenge", opponent=north, **terms)
            await self._press_the_newest(north, "accept:")
        else:
            terms |= rng.choice(({"rounds": 2}, {"format": "league"}, {"format": "knockout"}))
            await self._slash(south, "tournament", name=f"Cup{len(self.scene.story)}", **terms)
            for person in rng.sample(self.scene.people, rng.randint(2, 4)):
                await self._press_the_newest(person, "join:")
            await self._press_the_newest(south, "start:")

    async def _pry(self):
        """Have Carol ask after a private game, or one of the newest games and tournaments."""
        scene, rng, carol = self.scene, self.rng, self.scene.club.carol
        # She loses the role whenever she leaves the server.
        scene.appoint_carol()
        newest = "SELECT subject_id FROM messages WHERE kind = ? ORDER BY 1 DESC LIMIT 3"
        private = scene.rows("SELECT subject_id FROM messages WHERE access = 'private'")
        if not private:
            await self._slash(scene.club.alice, "play", private=True)
        (game,) = rng.choice(scene.rows(newest, "game") + private[-2:] or [(1,)])
        (tournament,) = rng.choice(scene.rows(newest, "tournament") or [(1,)])
        questions = [
            ("board", {"game": game}),
            ("export", {"game": game}),
            ("export", {"tournament": tournament}),
            ("history", {"player": rng.choice(scene.people)}),
            ("tournament", {}),
            ("leaderboard", {"period": "winners"}),
        ]
        for command, options in rng.sample(questions, 2):
            await self._slash(carol, command, **options)

    async def _press_the_newest(self, person, prefix):
        options = [
            each
            for each in self._on_screen()
            if each[0] is person and each[2]["custom_id"].startswith(prefix)
        ]
        await self._use_one(sorted(options, key=lambda each: each[1].id)[-1:])

    async def _command(self):
        """One of the least used, with some of its options."""
        person, tally = self.rng.choice(self.scene.people), self.scene.tally
        if (room := self._room_for(person)) is None:
            return
        visible = self.scene.backend.visible_commands(user_id=person.id, channel_id=room.id)
        leaves = {" ".join(path): leaf for each in visible for path, leaf in command_leaves(each)}
        name = min(self.rng.sample(list(leaves), len(leaves)), key=lambda each: tally[f"/{each}"])
        options = {}
        for option in leaves[name].get("options") or ():
            if option.get("required") or self.rng.random() < 0.4:
                value = await self._value(person, room, name, option)
                if value is not None:
                    options[option["name"]] = value
                elif option.get("required"):
                    tally[f"/{name}"] += 1
                    return
        await self._slash(person, name, room, **options)

    async def _menu(self):
        """A command on a person's name."""
        person, target = self.rng.choices(self.scene.people, k=2)
        if room := self._room_for(person):
            where = {"user_id": person.id, "channel_id": room.id, "type": USER_MENU}
            name = self.rng.choice(self.scene.backend.visible_commands(**where))["name"]
            self.scene.note(f"/{name}", f"{target.name} by {person.name} in {room.id}")
            await self._follow(person, await person.context_menu(room, name, target))

    async def _value(self, person, room, command, option):
        """None for a kind of option that nobody here has anything to put in."""
        rng, kind = self.rng, option["type"]
        choices = option.get("choices")
        if option["name"] == "language":
            # The proofreader would object to any other than the one that everyone's Discord has.
            return "auto"
        if option.get("autocomplete"):
            choices = await person.autocomplete(room, command, option["name"], "")
            self._sight.check_suggestions(person, choices or ())
        if choices:
            return rng.choice(choices)["value"]
        if kind == INTEGER:
            ((games,),) = self.scene.rows("SELECT count(*) FROM games")
            least = option.get("min_value", 1)
            return rng.randint(least, option.get("max_value", least + games))
        if kind == STRING:
            return rng.choice(WORDS)[: option.get("max_length")]
        channel = None if self.scene.backend.get_channel(room.id).is_thread else room
        pools = {BOOLEAN: (True, False), USER: self.scene.people, CHANNEL: [channel]}
        return rng.choice(pools.get(kind, [None]))

    async def _slash(self, person, command, room=None, /, **options):
        if room := room or self._room_for(person):
            options |= PINNED if command == "play" else {}
            shown = {key: getattr(value, "name", value) for key, value in options.items()}
            self.scene.note(f"/{command}", f"{shown} by {person.name} in {room.id}")
            await self._follow(person, await person.slash(room, command, **options))

    def _room_for(self, person):
        rooms = [*self.scene.rooms, self.scene.backroom]
        rooms = [each for each in rooms if person.available_commands(each)]
        return self.rng.choice(rooms) if rooms else None

    def _on_screen(self):
        return [
            (person, message, part)
            for message in self.scene.messages()
            if (parts := controls(message))
            for person in self.scene.people
            if self.scene.sees(person.id, message)
            for part in parts
        ]

    async def _use_one(self, options):
        if options := list(options):
            chosen = self.rng.choice(options)
            self._seen_before += [chosen, self.rng.choice(options)]
            await self._follow(chosen[0], await self._send(*chosen))

    async def _send(self, person, message, part):
        self.scene.note(_kind(part), f"{part['custom_id']} by {person.name} on {message.id}")
        data = {"custom_id": part["custom_id"], "component_type": part["type"]}
        if part["type"] == MENU:
            # The stronger levels think for seconds.
            options = part["options"][: 1 if ":level:" in part["custom_id"] else None]
            data["values"] = [self.rng.choice(options)["value"]]
        elif part["type"] == PERSON_MENU:
            people = self.rng.sample(self.scene.people, self.rng.choice((0, 1, 1)))
            data["values"] = [str(each.id) for each in people]
        in_server = self.scene.backend.get_channel(message.channel_id).guild_id
        actor = person if in_server else person.user
        return await simcord.actors._component_interaction(actor, message, data)

    async def _follow(self, person, result):
        self._check(result)
        if result.modal:
            fields = (
                part.get("component", part) for part in walk_components(result.modal["components"])
            )
            values = {
                part["custom_id"]: self.rng.choice(WORDS)
                if part["type"] == TEXT_INPUT
                else [self.rng.choice(part["options"])["value"]]
                for part in fields
                if part["type"] in (TEXT_INPUT, MENU)
            }
            self.scene.note("form", values)
            self._check(await person.submit_modal(result, values))

    def _check(self, result):
        if self.scene.answers_may_fail:
            return
        assert result.acknowledged, "an interaction was not acknowledged"
        for answer in filter(None, (result.response, *result.followups)):
            waits_for_the_database = self.scene.moves_are_lost
            assert waits_for_the_database or not answer.flags.loading, "it was left thinking"
            assert text(answer) not in self._apologies, "an interaction got only an apology"

    def _dismiss_old_answers(self):
        private = sorted((m for m in self.scene.messages() if m.is_ephemeral), key=lambda m: m.id)
        for message in private[:-25]:
            del self.scene.backend.messages[message.channel_id][message.id]


def _kind(part):
    return f"[{part['custom_id'].partition(':')[0]}]"
