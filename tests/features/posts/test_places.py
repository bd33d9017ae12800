"""The post in a thread, a forum or an announcement channel, and its button to be pinged."""

import discord
import pytest

from bot.chat.poster import Poster
from bot.runtime.delivery import NotTakenError
from tests.world import buttons, plain


async def thread_in(world):
    await world.env.settle()
    channel = world.env.bot.get_channel(world.channel.id)
    await channel.create_thread(name="Puzzles", type=discord.ChannelType.public_thread)
    await world.env.settle()
    return world.channel.threads[0]


async def change(world, thread, **changes):
    await (await world.env.bot.fetch_channel(thread.id)).edit(**changes)
    await world.env.settle()


async def problems(world):
    page = plain(await world.slash("settings show", by=world.admin))
    return " ".join(line for line in page.splitlines() if line.startswith("⚠️"))


async def test_an_archived_thread_is_posted_in_and_reopened_for_an_edit(world):
    thread = await thread_in(world)
    await change(world, thread, archived=True)
    assert world.env.bot.get_channel(thread.id) is None
    assert "All set" in plain(await world.say(f"!setup {thread.mention}", by=world.admin))
    await world.wait(days=1, minutes=1)
    assert len(world.cards(thread)) == 2

    await world.solve()
    await change(world, thread, archived=True)
    await world.wait(minutes=6)
    assert "1 finished" in plain(world.cards(thread)[-1])
    assert not (await world.env.bot.fetch_channel(thread.id)).archived


@pytest.mark.parametrize("fault", ["locked", "deleted", "Send Messages in Threads"])
async def test_a_thread_that_cannot_be_posted_in_is_named(world, fault):
    thread = await thread_in(world)
    await world.say("!setup puzzles", by=world.admin)
    if fault == "locked":
        await change(world, thread, locked=True)
        await world.let_bot(manage_threads=False)
    elif fault == "deleted":
        await (await world.env.bot.fetch_channel(thread.id)).delete()
    else:
        await world.let_bot(send_messages_in_threads=False)
    await world.wait(days=1, minutes=1)
    assert fault in await problems(world)
    assert len(world.requests("POST", f"{thread.id}/messages")) == 1


async def test_a_forum_gets_one_new_post_a_day_even_through_a_kill(world):
    forum = world.forum()
    await world.slash("setup", by=world.admin, channel=forum)
    world.die_after("POST", "/threads")
    await world.wait(days=1, minutes=1)
    assert len(world.sql("SELECT * FROM posts")) == 1
    await world.restart(minutes=10)
    await world.solve()
    await world.wait(minutes=6)

    assert [thread.name[:8] for thread in forum.threads] == ["Daily #1", "Daily #2"]
    assert "1 finished" in plain(world.cards(forum.threads[1])[0])


async def test_an_announcement_is_published_once_that_is_turned_on(world):
    news = world.guild.create_news_channel("news")
    assert "/settings publish" in plain(await world.slash("setup", by=world.admin, channel=news))
    await world.say("!settings publish on", by=world.admin)
    world.die_after("POST", "/crosspost")
    await world.wait(days=1, minutes=1)
    await world.restart(minutes=1)

    published = world.env.backend.CROSSPOSTED_FLAG  # SimCord's is not the bit that Discord sets.
    assert [bool(card.flags.value & published) for card in world.cards(news)] == [False, True]
    assert world.sql("SELECT * FROM jobs WHERE kind = 'post publishing'") == []
    await world.slash("settings channel", by=world.admin, channel=world.channel)
    assert "publish only" in await problems(world)


async def test_the_card_lets_a_member_join_and_leave_the_role_to_ping(world):
    role, senior = world.role("Fans"), world.senior_admin()
    await world.set_up()
    await world.slash("settings role", by=senior, role=role)
    await world.wait(minutes=1)
    [card] = world.cards()

    assert "each post pings you" in plain(await world.click(card, "Ping me"))
    assert world.has(world.alice, role)
    assert "You have left" in plain(await world.click(card, "Ping me"))
    assert not world.has(world.alice, role)

    await world.let_bot(manage_roles=False)
    assert "I need Manage Roles" in plain(await world.click(card, "Ping me"))
    await world.let_bot()
    powers = {"permissions": discord.Permissions(ban_members=True).value}
    world.env.backend.edit_role(world.guild.id, role.id, powers)
    assert "moderating powers" in plain(await world.click(card, "Ping me"))
    world.env.backend.delete_role(world.guild.id, role.id)
    assert "has been deleted" in plain(await world.click(card, "Ping me"))
    assert len(world.requests("PUT", str(role.id))) == 1


async def test_an_admin_who_cannot_give_a_role_cannot_open_it_to_everyone(world):
    await world.set_up()
    page = await world.slash("settings role", by=world.admin, role=world.role("Fans"))
    assert "no button to join" in plain(page)
    assert "Ping me" not in buttons(await world.say("!daily"))


async def test_a_role_that_opens_a_hidden_channel_is_not_offered(world):
    role, senior = world.role("Patrons"), world.senior_admin()
    await world.set_up()
    assert "Anyone can join" in plain(await world.slash("settings role", by=senior, role=role))
    card = await world.say("!daily")
    hidden, seen = (discord.PermissionOverwrite(view_channel=on) for on in (False, True))
    overwrites = {world.guild.default_role: hidden, role: seen}
    world.guild.create_text_channel("lounge", overwrites=overwrites)

    assert "opens a hidden channel" in plain(await world.click(card, "Ping me"))
    assert not world.has(world.alice, role)
    assert "Ping me" not in buttons(await world.say("!daily"))


def pings(world, channel=None):
    return [m.content for m in world.public(channel) if m.content.startswith("<@&")]


@pytest.mark.parametrize("can_read", [True, False])
@pytest.mark.parametrize("trouble", ["none", "killed after card", "killed after ping", "failed"])
async def test_the_ping_is_plain_text_and_comes_once(world, trouble, can_read, monkeypatch):
    role = world.role("Fans")
    await world.set_up()
    await world.slash("settings role", by=world.admin, role=role)
    await world.let_bot(read_message_history=can_read)
    send = Poster.send

    async def send_with_trouble(poster, channel, reply, key):
        if bool(reply.panels) == (trouble == "killed after card"):
            monkeypatch.setattr(Poster, "send", send)
            if trouble == "failed":
                raise NotTakenError
            if trouble != "none":
                world.die_after("POST", "/messages")
        return await send(poster, channel, reply, key)

    monkeypatch.setattr(Poster, "send", send_with_trouble)
    await world.wait(days=1)
    await world.restart(minutes=10)
    await world.wait(minutes=5)

    [ping] = pings(world)
    assert ping.startswith(f"{role.mention} **Daily #2**")
    assert not any(role.mention in plain(card) for card in world.cards())


async def test_the_ping_for_a_thread_goes_in_its_channel(world):
    role, thread = world.role("Fans"), await thread_in(world)
    await world.slash("settings role", by=world.admin, role=role)
    await world.say("!setup puzzles", by=world.admin)
    await world.wait(minutes=1)

    [ping] = pings(world)
    assert thread.mention in ping
    assert [role.mention in plain(each) for each in world.public(thread)] == [False]
    await world.let_bot(send_messages=False)
    assert "To ping" in await problems(world)


async def test_no_role_is_pulled_into_a_forums_post(world):
    role, forum = world.role("Fans"), world.forum()
    await world.slash("settings role", by=world.senior_admin(), role=role)
    await world.slash("setup", by=world.admin, channel=forum)
    await world.wait(minutes=1)

    [card] = world.public(forum.threads[0])
    assert (role.mention in plain(card), "Ping me" in buttons(card)) == (False, False)
    assert "in a forum" in await problems(world)


@pytest.mark.parametrize("may_moderate", [True, False])
async def test_a_forum_that_requires_a_tag_and_has_only_moderated_ones(world, may_moderate):
    forum, tag = world.forum(), discord.ForumTag(name="News", moderated=True)
    await world.let_bot(manage_threads=may_moderate)
    cached, tag.id = world.env.bot.get_channel(forum.id), 5
    cached._flags, cached._available_tags = discord.ChannelFlags(require_tag=True).value, {5: tag}
    await world.slash("setup", by=world.admin, channel=forum)

    applied = [each.json["applied_tags"] for each in world.requests("POST", "/threads")]
    assert applied == ([["5"]] if may_moderate else [])
    assert ("requires a tag" in await problems(world)) is not may_moderate


async def test_no_duel_is_offered_in_a_thread_that_is_locked_to_the_bot(world):
    thread = await thread_in(world)
    await change(world, thread, locked=True)
    await world.let_bot(manage_threads=False)
    moderator = world.member("mod", roles=[world.role("mods", manage_threads=True)])
    refusal = (await moderator.slash(thread, "duel", member=world.alice)).response
    assert "Try another channel" in plain(refusal)
