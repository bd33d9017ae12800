"""Play the demo in Chromium, and save the README's screenshots.

pip install -c constraints.txt -e '.[screenshots]'
python scripts/screenshots.py
"""

import argparse
import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright

from bot import WordIndex

QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SECONDS_FOR_A_RACE = 90

Text = str | re.Pattern[str]


class Demo:
    def __init__(self, page: Page, folder: Path) -> None:
        self.page = page
        self.folder = folder

    def message(self, text: Text) -> Locator:
        found = self.page.locator("#channel-message-list article", has_text=text).last
        expect(found).to_be_visible(timeout=SECONDS_FOR_A_RACE * 1000)
        return found

    def press(self, label: str) -> None:
        self.page.get_by_role("button", name=label, exact=True).last.click()
        self.page.wait_for_timeout(800)

    def guess(self, words: list[str]) -> None:
        self.press("Guess")
        self.page.locator("#modal-root input").fill(" ".join(words))
        self.press("Submit")

    def puzzle_in(self, text: Text) -> tuple[str, str]:
        start, end = re.findall(r"(\w+) → (\w+) · par", self.message(text).inner_text())[0]
        return start, end

    def ladder_at_par(self, text: Text) -> list[str]:
        return WordIndex.english().solve(*self.puzzle_in(text), everyday=True).best

    def ladder_over_par(self, text: str) -> list[str]:
        """A ladder that is a step over par, for the puzzle in a message."""
        solution = WordIndex.english().solve(*self.puzzle_in(text), everyday=True)
        return next(each for each in solution.longer() if len(each) > len(solution.best))

    def photograph(self, text: Text) -> Image.Image:
        self.message(text)
        self.page.mouse.move(0, 0)
        self.page.locator("#channel-composer-input").focus()  # Away from the message's toolbar.
        self.page.locator("#channel-composer-input").blur()
        self.page.wait_for_timeout(800)
        self.message(text).dispatch_event("wheel")  # So that the page lets it be scrolled to.
        self.message(text).scroll_into_view_if_needed()
        self.page.wait_for_timeout(800)
        expect(self.message(text)).to_be_in_viewport(ratio=0.95)
        return Image.open(io.BytesIO(self.message(text).screenshot()))

    def save(self, name: str, text: str) -> None:
        self.photograph(text).save(self.folder / f"{name}.png", optimize=True)

    def save_side_by_side(self, name: str, pictures: list[Image.Image]) -> None:
        size = sum(each.width for each in pictures), max(each.height for each in pictures)
        sheet, left = Image.new("RGB", size, pictures[0].getpixel((30, 150))), 0
        for each in pictures:
            sheet.paste(each, (left, 0))
            left += each.width
        sheet.save(self.folder / f"{name}.png", optimize=True)


def play(demo: Demo) -> None:
    demo.save("post", "Recap of")
    demo.save("greeting", "Post the daily here")
    demo.save("pulse", "Players a day")
    ladder = demo.ladder_over_par("Recap of")
    demo.message("Recap of").get_by_role("button", name="Play").click()
    demo.page.wait_for_timeout(800)
    demo.guess(ladder[1:3])
    demo.press("Hint")
    demo.save("board", "Another hint")
    demo.guess(ladder[3:])
    demo.save("review", "Solved in")


def race(demo: Demo) -> None:
    composer = demo.page.locator("#channel-composer-input")
    composer.fill("!race 2")
    composer.press("Enter")
    demo.message("5 racers")
    demo.press("Start")
    board = re.compile("round 1 of 2.*Give up")
    ladder = demo.ladder_at_par(board)
    demo.guess(ladder[1:3])
    demo.message(re.compile(r"round ends.*\(sample\) · [23] steps"))
    pictures = [demo.photograph("The round ends"), demo.photograph(board)]
    demo.guess(ladder[3:])
    demo.guess(demo.ladder_at_par(re.compile("round 2 of 2.*Give up"))[1:])
    demo.save_side_by_side("race", [*pictures, demo.photograph("Rematch")])


def main() -> None:
    parser = argparse.ArgumentParser(description="Save screenshots of the demo.")
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "docs/images")
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    options = parser.parse_args()
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = process.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=options.chromium, args=QUIET_BROWSER
                )
                page = browser.new_page(viewport={"width": options.width, "height": 1500})
                page.goto(address)
                play(demo := Demo(page, options.output))
                race(demo)
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
