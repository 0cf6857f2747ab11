"""A game's board and a challenge as live messages: what follows once they are shown, or are not."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self

import discord

from bot.chat import channels, permissions, places, replies
from bot.chat.client import Client, Interaction
from bot.chat.live import Live, Showing
from bot.chat.message import Card, Message, Row
from bot.chat.payload import Payload
from bot.context import Hook
from bot.errors import FAILURES
from bot.games.rules import alerts, clocks, details, turns, visibility
from bot.games.rules.details import ChallengeDetails, GameDetails
from bot.games.rules.turns import Ending
from bot.games.views import alerts as alert_views
from bot.games.views import board as board_views
from bot.games.views import challenges as challenge_views
from bot.games.views import threads as thread_views
from bot.schedule.loops import until_stored
from storage import agenda, challenges, games, messages, servers
from storage import alerts as stored_alerts
from storage.agenda import Subject
from storage.games import StoredGame
from storage.messages import Place
from storage.transaction import Tx

log = logging.getLogger(__name__)

LONGEST_IDLE_MINUTES = 10080
HAS_A_THREAD = 160004

# A running game's board has a new message, or Discord has refused it one.
reposted = Hook[[Tx, StoredGame], None]()
# Buttons that other features put under a finished board.
offers = Hook[[Client, GameDetails], Row]()


class Board(Live):
    def __init__(self, found: GameDetails, now: int) -> None:
        self.details, self.message, self._now = found, found.message, now

    @classmethod
    async def load(cls, tx: Tx, game_id: int) -> Self | None:
        game = await games.get(tx, game_id)
        return cls(await details.shared(tx, game), tx.now) if game else None

    async def view(self, client: Client) -> Card:
        shown = in_its_channel(client, self.details)
        card = board_views.live(board_views.about_to_start(shown, self._now))
        rows = await offers(client, self.details) if self.details.game.result else []
        return replace(card, parts=[*card.parts, *rows])

    def is_worth_posting(self, *, cosmetic: bool) -> bool:
        game = self.details.game
        is_past = game.voided or game.rematched or game.reason == Ending.CALLED_OFF
        return not (is_past or (game.result and cosmetic))

    def missed_by(self, user_id: int) -> str | None:
        return alert_views.missed(self.details, user_id)

    async def shown(self, tx: Tx, showing: Showing) -> None:
        game, is_new = self.details.game, showing.new.message_id != showing.old.message_id
        if game.level:
            return
        games.note_shown(tx, game)
        await clocks.after_showing(tx, game, self._now, was_deleted=showing.outcome.message_gone)
        if showing.outcome.fell_back and not game.result:
            await alerts.tell_both_it_moved(tx, game)
        await alerts.after_showing(tx, game, is_new=is_new)
        if is_new and not game.result:
            await reposted(tx, game)

    async def not_shown(self, tx: Tx, showing: Showing) -> None:
        game, refused = await games.get(tx, self.message.subject_id), showing.outcome.refused
        if game is None or not game.is_in_a_server or game.result:
            return
        # A board that is up with the right position can still be played on.
        if showing.new.message_id and game.shown_revision == game.revision:
            return
        by_dm = any(
            alert.has_board for alert in (await stored_alerts.of_game(tx, game.id)).values()
        )
        clocks.without_a_board(tx, game, showing.began_at, goes_on_by_dm=refused and by_dm)
        if showing.is_hopeless and not by_dm:
            await turns.finish(tx, game, "aborted", Ending.UNREACHABLE)
        elif refused:
            await alerts.tell_both_it_moved(tx, game)
            await reposted(tx, game)

    async def other_places(self, client: Client) -> list[Place]:
        """Return where it last worked, where it began, and the club's channel."""
        game, message = self.details.game, self.message
        if not (game.is_in_a_server and self.is_worth_posting(cosmetic=True)):
            return []
        async with client.ctx.db.read() as tx:
            club = (await servers.get(tx, game.guild_id)).channel_id
        known = dict.fromkeys((message.previous_channel_id, message.first_channel_id, club))
        return [
            Place(game.guild_id, channel_id)
            for channel_id in known
            if channel_id
            and channel_id != message.channel_id
            and places.can_post(client, channel_id)
        ]

    async def open_thread(self, client: Client, interaction: Interaction | None) -> bool:
        """If the thread cannot be made, the board takes the message that it was to hang on."""
        old, channel = self.message, client.get_channel(self.message.channel_id)
        is_wanted = (
            old.wants_thread and old.place.can_post and self.is_worth_posting(cosmetic=False)
        )
        if not (is_wanted and isinstance(channel, discord.TextChannel)):
            return False
        if places.lacking_in(channel, *permissions.FOR_THREADS):
            return False
        signpost = Payload(thread_views.signpost(self.details))
        try:
            if old.message_id:
                message_id = old.message_id
            elif interaction and interaction.channel_id == channel.id:
                message_id = await replies.post(interaction, signpost, private=False)
            else:
                message_id = await channels.send(
                    client, channel.id, signpost, f"sign-{old.subject_id}"
                )
        except FAILURES:
            return False
        new = replace(old, message_id=message_id, wants_thread=False)
        if await self._start_thread(client, message_id):
            # A thread has the id of the message that it hangs on.
            new = new.at(Place(old.guild_id, message_id), None)
            with suppress(*FAILURES):
                signpost = Payload(thread_views.signpost(self.details, message_id))
                await channels.edit(client, channel.id, message_id, signpost)

        async def save(tx: Tx) -> None:
            self.message = messages.save(tx, old, new)

        await until_stored(client.ctx.db, save)
        return True

    async def _start_thread(self, client: Client, message_id: int) -> bool:
        starting = client.http.start_thread_with_message(
            self.message.channel_id,
            message_id,
            name=thread_views.thread_name(self.details),
            auto_archive_duration=LONGEST_IDLE_MINUTES,  # type: ignore[arg-type]
        )
        try:
            await client.within(starting)
        except FAILURES as error:
            log.info("no new thread game=%s error=%s", self.message.subject_id, error)
            return getattr(error, "code", None) == HAS_A_THREAD
        return True


class LiveChallenge(Live):
    def __init__(self, found: ChallengeDetails) -> None:
        self.details, self.message = found, found.message

    @classmethod
    async def load(cls, tx: Tx, challenge_id: int) -> Self | None:
        challenge = await challenges.get(tx, challenge_id)
        return cls(await details.of_challenge(tx, challenge)) if challenge else None

    async def view(self, client: Client) -> Message:
        return challenge_views.live(self.details)

    def is_worth_posting(self, *, cosmetic: bool) -> bool:
        return self.details.challenge.fate is None

    async def shown(self, tx: Tx, showing: Showing) -> None:
        if self.details.challenge.fate:
            challenges.remove(tx, self.details.challenge)

    async def not_shown(self, tx: Tx, showing: Showing) -> None:
        if not await agenda.get(tx, messages.SHOW, self.message.subject):
            await self.shown(tx, showing)


def readers_in(client: Client, place: Place) -> visibility.Readers:
    """Return the readers of a message that the bot posts in a channel by itself."""
    can_see = partial(places.is_open_to_readers, client, place.channel_id)
    return visibility.Readers(place.guild_id, place, can_see)


def in_its_channel(client: Client, found: GameDetails) -> GameDetails:
    """Return what all who can read the board's channel may be shown of a game."""
    return visibility.shown_to(readers_in(client, found.message.place), found)


async def is_board_deleted(client: Client, subject: Subject) -> bool:
    """Ask Discord whether a board is gone. Hold the game's lock, or a replaced one would count."""
    async with client.ctx.db.read() as tx:
        message = await messages.of(tx, subject)
    return await channels.is_deleted(client, message)
