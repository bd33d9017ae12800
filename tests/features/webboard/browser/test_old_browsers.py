"""The page must work on iOS 15.4. Chromium stands in for it, with the newer parts taken away."""

import re

import pytest

from bot.features.webboard.web.files import page_files
from tests.features.webboard.rig import PHONE

pytestmark = pytest.mark.slow

TAKE_AWAY_NEWER_PARTS = """
    delete AbortSignal.timeout;
    delete AbortSignal.any;
    delete Array.prototype.toSorted;
    delete Array.prototype.toReversed;
    delete Array.prototype.with;
    delete Object.groupBy;
    delete Promise.withResolvers;
    delete URL.canParse;
    delete HTMLFormElement.prototype.requestSubmit;
    delete window.requestIdleCallback;
"""
NEWER_CSS = [
    r"\dcq[whib]\b|@container",
    r"color-mix\(|light-dark\(",
    r"text-decoration: \S+ \S+",
    r'(?<!\w)content: ([^;]+) / "";',
]


async def test_a_game_can_be_played_without_newer_scripting(host, open_board, new_context):
    context = await new_context(**PHONE)
    await context.add_init_script(TAKE_AWAY_NEWER_PARTS)
    player = await open_board(await host.link(), context)

    await player.step("cord", "card", "ward", "warm")

    await player.sees("3 ladders at par with everyday")


def test_the_styles_need_nothing_newer():
    styles = "".join(path.read_text("utf-8") for path in page_files("styles/*.css"))
    # Alternative text is safe after the same content without it.
    styles = re.sub(r'content: ([^;]+);.*\n\s*content: \1 / "";', "", styles)

    assert [found[0] for found in re.finditer("|".join(NEWER_CSS), styles)] == []
