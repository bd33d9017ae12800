"""Saves a screenshot of each state of the web board, on a phone and a desktop, light and dark.

    python -m scripts.board_screenshots FOLDER

It also writes web-board.png there, which is the README's picture.
"""

import asyncio
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.features.webboard.rig import DESKTOP, PHONE, Host, chromium
from tests.features.webboard.states import tour
from tests.hosting.loopback_discord import LoopbackDiscord

DEVICES = {"phone": {**PHONE, "device_scale_factor": 2}, "desktop": DESKTOP}
IN_THE_README = ["phone-light-chosen", "phone-dark-at-par", "phone-light-at-par-map"]
MARGIN = 36


async def shoot(browser, device, scheme, folder):
    context = await browser.new_context(**DEVICES[device], color_scheme=scheme)
    with TemporaryDirectory() as scratch:
        async with LoopbackDiscord() as server:
            host = Host(server, Path(scratch))
            await host.start()
            try:
                async for state, page in tour(host, context, by_touch=device == "phone"):
                    await save(page, folder / f"{device}-{scheme}-{state}")
            finally:
                await host.process.stop()


async def save(page, stem):
    await page.screenshot(path=f"{stem}.png", animations="disabled")
    if await page.locator(".map-card .map").count():
        await page.screenshot(path=f"{stem}-whole.png", animations="disabled", full_page=True)
        await page.evaluate("scrollBy(0, document.querySelector('.map-card').offsetTop - 14)")
        await page.screenshot(path=f"{stem}-map.png", animations="disabled")


def side_by_side(folder):
    shots = [Image.open(folder / f"{name}.png") for name in IN_THE_README]
    width, height = shots[0].size
    size = (len(shots) * (width + MARGIN) + MARGIN, height + 2 * MARGIN)
    sheet = Image.new("RGB", size, "#c9a772")
    for place, shot in enumerate(shots):
        sheet.paste(shot, (MARGIN + place * (width + MARGIN), MARGIN))
    sheet.save(folder / "web-board.png", optimize=True)


async def main(folder):
    async with chromium() as browser:
        for device, scheme in product(DEVICES, ["light", "dark"]):
            await shoot(browser, device, scheme, folder)
    side_by_side(folder)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    asyncio.run(main(Path(sys.argv[1])))
