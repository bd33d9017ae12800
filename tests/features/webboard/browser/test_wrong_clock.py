"""A bot whose host has the wrong time answers, so its page must not say that it is offline."""

import pytest

from tests.features.webboard.rig import PHONE, Host, Player, open_link
from tests.hosting.test_clock import MOVABLE_CLOCKS, shift  # noqa: F401
from tests.hosting.test_run import run_after


@pytest.mark.slow
async def test_the_page_gives_the_reason_and_sends_the_move_once_the_clock_is_set(
    server,
    tmp_path,
    new_context,
    shift,  # noqa: F811
):
    host = Host(server, tmp_path)  # The fixture's host may log no error.
    await host.start(**run_after(tmp_path, MOVABLE_CLOCKS))
    try:
        await host.rig()
        player = Player(await (await new_context(**PHONE)).new_page())
        await open_link(player.page, await host.link())
        await player.press("Start climbing")
        shift(wall=3600)

        await player.step("cord")
        await player.sees("games are paused. Keep playing")
        await player.page.reload()
        await player.sees("sure of the time")

        shift()
        await player.stands_on("cord")
    finally:
        await host.process.kill()
