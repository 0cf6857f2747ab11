"""What must hold once the faults have passed and the bot has had a while to catch up."""

import re
from collections import defaultdict

import simcord

from bot.chat.live import GIVE_UP_AFTER
from storage import maintenance
from storage.times import DAY, HOUR
from tests.crash import check_whole
from tests.screen import text
from tests.soak.scene import controls

_SHOWING = "SELECT subject_id FROM agenda WHERE kind = '{}' AND task = 'show'"
# Each finds what nothing would ever move on.
STUCK = {
    "overdue on the agenda": "SELECT task, subject_id FROM agenda WHERE due_at < :now",
    "a game that nothing will end": """SELECT id FROM games
        WHERE result IS NULL AND (deadline OR clock IS NULL)
        AND id NOT IN (SELECT subject_id FROM agenda WHERE task = 'timeout')""",
    "a clock that waits for a board that is not coming": f"""SELECT id FROM games
        WHERE result IS NULL AND clock AND deadline IS NULL
        AND id NOT IN ({_SHOWING.format("game")})""",
    "a computer that does not move": "SELECT id FROM games WHERE mover_id = 0 AND status IS NULL",
    "a challenge that will not go": """SELECT id FROM challenges
        WHERE id NOT IN (SELECT subject_id FROM agenda WHERE kind = 'challenge')""",
    "a tournament with no game and no next round": """SELECT id FROM tournaments
        WHERE state = 'running'
        AND NOT EXISTS (SELECT 1 FROM games WHERE tournament_id = tournaments.id AND result IS NULL)
        AND id NOT IN (SELECT subject_id FROM agenda WHERE task = 'pair')""",
}


async def all_is_well(scene):
    for what, query in STUCK.items():
        found = scene.rows(query.replace(":now", str(scene.club.now)))
        assert not found, f"{what}: {found}"
    _one_true_board_a_game(scene)
    await _doctor(scene.club.settings.database)


async def everything_ends(scene):
    """Left alone, every game with a clock ends, and so does every tournament without dates."""
    left = """SELECT 'game', id FROM games WHERE result IS NULL AND clock
        UNION ALL SELECT 'tournament', id FROM tournaments
        WHERE state = 'running' AND days IS NULL"""
    for _ in range(4 * GIVE_UP_AFTER // DAY):
        if scene.rows(left):
            await scene.wait(DAY + HOUR)
    assert not scene.rows(left), f"never ended: {scene.rows(left)}"
    await scene.wait(HOUR)
    await all_is_well(scene)


def _one_true_board_a_game(scene):
    boards = defaultdict(list)
    going = {row[0] for row in scene.rows("SELECT subject_id FROM agenda WHERE task = 'delete'")}
    for message in (each for each in scene.messages() if each.id not in going):
        for part in controls(message):
            if _is_shared(scene, message) and part["custom_id"].startswith("more:"):
                boards[int(part["custom_id"].split(":")[1])].append(message)
    # Not those in a DM, those that wait for a retry, or those that only a press can reach.
    games = scene.rows(
        f"""SELECT id, revision, mover_id, result, message_id, deadline, failing_since FROM games
        JOIN messages ON kind = 'game' AND subject_id = id
        WHERE access = 'channel' AND games.guild_id AND id NOT IN ({_SHOWING.format("game")})"""
    )
    for game_id, revision, mover, result, message_id, deadline, given_up in games:
        expected = [] if result or given_up or message_id in scene.deleted else [message_id]
        # The bot cannot know of a board that it was never told had arrived, until it is pressed.
        unknown = scene.network.unheard - {message_id}
        known = [board for board in boards[game_id] if board.id not in unknown]
        found = [board.id for board in known]
        assert found == expected, f"game {game_id} has the boards {found}, not {expected}"
        for board in known:
            pits = (p["custom_id"] for p in controls(board) if p["custom_id"].startswith("pit:"))
            revisions = {int(pit.split(":")[2]) for pit in pits}
            # A computer that waits for a rated game has no buttons.
            assert revisions == ({revision} if mover else set()), f"{game_id} is stale"
            if deadline:
                shown = re.findall(r"<t:(\d+)", text(simcord.ResponseMessage(scene.env, board)))
                assert shown, f"game {game_id} does not show that its clock runs"
                assert int(shown[-1]) <= deadline, f"game {game_id} shows more time than it has"


def _is_shared(scene, message):
    in_a_server = scene.backend.get_channel(message.channel_id).guild_id
    return in_a_server and not message.is_ephemeral


async def _doctor(database):
    copy = database.with_name("copy.db")
    maintenance.backup(database, copy)
    await check_whole(copy)
    copy.unlink()
