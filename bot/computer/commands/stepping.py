"""Moving about on a study board. A position is shown at once, and its values when ready."""

import asyncio
import logging
from dataclasses import dataclass, field
from itertools import count
from weakref import WeakValueDictionary

from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.message import Card
from bot.chat.tree import on_press
from bot.computer.rules import club_games, coaching, study, turning_points
from bot.computer.rules.study import Cursor, StudyBoard
from bot.computer.views import club_games as club_views
from bot.computer.views import study as views
from bot.errors import FAILURES
from bot.workers import Busy
from engine import Side
from storage.errors import StorageError

log = logging.getLogger(__name__)


@dataclass
class _Screen:
    """One message, and the place in line of the press whose answer it shows."""

    showing: int = 0
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)


# By message. Each lasts only while a press on it is being answered.
_screens: WeakValueDictionary[int, _Screen] = WeakValueDictionary()
_places = count(1)


class _Answer:
    """The answer to one press, which never replaces the answer to a later one."""

    def __init__(self, press: Interaction) -> None:
        assert press.message
        self.press, self._place = press, next(_places)
        self._screen = _screens.setdefault(press.message.id, _Screen())

    @property
    def is_stale(self) -> bool:
        return self._place < self._screen.showing

    async def show(self, card: Card) -> None:
        async with self._screen.editing:
            if not self.is_stale:
                await replies.update(self.press, card)
                self._screen.showing = self._place


@on_press("study")
async def go(
    press: Interaction, study_id: int, number: int, branch: str, bottom: int, _slot: str
) -> None:
    await _step(_Answer(press), Cursor(study_id, number, branch, Side(bottom)))


@on_press("study_player")
async def go_with_player(
    press: Interaction,
    study_id: int,
    number: int,
    branch: str,
    bottom: int,
    player: int,
    _slot: str,
) -> None:
    await _step(_Answer(press), Cursor(study_id, number, branch, Side(bottom), player))


@on_press("study_jump")
async def jump(
    press: Interaction, study_id: int, bottom: int, player: int, _slot: str, number: int
) -> None:
    await _step(_Answer(press), Cursor(study_id, max(number, 0), "", Side(bottom), player))


@on_press("turning_point")
async def next_turning_point(
    press: Interaction, study_id: int, number: int, bottom: int, player: int
) -> None:
    limits.spend(press, limits.STUDY)
    answer, ctx, who = _Answer(press), press.client.ctx, inputs.caller(press)
    whole = await study.whole(ctx, who, study_id)
    stop = await turning_points.after(ctx, who, whole, number)
    cursor = Cursor(study_id, stop.number, "", Side(bottom), player)
    await _step(answer, cursor, remark=views.stopped(stop))


@on_press("study_anyway")
async def show_values(
    press: Interaction, study_id: int, number: int, branch: str, bottom: int
) -> None:
    await _step(_Answer(press), Cursor(study_id, number, branch, Side(bottom)), may_help=True)


@on_press("club_games")
async def list_games(
    press: Interaction,
    study_id: int,
    number: int,
    branch: str,
    bottom: int,
    player: int,
    _slot: str,
    page: int,
) -> None:
    limits.spend(press, limits.STUDY)
    answer, ctx, who = _Answer(press), press.client.ctx, inputs.caller(press)
    shown = await study.load(ctx, who, Cursor(study_id, number, branch, Side(bottom), player))
    games = await club_games.page(ctx, who, shown.game, player, page)
    await answer.show(club_views.games(shown, games, who.id))


async def with_values(
    interaction: Interaction, shown: StudyBoard, remark: str | None, *, may_help: bool = False
) -> Card:
    """Search a board's position, and show it with all that the guard allows."""
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    values = await coaching.appraise(ctx, who, shown.game, may_help=may_help)
    played = await club_games.played(ctx, who, shown.game, shown.cursor.player)
    style = inputs.style(interaction)
    return views.board(shown, values, None if values.withheld else played, style, remark)


async def _step(
    answer: _Answer, cursor: Cursor, *, remark: str | None = None, may_help: bool = False
) -> None:
    press = answer.press
    shown = await study.load(press.client.ctx, inputs.caller(press), cursor)
    await answer.show(views.board(shown, None, None, inputs.style(press), remark))
    if not shown.game.is_over:
        # In the background, so that the press does not count as one that is still in hand.
        press.client.in_background(_fill_in(answer, shown, remark, may_help))


async def _fill_in(answer: _Answer, shown: StudyBoard, remark: str | None, may_help: bool) -> None:
    """Add the values. A player has one search at a time, and none for a position they have left."""
    press = answer.press
    try:
        async with press.client.lock("study values", press.user.id):
            if answer.is_stale:
                return
            try:
                card = await with_values(press, shown, remark, may_help=may_help)
            except (Busy, StorageError):
                card = views.board(shown, coaching.Appraisal(), None, inputs.style(press), remark)
        await answer.show(card)
    except FAILURES as error:
        log.warning("values not delivered user=%s error=%s", press.user.id, error)
