"""Each language reaches the right people. `test_translations.py` checks the files themselves."""

from tests.club import alt, labels, private, text


async def test_private_replies_follow_discord_unless_settings_override_it(club):
    with club.locale("ja"):
        assert "進行中の対局はありません" in private(await club.slash(club.alice, "games"))
        await club.slash(club.alice, "settings", language="en")
        assert "no game going" in private(await club.slash(club.alice, "games"))
    assert "言語：**日本語**" in private(await club.slash(club.bob, "settings", language="ja"))
    assert "「穴の数」" in private(await club.slash(club.bob, "challenge", pits=7))
    with club.locale("de"):
        assert "Your settings" in private(await club.slash(club.bob, "settings", language="auto"))


async def test_shared_messages_follow_the_server_or_else_whoever_began_the_game(club):
    await club.slash(club.alice, "settings", language="ja")
    table = await club.start()
    await table.play("CF")
    assert "**bob**の番です" in text(table.board) and "その他" in labels(table.board)
    assert alt(table.board).startswith("マンカラの盤。")
    assert "North: a" in private(await club.bob.click(await table.more(club.bob), label="Text"))

    await club.slash(club.manager, "server", language="en")
    assert "to move" in text((await club.start()).board)
    assert "leaderboard" in text(await club.ask(club.alice, "leaderboard"))
