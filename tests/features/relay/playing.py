"""Taking turns in a relay, and reading its state."""

from tests.world import plain


def rig(world, word, target):
    world.sql("UPDATE relays SET leg = ?, target = ?, par = 4, steps_left = 25", word, target)
    world.sql("UPDATE relay_steps SET word = ?", word)


def state(world):
    [(leg, target, steps_left)] = world.sql("SELECT leg, target, steps_left FROM relays")
    return leg.split()[-1], target, steps_left


async def turn(world, text, by=None, seconds=3, channel=None):
    """Types after a pause, and returns the bot's reactions."""
    await world.wait(seconds=seconds)
    channel = channel or world.channel
    sent = await (by or world.alice).send(channel, text)
    stored = world.env.backend.get_message(channel.id, sent.id)
    return "".join(reaction.emoji for reaction in stored.reactions)


def last_said(world):
    return plain(world.public()[-1])
