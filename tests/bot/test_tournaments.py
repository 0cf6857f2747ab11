import re

import pytest

from bot.context import Caller
from bot.games.rules.variants import TimeControl
from bot.tournaments.rules import entries
from storage.messages import Place
from storage.times import DAY
from tests.screen import answer, labels, pinged, private, text
from tests.table import Table


class Night:
    """A tournament that Alice runs."""

    def __init__(self, club):
        self.club, self.players = club, {}

    async def open(self, size, **options):
        await self.club.slash(self.club.alice, "tournament", **{"name": "Cup"} | options)
        for _ in range(size):
            await self.enter()
        return self

    async def enter(self):
        player = self.club.join(f"p{len(self.players)}")
        self.players[player.id] = player
        return await player.click(self.standings, label="Join")

    async def start(self):
        return await self.club.alice.click(self.standings, label="Start now")

    @property
    def standings(self):
        ((message_id,),) = self.club.sql(
            "SELECT message_id FROM messages WHERE kind = 'tournament' ORDER BY -subject_id LIMIT 1"
        )
        return next(message for message in self.club.messages() if message.id == message_id)

    def tables(self):
        rows = self.club.sql(
            "SELECT id, south_id, north_id FROM games WHERE round AND result IS NULL"
        )
        return [Table(self.club, game, self.players[s], self.players[n]) for game, s, n in rows]

    def words(self, message=None):
        return text(message or self.standings).replace("\xa0", " ")

    def pairs(self):
        """Those of the current round, as the standings name them."""
        named = {player.name: player for player in self.players.values()}
        found = re.findall(r"\*\*(\w+)\*\*(?: \(\d+\))? vs \*\*(\w+)", self.words())
        return [(named[south], named[north]) for south, north in found]

    async def ready(self, player):
        return await player.click(self.standings, label="Ready")

    async def all_rounds(self):
        (label,) = {"All rounds", "Bracket"} & set(labels(self.standings))
        return self.words(answer(await self.club.carol.click(self.standings, label=label)))

    async def panel(self):
        return answer(await self.club.alice.click(self.standings, label="Manage"))

    async def decide(self, one, other, label):
        alice, panel = self.club.alice, await self.panel()
        await alice.click(panel, label="Set a result")
        names = (f"{one.name}–{other.name}", f"{other.name}–{one.name}")
        await alice.click(panel, label=next(each for each in labels(panel) if each in names))
        return await alice.click(panel, label=label)

    async def finish_round(self):
        for table in self.tables():
            await table.both_move()
            await table.resign(max(table.south, table.north, key=lambda player: player.id))


@pytest.fixture
def night(club):
    return Night(club)


async def test_a_tournament_runs_itself_across_restarts(club, night):
    await night.open(5, variant="walak-pussa")
    await night.start()
    for number in (1, 2, 3):
        assert f"Round {number} of 3 · 2 games in play" in text(night.standings)
        assert text(night.standings).count("· bye") == 1
        for table in night.tables():
            assert club.pings(table.south) and club.pings(table.north)
            assert f"Tournament round {number}" in text(table.board)
            assert f"<t:{table['deadline']}:R>" in text(table.board)
        assert len(night.pairs()) == 2
        assert night.standings.id > max(table.board.id for table in night.tables())
        assert sum("### Cup" in text(message) for message in club.messages()) == 1
        await club.restart()
        await night.finish_round()
    await club.restart()

    assert club.sql("SELECT count(*) FROM games GROUP BY round") == [(2,)] * 3
    assert "Final standings" in text(night.standings) and "Buchholz" in text(night.standings)
    (announcement,) = (message for message in club.messages() if "**Cup** with" in text(message))
    assert "wins **Cup** with 3 points" in text(announcement)
    assert pinged(announcement) == {min(night.players)}
    assert labels(night.standings) == ["All rounds"]
    assert (await night.all_rounds()).count("–") == 6
    assert "Final standings" in text((await club.slash(club.bob, "tournament")).response)


async def test_a_restart_while_pairing_pairs_the_round_once(club, night, monkeypatch):
    await night.open(4)
    monkeypatch.setattr(club.env.bot.ctx.workers, "run", lambda *_: 1 / 0)
    await night.start()
    assert not night.tables()
    await club.restart()
    await club.env.advance_time(120)
    assert club.sql("SELECT round, count(*) FROM games") == [(1, 2)]
    club.expected_errors += ["ZeroDivisionError"]


async def test_someone_who_leaves_while_the_round_is_being_paired_gets_no_game(
    club, night, monkeypatch
):
    await night.open(5)
    ctx, (leaver, *others) = club.env.bot.ctx, night.players
    run, place = ctx.workers.run, Place(club.guild.id, club.channel.id)
    leaving = [Caller(leaver, "p0", club.guild.id, place, can_see=lambda _place: True)]

    async def run_while_one_leaves(*arguments):
        if leaving:
            await entries.leave(ctx, leaving.pop(), 1, sure=True)
        return await run(*arguments)

    monkeypatch.setattr(ctx.workers, "run", run_while_one_leaves)
    await night.start()
    seated = [each.id for table in night.tables() for each in (table.south, table.north)]
    assert sorted(seated) == sorted(others)


async def test_it_starts_at_a_set_time_or_is_cancelled_for_too_few(club, night):
    await night.open(3, start="1h30m")
    assert f"Starts <t:{club.now + 5400}:R>" in text(night.standings)
    empty = await club.ask(club.bob, "tournament", name="Empty", start="90")
    await club.env.advance_time(5399)
    assert not night.tables()
    await club.env.advance_time(1)
    assert len(night.tables()) == 1 and "too few players" in text(empty)


async def test_late_joiners_play_and_leavers_do_not(club, night):
    await night.open(4)
    await night.start()
    leaver = night.players[max(night.players)]
    await leaver.click(night.standings, label="Leave")
    assert "next round" in private(await night.enter())
    await night.finish_round()
    seated = {player.id for table in night.tables() for player in (table.south, table.north)}
    assert seated == set(night.players) - {leaver.id}
    assert "withdrawn" in text(night.standings)


async def test_a_no_show_forfeits_and_is_withdrawn_after_two(club, night):
    await night.open(4, rounds=4)
    await night.start()
    absent = night.players[min(night.players)]
    for _ in range(2):
        for table in night.tables():
            if absent not in (table.south, table.north):
                await table.both_move()
                await table.choose(table.south, "Draw")
                await table.north.click(table.board, label="Accept")
            elif absent is table.north:
                await table.press("A")
        (missed,) = night.tables()
        await club.env.advance_time(300)
        assert "**p0** forfeited" in text(missed.board) and not missed["rated"]
    assert "**p0** · 0 points" in text(night.standings) and "withdrawn" in text(night.standings)
    (table,) = night.tables()
    assert absent not in (table.south, table.north)


async def test_a_tournament_can_have_a_clock_for_the_whole_game(club, night):
    await night.open(3, clock=TimeControl(300, 3).option)
    assert "5 minutes each, plus 3 s a move" in text(night.standings)
    await night.start()
    (table,) = night.tables()
    await table.press("A")
    assert "🔵\u00a0`5:03`" in text(table.board)


async def test_a_voided_game_does_not_stall_the_round(club, night):
    await night.open(3)
    await night.start()
    await club.manager.click(await club.ask(club.manager, "void", game=1), label="Void")
    assert "Round 2 of 3" in text(night.standings)


async def test_only_the_organiser_starts_removes_and_cancels(club, night):
    await night.open(2)
    assert "at least 3" in private(await night.start())
    await night.enter()
    await night.enter()
    for label in ("Start now", "Manage"):
        assert "Only the organiser" in private(await club.bob.click(night.standings, label=label))
    await night.start()

    panel = answer(await club.alice.click(night.standings, label="Manage"))
    await club.alice.click(panel, label="Remove p0")
    assert len(night.tables()) == 2, "it asks first"
    await club.alice.click(panel, label="Remove p0")
    assert "**p0**" not in text(panel) and "` **p0**" not in text(night.standings)
    assert "· forfeit" in text(night.standings) and len(night.tables()) == 1
    removed = night.players[min(night.players)]
    assert "removed from **Cup**" in private(await club.slash(removed, "games"))
    assert "**Cup**" not in private(await club.slash(removed, "games"))
    assert "removed you" in private(await removed.click(night.standings, label="Join"))

    (table,) = night.tables()
    for _ in range(2):
        await club.alice.click(panel, label="Cancel tournament")
    assert "Cancelled" in text(night.standings) and "Called off" in text(table.board)
    assert not night.tables()


async def test_deleted_standings_come_back_and_a_name_stays_text(club, night):
    await night.open(3, name="@everyone **x")
    await club.manager.delete(night.standings)
    again = (await club.slash(club.bob, "tournament")).response
    assert again.id == night.standings.id and "@\u200beveryone \\*\\*x" in text(again)


@pytest.mark.parametrize("way_on", ["permission", "another channel", "a player asks"])
async def test_refused_boards_do_not_stall_the_round(club, night, way_on):
    await night.open(3)
    club.deny("send_messages")
    club.close_dms(*night.players.values())
    assert "**Send Messages**" in private(await night.start())
    (table,) = night.tables()
    assert table["message_id"] is None and table["deadline"] is None
    if way_on == "another channel":
        await club.alice.slash(club.guild.create_text_channel("elsewhere"), "tournament")
    elif way_on == "permission":
        club.deny()
        await club.env.settle()
    else:
        await club.slash(table.north, "board")
    assert table.pits() and table["deadline"]


async def test_only_the_organiser_or_a_manager_moves_a_tournament(club, night):
    await night.open(3)
    elsewhere, standings = club.guild.create_text_channel("elsewhere"), night.standings
    assert f"/{standings.id})" in private(await club.bob.slash(elsewhere, "tournament"))
    assert night.standings.id == standings.id and not club.messages(elsewhere)
    moved = (await club.manager.slash(elsewhere, "tournament")).response
    await club.alice.click(moved, label="Start now")
    assert [table["channel_id"] for table in night.tables()] == [elsewhere.id]


async def test_a_tournament_whose_channel_is_deleted_ends_and_says_why(club, night):
    await night.open(4)
    await night.start()
    player = night.tables()[0].south
    club.close_dms(*night.players.values())
    club.env.backend.delete_channel(club.channel.id)
    club.channel = club.guild.create_text_channel("new")
    await club.env.advance_time(3600)
    assert "sending `/tournament` in another" in private(await club.slash(club.alice, "games"))
    await club.env.advance_time(8 * 86400)
    assert club.sql("SELECT state FROM tournaments") == [("unreachable",)] and not night.tables()
    assert "could not post in its channel" in private(await club.slash(player, "games"))
    assert club.sql("SELECT count(*) FROM ratings") == [(0,)]


async def test_games_get_threads_where_the_server_wants_them(club, night):
    await club.slash(club.manager, "server", threads=True)
    await night.open(4)
    await night.start()
    assert {t["channel_id"] for t in night.tables()} == {t.id for t in club.channel.threads}


async def test_128_players_are_paced_and_no_clock_runs_before_its_board(club, night):
    await night.open(0)
    for n in range(128):
        club.sql("INSERT INTO entrants VALUES (1, ?, 'in', NULL, 0)", n + 1)
        club.sql(
            "INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)",
            club.guild.id,
            n + 1,
            "*" * 32,
        )
    assert "full" in private(await night.enter())
    await night.start()
    waiting = """SELECT count(*), count(deadline) FROM games
        JOIN messages ON kind = 'game' AND subject_id = id WHERE message_id IS NULL"""
    assert club.sql(waiting) == [(60, 0)]
    for _ in range(15):
        seen = club.messages()[-1].id
        await club.env.advance_time(10)
        assert sum("More" in labels(each) for each in club.messages() if each.id > seen) == 4
    assert club.sql("SELECT count(deadline) FROM games") == [(64,)]
    more = answer(await club.bob.click(night.standings, label="Show more"))
    assert more.ephemeral and "2 / 9" in labels(more)


@pytest.mark.parametrize("removed", ["south", "north"])
async def test_an_organiser_cannot_end_their_own_game_by_a_removal(club, night, removed):
    await night.open(3)
    night.players[club.alice.id] = club.alice
    await club.alice.click(night.standings, label="Join")
    await night.start()
    (table,) = (each for each in night.tables() if club.alice in (each.south, each.north))
    await table.both_move()
    asked = f"remove:1:{getattr(table, removed).id}:0:1"
    panel = answer(await club.alice.click(night.standings, label="Manage"))
    assert "in your favour" in private(await club.press_stale(club.alice, panel, asked))
    assert table["result"] is None and table["rated"]


async def test_a_finished_board_that_was_deleted_stays_deleted(club, night):
    await night.open(6)
    await night.start()
    first, second, _ = night.tables()
    await first.resign(first.south)
    club.env.backend.delete_message(club.channel.id, first.board.id)
    await second.resign(second.south)
    await club.env.advance_time(120)
    assert not [each for each in club.messages() if f"Game\u00a0{first.id}" in text(each)]


async def test_voiding_an_old_game_does_not_bring_deleted_standings_back(club, night):
    await night.open(3, rounds=1)
    await night.start()
    await night.finish_round()
    await club.env.advance_time(8 * DAY)
    for message in club.messages():
        club.env.backend.delete_message(club.channel.id, message.id)
    await club.manager.click(await club.ask(club.manager, "void", game=1), label="Void")
    await club.env.advance_time(120)
    assert not club.messages()
