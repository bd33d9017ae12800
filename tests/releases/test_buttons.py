"""Buttons, menus and modals on messages that a release posted must still find their handlers.

custom_ids.txt has a sample of each form. Never change or remove a line.
"""

from pathlib import Path

import pytest

POSTED = Path(__file__).with_name("custom_ids.txt").read_text().split()


@pytest.mark.database("sqlite")
async def test_every_released_custom_id_has_one_handler(world):
    forms = world.env.bot.router.handlers
    matches = {each: sum(form.read(each) is not None for form in forms) for each in POSTED}

    assert matches == dict.fromkeys(POSTED, 1)
