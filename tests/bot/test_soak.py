"""A short random run with every fault once. `python -m benchmarks.soak` is the long one."""

from tests.soak import FAULTS_A_BATCH, soak
from tests.soak.faults import FAULTS


async def test_one_fault_after_another(tmp_path):
    done = await soak(tmp_path / "mancala.db", seed=1, batches=len(FAULTS) // FAULTS_A_BATCH + 1)
    assert all(done[fault.__name__] for fault in FAULTS)
    assert done["[pit]"] >= 30 and done["flags checked"]
