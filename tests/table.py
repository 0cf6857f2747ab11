"""Playing one game in the simulated server."""

import random
import re

import simcord

from tests.screen import answer, buttons, enabled, labels, press_pit, text


class Table:
    """One game, as it is stored and as it is shown."""

    def __init__(self, club, game_id, south, north):
        self.club, self.id, self.south, self.north = club, game_id, south, north

    def __getitem__(self, column):
        """From the game or its message."""
        query = f"""SELECT {column} FROM games
            JOIN messages ON kind = 'game' AND subject_id = id WHERE id = ?"""
        return self.club.sql(query, self.id)[0][0]

    @property
    def board(self):
        env = self.club.env
        stored = env.backend.get_message(self["channel_id"], self["message_id"])
        return simcord.ResponseMessage(env, stored)

    @property
    def mover(self):
        return self.south if self["mover_id"] == self.south.id else self.north

    @property
    def deadline(self):
        """As the board shows it."""
        return int(re.findall(r"<t:(\d+):R>", text(self.board))[-1])

    def pits(self):
        """The letters that can be pressed."""
        return [
            b["custom_id"][-1] for b in buttons(self.board) if " · " in b["label"] and enabled(b)
        ]

    async def press(self, letter, player=None):
        return await press_pit(player or self.mover, self.board, letter)

    async def play(self, letters):
        for letter in letters:
            await self.press(letter)

    async def jump_to(self, game):
        """Put an unfinished game's moves in the database, sparing the presses."""
        self.club.sql(
            "UPDATE games SET moves = ?1, revision = length(?1), mover_id = ?2 WHERE id = ?3",
            game.moves,
            (self.south, self.north)[game.turn].id,
            self.id,
        )
        await self.club.slash(self.south, "board", game=self.id)

    async def both_move(self):
        """The least that makes a game count."""
        while self["moves"].isupper() or not self["moves"]:
            await self.press(self.pits()[0])

    async def play_out(self, seed=1):
        rng = random.Random(seed)
        while not self["result"]:
            await self.press(rng.choice(self.pits()))

    async def choose(self, player, label):
        """Press a button of the board's, under More if need be."""
        if label in labels(self.board):
            return await player.click(self.board, label=label)
        return await player.click(await self.more(player), label=label)

    async def more(self, player):
        return answer(await player.click(self.board, custom_id=f"more:{self.id}"))

    async def resign(self, player):
        menu = await self.more(player)
        await player.click(menu, custom_id=f"resign:{self.id}")
        return await player.click(menu, custom_id=f"confirm_resign:{self.id}")
