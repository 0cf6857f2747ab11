"""A tournament's tables as CSV, and its games as score sheets."""

import csv
import io

from storage.times import DAY
from tests.bot.test_exports import content, records
from tests.bot.test_tournaments import Night
from tests.screen import answer, private

MARK = "\N{ZERO WIDTH SPACE}"


async def rows(player, export, label, delimiter=","):
    data = await content(answer(await player.click(export, label=label)))
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))[1:]


async def test_names_stay_text_and_points_are_numbers_in_the_readers_locale(club):
    names = ["=1+1", "+7", "007", "1/2", "Mar 3", "true", "a;=b", "愛"]
    league = await Night(club).open(0, format="league")
    for name in names:
        await club.join(name).click(league.standings, label="Join")
    await league.start()
    club.sql("UPDATE pairings SET ruling = 'draw', reason = 'decided', ruled_at = 1 WHERE id = 1")
    export = await club.ask(club.bob, "export", tournament=1)
    standings = await rows(club.bob, export, "Standings (CSV)")
    assert {row[1] for row in standings} == {*(MARK + n for n in names[:6]), f"a;{MARK}=b", "愛"}
    assert [row[2] for row in standings] == ["0.5"] * 2 + ["0"] * 6
    with club.locale("de"):
        drawn, *waiting = await rows(club.bob, export, "Results (CSV)", ";")
    assert drawn[::2] == ["1", "0,5", "0,5"] and drawn[5] == "set by the organiser"
    assert [row[2:5:2] + row[5:] for row in waiting] == [["", "", "unfinished"]] * 3

    club.sql("UPDATE messages SET channel_id = 7 WHERE kind = 'tournament'")
    hidden = await club.press_stale(club.carol, league.standings, "spreadsheet:1:0")
    assert "no tournament 1" in private(hidden)


async def test_numbered_games_come_as_score_sheets_that_are_read_back(club):
    league = await Night(club).open(3, format="league", clock=DAY, variant="bestemshe")
    await league.start()
    tables = league.tables()
    await tables[0].both_move()
    await tables[0].resign(tables[0].south)
    export = await club.ask(club.bob, "export", tournament=1)
    assert (await content(export)).count(b'[Variant "Bestemshe"]') == 3
    assert [(r.game.moves, r.result) for r in await records(export)] == [
        (tables[0]["moves"], "0-1"),
        ("", "*"),
        ("", "*"),
    ]
