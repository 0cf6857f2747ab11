"""Retake the screenshots of tournaments on the demo's page. It needs Chromium on `PATH`.

Run it from the checkout's root, as `python -m docs.images.tournament_screens`.
"""

import asyncio
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.bot.test_tournaments import Night
from tests.browser.phone import QUIET
from tests.club import open_club

HERE = Path(__file__).parent
NAMES = ("Amara", "Ben", "Chika", "Dilan", "Emre", "Farah")


def shoot(url, words, path):
    """The last message that has `words`, as wide as a phone."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = chromium.new_page(viewport={"width": 390, "height": 1400}, device_scale_factor=1.5)
        page.goto(url)
        message = page.get_by_role("log").locator("article", has_text=words).last
        message.scroll_into_view_if_needed()
        page.wait_for_timeout(2000)
        frame = message.locator("[class*=container]")
        card = frame.first if frame.count() else message
        picture = Image.open(io.BytesIO(card.screenshot())).convert("RGB")
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def take(club, words, path):
    async with club.env.preview(club.channel, viewers=[club.alice], layout="channel") as page:
        # In a process of its own, since the simulator stops this one's clock.
        command = [sys.executable, "-m", __spec__.name, page.url, words, str(path)]
        await asyncio.to_thread(subprocess.run, command, check=True)


async def begin(club, players, **options):
    night = await Night(club).open(0, **options)
    night.players = {each.id: each for each in players}
    for each in players:
        await each.click(night.standings, label="Join")
    await night.start()
    return night


async def main(database):
    async with open_club(database) as club:
        players = [club.join(name) for name in NAMES]
        league = await begin(club, players, name="Spring League", format="league")
        for pairs_to_play in (3, 3, 2):
            for both in league.pairs()[:pairs_to_play]:
                for each in both:
                    await league.ready(each)
            await league.finish_round()
        await league.ready(league.pairs()[0][0])
        await take(club, "Pairings", HERE / "league.png")
        await club.alice.click(league.standings, label="Cross-table")
        await take(club, "Each row has", HERE / "cross-table.png")
        cup = await begin(club, players, name="Club Cup", format="knockout", games=1)
        await cup.finish_round()
        await take(club, "their seeding", HERE / "knockout.png")


if __name__ == "__main__" and sys.argv[1:]:
    shoot(*sys.argv[1:])
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "club.db"))
