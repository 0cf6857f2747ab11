"""A seeded random run of the real bot: people at play, and one fault after another."""

import logging
import random
from collections import Counter
from contextlib import asynccontextmanager, contextmanager

from storage.times import DAY, HOUR, MINUTE
from tests import pseudo
from tests.club import open_club
from tests.soak import checks
from tests.soak.arbiter import Arbiter
from tests.soak.crowd import WORDS, Crowd
from tests.soak.faults import FAULTS
from tests.soak.lockstep import lockstep
from tests.soak.network import Network
from tests.soak.proofreader import Proofreader
from tests.soak.referee import Referee
from tests.soak.scene import Scene
from tests.soak.sight import Sight

STEPS_IN_PEACE, FAULTS_A_BATCH, STEPS_IN_TROUBLE = 14, 2, 6
# How long everyone may look away between batches.
LULLS = (2 * MINUTE, 2 * MINUTE, 2 * MINUTE, 10 * MINUTE, 2 * HOUR, DAY)


async def soak(database, seed, batches):
    """Return a count of all that was done. A failure carries the steps that led to it."""
    rng = random.Random(seed)
    with _errors() as errors, lockstep(), Network(rng).in_place() as network, pseudo.installed():
        async with _club_in_the_made_up_language(database) as club:
            scene = Scene(club, network, rng)
            referee, sight, faults = Referee(scene), Sight(scene), _shuffled(FAULTS, rng)
            crowd, arbiter = Crowd(scene, sight), Arbiter(scene)
            names = [each.name for each in scene.people] + ["managers", club.env.bot.user.name]
            proofreader = Proofreader(scene.backend, [*WORDS, *names])
            try:
                for _ in range(batches):
                    await crowd.act(STEPS_IN_PEACE)
                    for _ in range(FAULTS_A_BATCH):
                        fault = next(faults)
                        scene.note(fault.__name__)
                        async with fault(scene):
                            await crowd.act(STEPS_IN_TROUBLE)
                        await club.env.settle()
                    await scene.wait(rng.choice(LULLS))
                    arbiter.check_titles()
                    _check_none(errors + referee.objections + sight.objections + arbiter.objections)
                    await checks.all_is_well(scene)
                await checks.everything_ends(scene)
                arbiter.check_titles()
                _check_none(errors + referee.objections + sight.objections + arbiter.objections)
                _check_none(proofreader.objections())
            except Exception as error:
                error.add_note("\n".join([f"seed {seed}, after:", *scene.story[-80:]]))
                raise
            checked = {"flags checked": referee.flags, "secrets checked": sight.secrets_checked}
            checked["titles checked"] = arbiter.titles_checked
            checked["texts read"] = proofreader.texts_read
            return scene.tally + Counter(checked)


@asynccontextmanager
async def _club_in_the_made_up_language(database):
    async with open_club(database) as club:
        club.env.backend.guilds[club.guild.id].preferred_locale = pseudo.CODE
        with club.locale(pseudo.CODE):
            yield club


def _check_none(complaints):
    assert not complaints, "\n".join(complaints)


def _shuffled(faults, rng):
    """Each has its turn before any comes again."""
    while True:
        yield from rng.sample(faults, len(faults))


@contextmanager
def _errors():
    """All that is logged as an error, but for a locked database, which is one of the faults."""
    found, handler = [], logging.Handler(logging.ERROR)

    def keep(record):
        if record.exc_info or "database is locked" not in record.getMessage():
            found.append(handler.format(record))

    handler.emit = keep
    logging.root.addHandler(handler)
    try:
        yield found
    finally:
        logging.root.removeHandler(handler)
