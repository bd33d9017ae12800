"""The real process with its web board on, and players who use it in Chromium."""

import asyncio
import math
import re
import shutil
import socket
import time
from contextlib import asynccontextmanager
from random import Random
from urllib.parse import parse_qs, urlsplit

import aiohttp
from playwright.async_api import async_playwright, expect

from bot.engine.lexicon import Lexicon
from bot.engine.snapshot import take_snapshot
from bot.sources.languages import english
from tests.hosting import launcher
from tests.hosting.loopback_activities import CLIENT_SECRET
from tests.hosting.payloads import ALICE, EPHEMERAL

BOB, CYD = 4002, 4003
COLD_TO_WARM = ["cold", "cord", "card", "ward", "warm"]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FEATURES_OFF = [
    # The address bar's pop-ups are pages, which cost a second of CPU in each new context.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # This list replaces Playwright's. These of its features would go online or upset a test.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=15_000)


class Host:
    def __init__(self, server, folder):
        self.server, self.folder = server, folder
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.origin = f"http://127.0.0.1:{self.port}"
        self.settings = {
            "WORDLADDER_WEB_PORT": str(self.port),
            "WORDLADDER_PUBLIC_URL": self.origin,
            "SECONDS_FOR_SERVERS_TO_ARRIVE": "0.3",
        }
        self.process = None

    def turn_activity_on(self):
        self.server.activities.are_on = self.server.activities.is_verified = True
        self.server.permissions.use_embedded_activities = True
        self.settings["DISCORD_CLIENT_SECRET"] = CLIENT_SECRET

    async def start(self, **options):
        self.process = launcher.Process(self.server, self.folder, "run", **self.settings, **options)
        await self.server.session()

    async def ready(self):
        """Waits until the bot knows its servers."""
        await self.process.wait_for("Connected as")

    def sql(self, statement, *parameters):
        return launcher.sql(self.folder, statement, *parameters)

    async def rig(self, ladder=COLD_TO_WARM, words=None):
        """Makes today's puzzle a known one, in these words or the built-in ones."""
        await self.server.say("!daily")
        snapshot = take_snapshot(Lexicon.of(words) if words else english(), len(ladder[0]))
        self.sql("INSERT OR IGNORE INTO word_sets VALUES (?, ?)", *snapshot)
        self.sql(
            """UPDATE puzzles SET start_word = ?, end_word = ?, par = ?, ladder = ?, word_set = ?
               WHERE puzzle_id = (SELECT MAX(puzzle_id) FROM days)""",
            *(ladder[0], ladder[-1], len(ladder) - 1, " ".join(ladder), snapshot.digest),
        )
        # On a Wednesday, the puzzle that was drawn had a theme's title.
        self.sql("UPDATE days SET title = '' WHERE puzzle_id = (SELECT MAX(puzzle_id) FROM days)")

    async def add_second_server(self):
        self.server.guilds = 2
        await self.skip_days(0)

    async def skip_days(self, days):
        """Stops the bot, makes what it has stored that much older, and starts it again."""
        await self.process.kill()
        self.sql("UPDATE days SET date = date(date, ?)", f"-{days} days")
        for table, columns in {
            "days": ["starts_at", "ends_at"],
            "players": ["seen_at"],
            "web_sessions": ["expires_at"],
            "web_browsers": ["expires_at"],
            "web_members": ["checked_at"],
        }.items():
            for column in columns:
                self.sql(f"UPDATE {table} SET {column} = {column} - ?", days * 24 * 3600)
        await self.start()
        await self.ready()

    async def link(self, by=ALICE, command="daily", **options):
        return (await self.server.slash(command, by=by, **options)).link

    async def guess(self, words, by=ALICE):
        return await self.server.slash("guess", by=by, words=words)

    async def begin_duel(self):
        """Returns Alice's link and Bob's, and the ladder at par."""
        bob = (
            (6, "users"),
            {"id": str(BOB), "username": "bob", "discriminator": "0", "avatar": None},
        )
        challenge = await self.server.slash("duel", member=bob)
        accepting = self.server.press(public(challenge), "Accept", by=BOB)
        card, _ping, bobs_board = [await accepting for _ in range(3)]
        alices_board = await self.server.press(card, "Play")
        return alices_board.link, bobs_board.link, self.answer_to(alices_board.link)

    def answer_to(self, link):
        sql = "SELECT ladder FROM games JOIN puzzles USING (puzzle_id) WHERE game_id = ?"
        return self.sql(sql, game_of(link))[0][0].split()

    def stored_moves(self, link):
        rows = self.sql("SELECT word FROM moves WHERE game_id = ? ORDER BY step", game_of(link))
        return [word for (word,) in rows]


def public(message):
    """The loopback server marks every answer as private, so this undoes that."""
    message.payload["flags"] &= ~EPHEMERAL
    return message


def token_of(link):
    return parse_qs(urlsplit(link).fragment)["token"][0]


def game_of(link):
    return int(parse_qs(urlsplit(link).fragment)["game"][0])


class Client:
    """What the page does, with no browser. `heard` holds every byte that it was sent."""

    def __init__(self, http, link):
        self.http, self.origin = http, link.split("/#")[0]
        self.token, self.game = token_of(link), game_of(link)
        self.heard = ""

    async def call(self, path, body=None, **options):
        """Returns the status and the JSON. A path may hold `{game}`."""
        url = f"{self.origin}/api/{path.format(game=self.game)}"
        method = "GET" if body is None and not options else "POST"
        headers = {"Authorization": f"Bearer {self.token}"}
        async with self.http.request(method, url, json=body, headers=headers, **options) as answer:
            self.heard += await answer.text()
            return answer.status, await answer.json()

    async def view(self):
        return (await self.call("games/{game}"))[1]

    async def act(self, action, **body):
        body.setdefault("version", (await self.view())["version"])
        status, view = await self.call(f"games/{{game}}/{action}", body)
        assert status == 200, view
        return view

    async def play(self, *words):
        return [await self.act("move", word=word) for word in words][-1]

    async def socket(self, origin=None):
        live = await self.http.ws_connect(f"{self.origin}/api/live", origin=origin or self.origin)
        await live.send_json({"token": self.token, "game": self.game})
        return live

    async def hear(self, live, is_wanted=lambda news: True):
        while True:
            frame = await live.receive(timeout=15)
            assert frame.type is aiohttp.WSMsgType.TEXT, frame
            self.heard += frame.data
            if is_wanted(frame.json()):
                return frame.json()


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        flags = [*QUIET, f"--disable-features={','.join(FEATURES_OFF)}"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield browser
        finally:
            await browser.close()


async def open_link(page, link):
    """Says that the link is one's own, if the page asks."""
    if "token=" not in link:
        await page.goto(link)
        return
    async with page.expect_response("**/api/browser/*") as asked:
        await page.goto(link)
    response = await asked.value
    if response.ok and (await response.json()).get("is_signed_in") is False:
        await page.locator(".answers .is-primary").press("Enter")


async def centre_of(target):
    box = await target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Player:
    """Uses the board as a person does. `frame` is the page itself, unless it is an Activity."""

    def __init__(self, page, frame=None, by_touch=True):
        self.page, self.frame, self.by_touch = page, frame or page, by_touch
        self.tiles = self.frame.locator(".is-current .tile")
        self.status = self.frame.locator(".status")
        self.last_press = (0, 0), 0

    def button(self, name):
        pattern = re.compile(f"^{re.escape(name)}( |$)")
        return self.frame.get_by_role("button", name=pattern)

    async def touch(self, target):
        await (target.tap() if self.by_touch else target.click())

    async def press(self, name):
        """Waits if the page would take the press for the second half of a double tap."""
        target = self.button(name)
        if len(name) == 1:
            await self.touch(target)
            return
        await target.scroll_into_view_if_needed()
        spot, (last_spot, pressed_at) = await centre_of(target), self.last_press
        if math.dist(spot, last_spot) < 50:
            await asyncio.sleep(pressed_at + 0.75 - time.monotonic())
        await self.touch(target)
        self.last_press = spot, time.monotonic()

    async def follow(self, name):
        await self.touch(self.frame.get_by_role("link", name=re.compile(f"^{name}")))

    async def word(self):
        await expect(self.tiles.first).to_be_visible()
        return "".join(await self.tiles.all_text_contents()).lower()

    async def step(self, *words):
        """Makes each step in two taps, with no wait for a verdict."""
        for word in words:
            before = await self.word()
            [place] = [at for at in range(len(word)) if before[at] != word[at]]
            await self.touch(self.tiles.nth(place))
            await self.press(word[place].upper())

    async def type(self, *words):
        await self.word()
        for word in words:
            await self.page.keyboard.type(word)
            await self.page.keyboard.press("Enter")

    async def recheck_the_session_before_a_move(self):
        """A move trusts the last check, which knows nothing of a test's edit to the session."""

        async def ask_for_the_home(route):
            token = {"Authorization": route.request.headers["authorization"]}
            await self.page.request.get(
                route.request.url.split("games/")[0] + "home", headers=token
            )
            await route.continue_()

        await self.page.route("**/move", ask_for_the_home, times=1)

    async def stop_the_clock(self):
        """Frames and timers with no delay still run, since the page sends a move after them."""
        real = await self.page.evaluate_handle("({ requestAnimationFrame, setTimeout })")
        await self.page.clock.install()
        await self.page.clock.pause_at(time.time() + 10)
        await real.evaluate("""(real) => {
            const stopped = setTimeout, running = real.setTimeout.bind(window);
            window.requestAnimationFrame = real.requestAnimationFrame;
            window.setTimeout = (work, delay) => (delay ? stopped(work, delay) : running(work));
        }""")

    async def stands_on(self, word):
        """Waits until the server has confirmed the word."""
        await expect(self.tiles).to_have_text([*word.upper()])
        await expect(self.frame.locator(".is-current")).to_have_attribute("data-state", "confirmed")

    async def sees(self, text):
        await expect(
            self.frame.get_by_text(text).and_(self.frame.locator(":not(.unseen)"))
        ).to_be_visible()


def wander(start, steps, avoiding=()):
    """A seeded ladder of this many steps through the built-in words, which goes nowhere."""
    rng, links = Random(1), english().links(len(start))
    while True:
        ladder = [start]
        while onward := [w for w in links[ladder[-1]] if w not in ladder and w not in avoiding]:
            ladder.append(rng.choice(onward))
            if len(ladder) > steps:
                return ladder
