from tests.crash import check_whole, kill_once


async def test_sigkill_loses_no_confirmed_move_and_leaves_nothing_half_done(tmp_path):
    path = tmp_path / "crash.db"
    assert all(kill_once(path, seed) for seed in range(6))
    assert (await check_whole(path)).ratings > 0
