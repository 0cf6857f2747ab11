"""A short random run with every fault once. `python -m benchmarks.soak` is the long one."""

import pytest

from bot.context import Caller
from bot.games.rules import visibility
from bot.tournaments.rules import fairness
from storage.times import DAY, HOUR
from tests.bot.test_fair_organisers import between, playing
from tests.bot.test_matches import end
from tests.soak import FAULTS_A_BATCH, soak
from tests.soak.arbiter import Arbiter
from tests.soak.faults import FAULTS
from tests.soak.proofreader import Proofreader
from tests.soak.scene import Scene
from tests.soak.sight import Sight


async def test_one_fault_after_another(tmp_path):
    done = await soak(tmp_path / "mancala.db", seed=1, batches=len(FAULTS) // FAULTS_A_BATCH + 1)
    assert all(done[fault.__name__] for fault in FAULTS)
    assert done["[pit]"] >= 30 and done["flags checked"] and done["secrets checked"]
    assert done["titles checked"] and done["texts read"]


@pytest.mark.parametrize(
    ("body", "objection"),
    [
        ({"content": "Ход alice: your turn"}, "['turn', 'your']"),
        ({"components": [{"type": 2, "label": "я" * 81}]}, "over 80"),
        ({"components": [{"type": 3, "options": [{"description": "я" * 101}]}]}, "over 100"),
        ({"components": [{"type": 10, "content": "я" * 2001}] * 2}, "over 4000"),
    ],
)
def test_the_proofreader_objects_to_english_and_to_long_texts(body, objection):
    (fault,) = Proofreader(None, ["alice"]).faults(body)
    assert objection in fault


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


@pytest.mark.parametrize(
    ("objection", "form", "others"),
    [
        ("decided their own pairing", "knockout", 1),
        ("annulled their own result", "league", 3),
        ("passed them the title", "league", 2),
    ],
)
async def test_the_arbiter_objects_to_each_gain(club, monkeypatch, objection, form, others):
    monkeypatch.setattr(fairness, "gains_by_bar", lambda *_, **__: False)
    scene, manager = Scene(club, network=None, rng=None), club.manager
    arbiter, night = Arbiter(scene), await playing(club, manager, others, format=form, clock=DAY)
    rival, second, *_ = night.players.values()
    if form == "league":
        await end(between(night, rival, manager), rival)
    if others == 2:
        for winner in (rival, manager):
            await end(between(night, winner, second), winner)
    assert not arbiter.objections
    scene.note("[bar]", f"bar:{rival.id}:0 by {manager.name}")
    asked = await club.ask(manager, "bar", player=rival)
    await manager.click(asked, label="Bar")
    assert objection in "".join(arbiter.objections)


async def test_the_arbiter_objects_to_a_title_for_the_loser(club):
    scene = Scene(club, network=None, rng=None)
    night = await playing(club, club.bob, 1, format="knockout", games=1)
    arbiter, (winner, loser) = Arbiter(scene), night.players.values()
    await end(*night.tables(), winner)
    await club.env.advance_time(HOUR)
    arbiter.check_titles()
    assert arbiter.titles_checked and not arbiter.objections
    club.sql("UPDATE winners SET user_id = ?", loser.id)
    arbiter.check_titles()
    for objection in ("without a win", "did not win its final", "announces", "and shows"):
        assert objection in "".join(arbiter.objections)
