"""From a tap to its tile, in Chromium at a phone's size, with its CPU slowed four times."""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.support.report import agree, show
from tests.features.webboard.rig import CHROMIUM, PHONE, Host, Player, chromium, open_link, wander
from tests.hosting.loopback_discord import LoopbackDiscord

GAMES, STEPS, SLOWDOWN = 5, 10, 4
FRAME = 1000 / 60

# For each tap, it notes the tiles in the next frame, and the work of the handlers and that frame.
WATCH = """() => {
  window.taps = [];
  let began;
  addEventListener("touchstart", () => (began = performance.now()), { capture: true });
  addEventListener("touchstart", () => {
    const handling = performance.now() - began;
    requestAnimationFrame(() => {
      const drawingBegan = performance.now();
      const tiles = [...document.querySelectorAll(".is-current .tile")];
      const word = tiles.map((tile) => tile.textContent).join("").toLowerCase();
      const chosen = tiles.findIndex((tile) => tile.ariaPressed === "true");
      const work = () => handling + performance.now() - drawingBegan;
      scheduler.postTask(() => taps.push([word, chosen, work()]), { priority: "user-blocking" });
    });
  });
}"""


async def climb(browser, link, ladder):
    page = await browser.new_page(**PHONE)
    await open_link(page, link)
    player = Player(page)
    await player.press("Start climbing")
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await page.evaluate(WATCH)
    for word in ladder[1:]:
        await player.step(word)
        await player.stands_on(word)
    taps = await page.evaluate("taps")
    await page.close()
    agree("the words in the next frame", [word for word, _, _ in taps[1::2]], ladder[1:])
    agree("the tiles chosen in the next frame", all(place >= 0 for _, place, _ in taps[::2]), True)
    return [work for _, _, work in taps]


async def measure(folder):
    async with LoopbackDiscord() as server, chromium() as browser:
        host, ladder, times = Host(server, folder), wander("cold", STEPS, avoiding=["warm"]), []
        await host.start()
        try:
            await host.rig()
            for user_id in range(1, GAMES + 1):
                times += await climb(browser, await host.link(user_id), ladder)
        finally:
            await host.process.stop()
    return times


def main():
    if CHROMIUM is None:
        show("Chromium is not installed, so this is left out")
        return
    with TemporaryDirectory() as folder:
        times = asyncio.run(measure(Path(folder)))
    show(f"each of {len(times)} taps showed in the next frame")
    for label, work in [("a tile", times[::2]), ("a letter, which moves", times[1::2])]:
        late = sum(each > FRAME for each in work)
        figures = f"median {median(work):.1f} ms, worst {max(work):.1f}; {late} over a frame"
        show(f"the work for {label}: {figures}", median(work) <= FRAME)
