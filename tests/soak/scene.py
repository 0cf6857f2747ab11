"""The server in which a random run takes place, and what is on its screens."""

from collections import Counter

import discord
from simcord.backend.access import channel_accessible
from simcord.components import walk_components


class Scene:
    def __init__(self, club, network, rng):
        self.club, self.env, self.backend, self.rng = club, club.env, club.env.backend, rng
        self.network = network
        self.people = [club.alice, club.bob, club.carol, club.manager]
        self.rooms = [club.channel, club.guild.create_text_channel("lounge")]
        # Carol manages the server, and yet is shut out of one channel for good.
        self.backroom = club.guild.create_text_channel("backroom")
        club.deny("view_channel", to=club.carol, channel=self.backroom)
        managing = discord.Permissions(manage_guild=True)
        self._managers = club.guild.create_role("managers", permissions=managing)
        self.appoint_carol()
        # What is wrong just now: no answer can be relied on, or no press would count.
        self.answers_may_fail = self.moves_are_lost = False
        # Presses do not reach the bot at all.
        self.is_cut_off = False
        self.is_waiting = False
        # From when the bot has been able to serve every game.
        self.calm_from = 0
        # Messages that a moderator deleted, of which the bot is not told.
        self.deleted = set()
        # Called whenever the bot has come to rest, so also between two timers.
        self.watchers = []
        self.story, self.tally, self._began = [], Counter(), club.now
        settle = self.env._settle_internal

        async def settle_and_watch(**options):
            await settle(**options)
            for watch in self.watchers:
                watch()

        self.env._settle_internal = settle_and_watch

    def appoint_carol(self):
        self.backend.add_member_role(self.club.guild.id, self.club.carol.id, self._managers.id)

    def note(self, what, detail=""):
        self.tally[what] += 1
        self.story.append(f"{self.club.now - self._began:8} s  {what} {detail}")

    async def wait(self, seconds):
        self.note("wait", seconds)
        self.is_waiting = True
        await self.env.advance_time(seconds)
        self.is_waiting = False

    def messages(self):
        return [each for channel in self.backend.messages.values() for each in channel.values()]

    def sees(self, user_id, message):
        return message.visible_to(user_id) and channel_accessible(
            self.backend, message.channel_id, user_id, history=True
        )

    def rows(self, query, *values):
        return self.club.sql(query, *values)


def controls(message):
    """The buttons and menus that can be used."""
    return [
        part
        for part in walk_components(message.components)
        if "custom_id" in part and not part.get("disabled")
    ]


def offers(message, prefix):
    return any(part["custom_id"].startswith(prefix) for part in controls(message))
