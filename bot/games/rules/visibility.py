"""Who may see which game, challenge and tournament.

Each is seen by those who take part in it, and by those who can read its channel. A finished game
is the whole server's record, unless it was private. Being a manager adds nothing.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Self

from bot.context import Caller
from bot.games.rules.details import GameDetails
from storage import duels, messages, tournaments
from storage.challenges import Challenge
from storage.games import StoredGame
from storage.messages import Place
from storage.servers import NO_SERVER
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Readers:
    """Everyone who will read a message in `place`. They see only what each of them may."""

    guild_id: int
    place: Place
    can_see: Callable[[Place], bool]

    @classmethod
    def around(cls, who: Caller) -> Self:
        """Return the readers of a public answer to this caller."""
        return cls(who.guild_id, who.place, who.readers_can_see)


Viewer = Caller | Readers


def is_open(viewer: Viewer, place: Place, *, is_finished_game: bool = False) -> bool:
    """Whether an onlooker may see what their own server or conversation shows in `place`."""
    if place.is_private:
        return False
    return is_finished_game or place.channel_id == viewer.place.channel_id or viewer.can_see(place)


def may_see_board(viewer: Viewer, game: StoredGame, place: Place) -> bool:
    """Whether they may see a game whose board is in `place`. Duels need `may_see_game`."""
    is_own = _takes_part(viewer, game.players)
    if not _is_here(viewer, game.guild_id, place):
        return is_own and _in_own_dm(viewer)
    return is_own or is_open(viewer, place, is_finished_game=bool(game.result))


async def may_see_game(tx: Tx, viewer: Viewer, game: StoredGame) -> bool:
    if game.duel_day is None:
        return may_see_board(viewer, game, (await messages.of(tx, game.subject)).place)
    if _takes_part(viewer, game.players):
        return True
    # A friend's duel opens once it can give nothing away.
    return (
        isinstance(viewer, Caller)
        and bool(game.result)
        and await duels.is_entered(tx, viewer.guild_id, game)
        and await duels.may_see_answers(tx, viewer.id, game.rules, game.duel_day)
    )


def shown_to(viewer: Viewer, details: GameDetails) -> GameDetails:
    """Leave a game's tournament out if they may not see it, as when the board is elsewhere."""
    event = details.event
    if event is None or _takes_part(viewer, details.game.players) or is_open(viewer, event.place):
        return details
    return replace(details, event=None)


async def may_see_challenge(tx: Tx, viewer: Viewer, challenge: Challenge) -> bool:
    place = (await messages.of(tx, challenge.subject)).place
    is_own = _takes_part(viewer, (challenge.challenger_id, challenge.opponent_id))
    return _is_here(viewer, challenge.guild_id, place) and (is_own or is_open(viewer, place))


async def tournaments_seen(tx: Tx, viewer: Viewer, ids: Collection[int]) -> set[int]:
    """Return those of the tournaments that they may see, even by name."""
    own = await tournaments.ids_of_player(tx, viewer.id) if isinstance(viewer, Caller) else set()
    return {
        tournament_id
        for tournament_id, message in (await messages.by_id(tx, "tournament", ids)).items()
        if (
            tournament_id in own or is_open(viewer, message.place)
            if message.guild_id == viewer.guild_id
            else tournament_id in own and _in_own_dm(viewer)
        )
    }


async def may_see_tournament(tx: Tx, viewer: Viewer, tournament_id: int) -> bool:
    return bool(await tournaments_seen(tx, viewer, [tournament_id]))


def _is_here(viewer: Viewer, guild_id: int, place: Place) -> bool:
    """Whether it belongs to the viewer's server or, outside any server, to their channel."""
    if guild_id == NO_SERVER:
        return place.channel_id == viewer.place.channel_id
    return guild_id == viewer.guild_id


def _takes_part(viewer: Viewer, user_ids: Collection[int | None]) -> bool:
    return isinstance(viewer, Caller) and viewer.id in user_ids


def _in_own_dm(viewer: Viewer) -> bool:
    return isinstance(viewer, Caller) and viewer.in_own_dm
