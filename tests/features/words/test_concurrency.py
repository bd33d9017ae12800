"""Things that happen at the same instant, which SimCord cannot stage."""

import pytest

from bot.features.servers.rules.members import Admin
from bot.features.words.rules.errors import WordsError, WordsFault


async def test_a_reset_drops_nothing_that_its_copy_lacks(features):
    admin = Admin(1, 5)
    await features.words.lists.rule(admin, "colz", is_allowed=True)
    copied, _ = await features.words.lists.copy(1)
    await features.words.lists.rule(admin, "zolz", is_allowed=True)

    with pytest.raises(WordsError) as refusal:
        await features.words.lists.reset(admin, copied)
    assert refusal.value.fault is WordsFault.CHANGED_DURING_RESET
    assert len((await features.words.lists.overview(1)).rulings) == 2
