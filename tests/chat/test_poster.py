import pytest

from bot.chat.reply import Reply
from bot.runtime.delivery import NotTakenError


async def test_a_process_that_has_lost_its_shards_posts_nothing(world):
    bot = world.env.bot
    channel = bot.get_channel(world.channel.id)
    await bot.poster.send(channel, Reply("before"), key="first")
    bot.lease.lose()

    with pytest.raises(NotTakenError):
        await bot.poster.send(channel, Reply("after"), key="second")

    assert [message.content for message in world.public()] == ["before"]
