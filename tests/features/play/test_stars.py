import pytest

from tests.world import plain


@pytest.mark.parametrize(
    ("commands", "strip"),
    [
        (["guess cord card ward warm"], "🟩🟩🟩🟩 ⭐"),
        (["guess xxxx", "undo", "guess cord card ward warm"], "🟩🟩🟩🟩 ⭐"),
        (["guess cord corn", "undo", "guess card ward warm"], "🟩↩️🟩🟩🟩"),
        (["guess bold", "guess cold cord card ward warm"], "↩️🟩🟩🟩🟩"),
        (["guess cord card", "hint", "hint", "guess ward warm"], "🟩🟩💡💡🟩🟩"),
        (["guess bold", "undo"] * 4 + ["guess cord card ward warm"], "↩️×4🟩🟩🟩🟩"),
        (["guess cord corn worn warn warm"], "🟩🟡🟩🟩🟩"),
    ],
)
async def test_the_strip_tells_the_story_and_only_a_clean_one_has_a_star(world, commands, strip):
    await world.rig("cold cord card ward warm")
    for command in commands:
        await world.say(f"!{command}")
    await world.restart()
    await world.click(await world.slash("daily"), "Share")

    assert plain(world.public()[-1]).splitlines()[-1] == strip
    assert ("⭐" in plain(await world.slash("leaderboard"))) == ("⭐" in strip)
