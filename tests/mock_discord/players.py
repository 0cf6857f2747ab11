"""Two players at a game of Kalah, who know only what the mock shows them."""

import itertools

from engine import new_game

_user_ids = itertools.count(1_000_000)


async def challenge(discord, channel, user_id, **options):
    """Post an open challenge, and return its message."""
    sent = await discord.command(user_id, channel, "challenge", first="me", **options)
    await discord.until("a challenge", lambda: sent.original and sent.original.buttons("accept:"))
    return sent.original


async def accept(discord, offer, south):
    """One at a time in a channel, since the game is known by being the new one there."""
    channel, north = offer.channel, new_user()
    before = set(boards(channel))
    await discord.press(north, offer, offer.buttons("accept:")[0])
    (game_id,) = await discord.until("a first board", lambda: set(boards(channel)) - before)
    return Table(discord, channel, game_id, south, north)


async def start_game(discord, channel, south=None, **options):
    south = south or new_user()
    return await accept(discord, await challenge(discord, channel, south, **options), south)


def new_user():
    return next(_user_ids)


def boards(channel):
    """The newest message with pits to press, by game."""
    return {
        int(pits[0].split(":")[1]): message
        for message in channel.shown()
        if (pits := message.buttons("pit:"))
    }


class Table:
    def __init__(self, discord, channel, game_id, south, north):
        self.discord, self.channel, self.id = discord, channel, game_id
        self.south, self.north = south, north
        # As the players know it.
        self.game = new_game("kalah")

    @property
    def board(self):
        return boards(self.channel).get(self.id)

    def shows(self, game):
        """Whether the board's buttons are those of this position."""
        pits = {f"pit:{self.id}:{len(game.moves)}:{letter}" for letter in game.legal_moves()}
        return (board := self.board) is not None and set(board.buttons("pit:")) == pits

    async def press(self, letter):
        mover = (self.south, self.north)[self.game.turn]
        board = self.board
        assert board, f"game {self.id} has no board to press {letter} on"
        custom_id = f"pit:{self.id}:{len(self.game.moves)}:{letter}"
        return await self.discord.press(mover, board, custom_id)

    async def see(self, letter, **patience):
        """Wait for the board that follows a move."""
        after = self.game.play(letter)
        what = f"game {self.id} to show {after.moves}"
        await self.discord.until(what, lambda: self.shows(after), **patience)
        self.game = after

    async def play(self, letters):
        for letter in letters:
            await self.press(letter)
            await self.see(letter)
