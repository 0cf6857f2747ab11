"""Files of several games, and reading them back."""

from typer.testing import CliRunner

from bot.cli import app
from bot.games.rules import exports
from bot.games.views import exports as views
from engine import new_game
from engine.records import list_games, read_record
from storage.times import DAY
from tests.bot.test_study import shows
from tests.bot.test_tournaments import Night
from tests.screen import answer, custom_id, labels, private, text
from tests.table import Table

NAME = 'Cup "] @everyone \\'


async def content(message):
    (file,) = message.attachments
    return await file.read()


async def records(message):
    return [listed.read() for listed in list_games(await content(message))]


def tables(club, players):
    by_id = {player.id: player for player in players}
    running = club.sql("SELECT id, south_id, north_id FROM games WHERE result IS NULL")
    return [Table(club, number, by_id[south], by_id[north]) for number, south, north in running]


async def test_a_tournament_is_one_file_that_is_read_back(club, tmp_path, quick_coaching):
    players = [club.alice, club.bob, club.carol, club.join("愛")]
    for player in players:
        await club.slash(player, "settings", boards="text")
    await club.win(club.alice, club.bob)
    cup = await club.ask(club.alice, "tournament", name=NAME, rounds=2, variant="kalah/fair")
    for player in players:
        await player.click(cup, label="Join")
    assert "No game of that" in private(await club.slash(club.bob, "export", tournament=1))
    await club.alice.click(cup, label="Start now")
    played, forfeited = tables(club, players)
    await played.play_out()
    await forfeited.resign(forfeited.south)
    await club.env.advance_time(120)
    running, voided = tables(club, players)
    await running.both_move()
    await club.manager.click(await club.ask(club.manager, "void", game=voided.id), label="Void")

    (offered,) = await club.manager.autocomplete(club.channel, "export", "tournament", "ｃｕｐ")
    sent = await club.ask(club.manager, "export", tournament=offered["value"])
    assert sent.ephemeral and "4 games" in text(sent) and "@everyone" not in text(sent)
    found = await records(sent)
    assert [(r.tags["Event"], r.tags["Round"]) for r in found] == [(NAME, n) for n in "1122"]
    for record, table in zip(found, (played, forfeited, running, voided), strict=True):
        assert record.game == new_game("kalah", table["start"]).play_all(table["moves"])
        assert (record.tags["South"], record.notes) == (table.south.name, ())
    assert found[0].game.is_over and [each.result for each in found[1:]] == ["0-1", "*", "*"]
    assert ["Voided" in each.tags for each in found] == [False, False, False, True]
    assert (
        read_record(await content(await club.ask(club.bob, "export", game=played.id))) == found[0]
    )

    data = await content(sent)
    card = await club.ask(club.manager, "analyse", record=("cup.txt", data))
    assert "holds 4 games" in text(card) and "Round 2" in text(card)
    await club.manager.click(card, custom_id=custom_id(card, "Study"))
    assert shows(card, new_game("kalah", played["start"]))
    (tmp_path / "cup.txt").write_bytes(data)
    assert CliRunner().invoke(app, ["replay", "cup.txt"]).output.count("Round '2'") == 2
    assert "Result: 0-1" in CliRunner().invoke(app, ["replay", "cup.txt", "--game", "2"]).output

    assert "not both" in private(await club.slash(club.bob, "export", game=1, tournament=1))
    elsewhere = club.env.create_guild("Other")
    visitor, room = elsewhere.add_member(club.bob.user), elsewhere.create_text_channel("a")
    assert "no tournament 1 here" in private(await visitor.slash(room, "export", tournament=1))
    assert await visitor.autocomplete(room, "export", "tournament", "") == []


async def test_a_leagues_results_that_had_no_game_are_in_its_file(club):
    league = await Night(club).open(4, format="league")
    await league.start()
    (_absent, ready), decided = league.pairs()
    await league.ready(ready)
    await league.decide(*decided, "A draw")
    await club.env.advance_time(7 * DAY)
    (offered,) = await club.bob.autocomplete(club.channel, "export", "tournament", "")
    found = await records(await club.ask(club.bob, "export", tournament=offered["value"]))
    assert [(r.tags["North"], r.result, r.tags["Termination"]) for r in found] == [
        (ready.name, "0-1", "forfeit"),
        (decided[1].name, "1/2-1/2", "decided"),
    ]


async def test_all_my_games_are_those_of_this_server_and_in_my_dm_of_all(club):
    await club.win(club.alice, club.bob, variant="oware")
    await club.win(club.carol, club.bob)
    await club.win(club.carol, club.alice, variant="togyzkumalak")
    await club.start()
    elsewhere = await club.win(club.alice, club.bob)
    club.sql("UPDATE games SET guild_id = 7 WHERE id = ?", elsewhere.id)
    one = await club.ask(club.alice, "export", game=2)
    found = await records(answer(await club.alice.click(one, label="All my games")))
    assert [(str(r.game.rules), r.tags["North"], r.result) for r in found] == [
        ("oware", "bob", "1-0"),
        ("togyzkumalak", "alice", "1-0"),
    ]
    one = answer(await club.alice.user.slash("export", game=1))
    assert len(await records(answer(await club.alice.user.click(one, label="All my games")))) == 3
    one = await club.ask(club.manager, "export", game=1)
    assert "No finished games" in private(await club.manager.click(one, label="All my games"))


async def test_what_is_too_much_for_one_file_goes_on_in_the_next(club, monkeypatch):
    for player in (club.bob, club.carol, club.manager):
        await club.win(club.alice, player)
    one = await club.ask(club.alice, "export")
    for module, limit, value in ((exports, "GAMES_A_FILE", 2), (views, "_LARGEST_FILE", 300)):
        with monkeypatch.context() as patch:
            patch.setattr(module, limit, value)
            first = answer(await club.alice.click(one, label="All my games"))
            second = answer(await club.alice.click(first, label="Next file"))
        assert "games 1 to 2" in text(first) and labels(second) == []
        found = [*await records(first), *await records(second)]
        assert [each.tags["North"] for each in found] == ["bob", "carol", "owner"]


async def test_a_long_file_comes_back_with_a_list_of_its_games(club):
    data = "".join(f'[Rules "kalah"]\n[Round "{n}"]\nA\n' for n in range(11, 20)).encode()
    result = await club.slash(club.alice, "analyse", record=("a.txt", data))
    last = (await content(result.response)).decode().splitlines()[-1]
    assert result.response.ephemeral and last.split()[0] == "9" and "Round '19'" in last


async def test_a_result_that_replaced_a_void_game_follows_it_in_the_file(club):
    night = await Night(club).open(3, rounds=1)
    await night.start()
    (table,) = night.tables()
    await night.finish_round()
    await club.manager.click(await club.ask(club.manager, "void", game=table.id), label="Void")
    await night.decide(table.south, table.north, "A draw")
    void, decided = await records(await club.ask(club.bob, "export", tournament=1))
    assert "Voided" in void.tags and "Voided" not in decided.tags
    assert (decided.result, decided.tags["Termination"]) == ("1/2-1/2", "decided")
