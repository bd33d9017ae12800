from unittest.mock import AsyncMock

import pytest

from bot.db.errors import StorageError
from bot.runtime import refresher
from tests.hosting.launcher import until


@pytest.mark.parametrize("error", [StorageError, KeyError])
async def test_a_read_that_fails_is_tried_again_with_no_further_news(database, monkeypatch, error):
    monkeypatch.setattr(refresher, "SECONDS_BEFORE_A_RETRY", 0.01)
    refresh = AsyncMock(side_effect=[error(), None])
    refresher.Refresher(database, refresh, "news")

    await database.write(lambda db: db.notify("news", 7), 7)
    await until(lambda: refresh.await_count == 2)

    assert [call.args for call in refresh.await_args_list] == [(7,), (7,)]
