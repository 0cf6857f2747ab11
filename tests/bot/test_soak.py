"""A short random run with every fault once. `python -m benchmarks.soak` is the long one."""

from bot.context import Caller
from bot.games.rules import visibility
from tests.soak import FAULTS_A_BATCH, soak
from tests.soak.faults import FAULTS
from tests.soak.scene import Scene
from tests.soak.sight import Sight


async def test_one_fault_after_another(tmp_path):
    done = await soak(tmp_path / "mancala.db", seed=1, batches=len(FAULTS) // FAULTS_A_BATCH + 1)
    assert all(done[fault.__name__] for fault in FAULTS)
    assert done["[pit]"] >= 30 and done["flags checked"] and done["secrets checked"]


async def test_the_referee_objects_to_each_kind_of_leak(club, monkeypatch):
    scene = Scene(club, network=None, rng=None)
    sight, carol = Sight(scene), club.carol
    await club.play(private=True)
    await club.start(channel=scene.backroom)
    await club.alice.slash(scene.backroom, "challenge", variant="oware")
    await club.alice.slash(scene.backroom, "tournament", name="Cup1")
    questions = {
        "('game', 1)": ("export", {"game": 1}),
        "('game', 2)": ("board", {"game": 2}),
        "('challenge', 2)": ("games", {}),
        "('tournament', 1)": ("tournament", {}),
    }
    for command, options in questions.values():
        await club.slash(carol, command, **options)
    assert not sight.objections
    monkeypatch.setattr(visibility, "is_open", lambda viewer, *_, **__: isinstance(viewer, Caller))
    for thing, (command, options) in questions.items():
        await club.slash(carol, command, **options)
        assert f"showed {thing} to carol" in "".join(sight.objections)
