"""Play the demo in Chromium, and save the README's screenshots.

pip install -c constraints.txt -e '.[screenshots]'
python scripts/screenshots.py
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

from bot import WordIndex

QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Demo:
    def __init__(self, page: Page, folder: Path) -> None:
        self.page = page
        self.folder = folder

    def message(self, text: str) -> Locator:
        found = self.page.locator("#channel-message-list article", has_text=text).last
        expect(found).to_be_visible()
        return found

    def press(self, label: str) -> None:
        self.page.get_by_role("button", name=label, exact=True).last.click()
        self.page.wait_for_timeout(800)

    def guess(self, words: list[str]) -> None:
        self.press("Guess")
        self.page.locator("#modal-root input").fill(" ".join(words))
        self.press("Submit")

    def ladder_over_par(self, text: str) -> list[str]:
        """A ladder that is a step over par, for the puzzle in a message."""
        start, end = re.findall(r"(\w+) → (\w+) · par", self.message(text).inner_text())[0]
        solution = WordIndex.english().solve(start, end, everyday=True)
        return next(each for each in solution.longer() if len(each) > len(solution.best))

    def save(self, name: str, text: str) -> None:
        self.page.mouse.move(0, 0)
        self.page.locator("#channel-composer-input").focus()  # Away from the message's toolbar.
        self.page.wait_for_timeout(800)
        self.message(text).screenshot(path=self.folder / f"{name}.png")


def play(demo: Demo) -> None:
    demo.save("post", "Recap of")
    ladder = demo.ladder_over_par("Recap of")
    demo.message("Recap of").get_by_role("button", name="Play").click()
    demo.page.wait_for_timeout(800)
    demo.guess(ladder[1:3])
    demo.press("Hint")
    demo.save("board", "Another hint")
    demo.guess(ladder[3:])
    demo.save("review", "Solved in")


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
                play(Demo(page, options.output))
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
