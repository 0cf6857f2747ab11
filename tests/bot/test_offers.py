"""Draws, takebacks, rematches and the server's settings."""

from bot.games.rules.alerts import STAYS_FOR
from tests.screen import answer, custom_id, labels, pinged, private, text


async def test_a_draw_needs_both_players(club):
    table = await club.start()
    await table.both_move()
    await table.choose(club.alice, "Draw")
    assert "**alice** offers a draw" in text(table.board)
    assert "opponent has to accept" in private(await club.alice.click(table.board, label="Accept"))
    assert "not playing" in private(await club.carol.click(table.board, label="Accept"))
    await club.bob.click(table.board, label="Accept")
    assert "🤝 A draw. Both players agreed to stop." in text(table.board)
    assert club.sql("SELECT draws, rating FROM ratings") == [(1, 1500.0)] * 2


async def test_an_offer_lapses_with_the_opponents_move_and_cannot_pester(club):
    table = await club.start()
    await table.choose(club.alice, "Draw")
    accept = custom_id(table.board, "Accept")
    await table.press("A")
    assert "Accept" in labels(table.board), "it outlives its maker's own move"
    assert "moved on" in private(await club.press_stale(club.bob, table.board, accept))
    await table.press("a")
    assert "Accept" not in labels(table.board)
    assert "lapsed" in private(await club.press_stale(club.bob, table.board, accept))
    assert "again: 4" in private(await table.choose(club.alice, "Draw"))
    for _ in range(4):
        await table.press(table.pits()[0])
    await table.choose(club.alice, "Draw")
    await club.bob.click(table.board, label="Decline")
    assert "was declined" in text(table.board)
    assert "again: 6" in private(await table.choose(club.alice, "Draw"))


async def test_an_offer_does_not_make_the_opponents_move_stale(club):
    table = await club.start()
    pit = custom_id(table.board, "A")
    await table.choose(club.bob, "Draw")
    await club.press_stale(club.alice, table.board, pit)
    assert table["moves"] == "A"


async def test_a_takeback_undoes_the_askers_last_move_and_the_revision_rises(club):
    table = await club.start(rated=False)
    first = custom_id(table.board, "A")
    await table.press("A")
    assert "Undo" not in labels(await table.more(club.bob))
    await table.press("a")
    await table.choose(club.alice, "Undo")
    await club.bob.click(table.board, label="Accept")
    assert (table["moves"], table["revision"], table.mover) == ("", 3, club.alice)
    assert "A move was undone" in text(table.board)
    assert "moved on" in private(await club.press_stale(club.alice, table.board, first))


async def test_a_rated_game_has_no_takebacks(club):
    table = await club.start()
    await table.press("A")
    assert "Undo" not in labels(await table.more(club.alice))
    forged = await club.press_stale(club.alice, table.board, f"offer:{table.id}:1:takeback")
    assert "rated game" in private(forged)


async def test_a_rematch_swaps_sides_and_keeps_the_terms(club):
    table = await club.start(seeds=6, clock=300, rated=False)
    await table.resign(club.alice)
    offer = answer(await club.alice.click(table.board, label="Rematch"))
    assert pinged(offer) == {club.bob.id}
    assert "already offered" in private(await club.alice.click(table.board, label="Rematch"))
    assert "not playing" in private(await club.carol.click(table.board, label="Rematch"))
    await club.bob.click(table.board, label="Rematch")
    assert club.sql("SELECT south_id, rules, clock, rated FROM games WHERE id = 2") == [
        (club.bob.id, "kalah:seeds=6", 300, 0)
    ]
    assert "**bob** to move" in text(offer) and "resigned" in text(table.board)


async def test_the_rematch_of_an_aborted_game_is_rated_as_it_was(club):
    table = await club.start(clock=60)
    await club.env.advance_time(60)
    assert "Rated" in text(answer(await club.alice.click(table.board, label="Rematch")))


async def test_managers_set_the_servers_defaults(club):
    assert "server" not in club.alice.available_commands(club.channel)
    shown = private(await club.slash(club.manager, "server", variant="oware", clock=300))
    assert "**Oware**" in shown and "**5 minutes a move**" in shown
    table = await club.start()
    assert (table["rules"], table["clock"]) == ("oware", 300)


async def test_a_game_gets_its_own_thread_which_is_reopened_when_archived(club):
    await club.slash(club.manager, "server", threads=True)
    table = await club.start()
    (thread,) = club.channel.threads
    assert thread.name == "Kalah: alice vs bob" and table["channel_id"] == thread.id
    assert text(club.messages()[0]) == f"Kalah: **alice** vs **bob** · <#{thread.id}>"
    await club.env.advance_time(STAYS_FOR)
    assert len(club.pings(club.alice, thread)) == 1

    await table.play("Aa")
    await club.env.advance_time(22 * 3600)
    archive = club.env.backend.get_channel(thread.id).thread_metadata
    archive.archived = True
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    board = table.board.id
    await club.env.advance_time(86400)
    assert "ran out of time" in text(table.board) and table.board.id == board


async def test_without_the_permission_for_threads_games_stay_in_the_channel(club):
    club.deny("create_public_threads")
    shown = private(await club.slash(club.manager, "server", threads=True))
    assert "**Create Public Threads**" in shown
    table = await club.start()
    assert table["channel_id"] == club.channel.id and table.pits()
