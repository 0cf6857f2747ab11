from tests.crash import check_whole, kill_once


async def test_sigkill_loses_no_confirmed_move_and_leaves_nothing_half_done(tmp_path):
    path = tmp_path / "crash.db"
    # A busy machine plays fewer moves before each kill, and needs more kills to finish a game.
    for seed in range(100):
        assert kill_once(path, seed)
        ratings = (await check_whole(path)).ratings
        if ratings and seed >= 5:
            break
    assert ratings
