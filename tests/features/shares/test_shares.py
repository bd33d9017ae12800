import discord
import pytest

from tests.facts import tells
from tests.world import buttons, ends, plain


async def share(world, by=None, board=None):
    board = board or await world.solve(by=by)
    pressed = await (by or world.alice).click(board, label="Share")
    await world.wait(minutes=1)
    return plain(pressed.followups[-1])


async def results(world, typed):
    return plain(await world.say(f"!settings results {typed}", by=world.admin))


def shares_in(world, channel):
    return [plain(m) for m in world.public(channel) if " steps · par " in plain(m)]


def digests(world, channel=None):
    return [plain(m) for m in world.public(channel) if plain(m).startswith("Results of")]


@pytest.fixture
async def quiet(world):
    channel = world.guild.create_text_channel("results")
    await world.set_up()
    await results(world, "#results")
    return channel


async def test_a_share_goes_to_the_channel_once_even_through_a_kill(world, quiet):
    board = await world.solve()
    world.die_after("POST", "/messages")
    pressed = await world.alice.click(board, label="Share")
    assert "on its way" in plain(pressed.followups[-1])
    assert "Share" not in buttons(pressed.response)
    assert len(world.sql("SELECT * FROM shares")) == 1
    await world.restart(minutes=10)

    assert [each[:16] for each in shares_in(world, quiet)] == ["Daily #1 · alice"]
    assert shares_in(world, world.channel) == world.sql("SELECT * FROM shares") == []


@pytest.mark.parametrize("fault", ["deleted", "Send Messages"])
async def test_a_share_stays_where_it_was_pressed_if_its_channel_fails(world, quiet, fault):
    if fault == "deleted":
        world.env.backend.delete_channel(quiet.id)
    else:
        await results(world, world.channel_without("send_messages").mention)
    assert await share(world) == f"Shared in {world.channel.mention}."
    assert len(shares_in(world, world.channel)) == 1
    assert fault in plain(await world.slash("settings show", by=world.admin))


async def test_a_share_that_nowhere_takes_can_be_pressed_again(world, quiet):
    await world.let_bot(send_messages=False)
    world.env.inject_error("POST", "/channels/*/messages", status=403, times=None)
    assert "nowhere to post" in await share(world)
    assert "Share" in buttons(await world.slash("daily"))


async def test_each_days_shares_go_to_a_thread_under_its_post(world):
    assert tells(await results(world, "thread"), "Until", "daily post")
    await world.set_up()
    await share(world)
    await share(world, by=world.admin)
    await world.wait(days=1)
    await share(world)

    threads = world.channel.threads
    assert [each.id for each in threads] == [card.id for card in world.cards()]
    assert [len(shares_in(world, each)) for each in [*threads, world.channel]] == [2, 1, 0]

    await world.let_bot(create_public_threads=False)
    assert "Create Public Threads" in await results(world, "thread")


async def test_in_a_forum_they_go_into_the_days_post(world):
    forum = world.forum()
    await world.slash("setup", by=world.admin, channel=forum)
    await results(world, "Thread.")
    await share(world)
    assert len(shares_in(world, forum.threads[0])) == 1


async def test_one_message_is_kept_up_to_date(world):
    await world.set_up()
    await world.rig("cold cord card ward warm")
    await results(world, "message")
    world.die_after("POST", "/messages")
    await share(world, board=await world.give_up(await world.slash("daily")))
    await world.restart(minutes=10)
    await share(world, by=(bo := world.member("*bo*")))
    await world.slash("practice", start="dog", end="cat")
    await share(world, board=await world.slash("guess", words="cog cot cat"))
    assert digests(world) == [
        "Results of Daily #1 · 3 shared\n"
        "\\*bo\\* · 4 steps 🟩🟩🟩🟩 ⭐\n"
        "alice · Gave up\n"
        "alice · Practice · 3 steps 🟩🟩🟩 ⭐"
    ]

    await world.slash("scores void", by=world.admin, member=bo)
    await world.erase()
    await world.wait(minutes=1)
    [[title]] = map(str.splitlines, digests(world))
    assert tells(title, "#1", "0 shared")


async def test_a_deleted_message_comes_back_whole_and_old_rows_go(world):
    await results(world, "summary")
    await share(world)
    await world.env.bot.http.delete_message(world.channel.id, world.public()[-1].id)
    await share(world, by=world.admin)
    assert [each.count("steps") for each in digests(world)] == [2]

    await world.wait(days=8)
    assert world.sql("SELECT * FROM shares") == world.sql("SELECT * FROM share_messages") == []


@pytest.mark.slow
@pytest.mark.database("sqlite")
async def test_a_crowd_fits_in_the_one_message(world):
    await results(world, "message")
    for number in range(18):
        await share(world, by=world.member(f"p{number}"))
    [digest] = digests(world)
    assert tells(digest, "#1", "18 shared")
    assert digest.endswith("Also p15, p16 and p17")


@pytest.mark.database("sqlite")
async def test_what_cannot_be_a_place_for_shares_is_told_why(world):
    world.guild.create_forum_channel("forum")
    for typed, why in [
        ("", "Name a channel"),
        ("channel", "Name a channel"),
        ("#forum", "forum will not work"),
        ("thread #general", "takes no channel"),
        ("nowhere", "cannot find"),
    ]:
        assert why in await results(world, typed)
    await results(world, "message #general")
    assert "Shares" not in await results(world, "off")


async def test_only_a_new_share_moves_the_message_or_brings_it_back(world):
    channel = world.guild.create_text_channel("results")
    await results(world, "message")
    await share(world)
    await results(world, "message #results")
    await share(world, by=world.admin)
    assert [each.count("steps") for each in digests(world, channel)] == [2]
    assert digests(world) == []

    world.env.backend.delete_channel(channel.id)
    await world.slash("scores ban", by=world.admin, member=(bob := world.member("bob")))
    pressed = await bob.click(await world.solve(by=bob), label="Share")
    await world.wait(minutes=1)
    assert "not shown with the others" in plain(pressed.followups[-1])
    assert digests(world) == []


async def test_a_kill_as_the_message_moves_leaves_one_copy(world):
    channel = world.guild.create_text_channel("results")
    await results(world, "message")
    await share(world)
    await results(world, "message #results")
    board = await world.solve(by=world.admin)
    world.die_after("POST", "/messages")
    await share(world, by=world.admin, board=board)
    await world.restart(minutes=10)
    assert (len(digests(world)), len(digests(world, channel))) == (0, 1)


@pytest.mark.parametrize("server", ["posts", "redirects", "has no post", "mutes them", "was left"])
async def test_a_board_opened_from_a_reminder_shares_in_its_server(world, server):
    user, place = world.alice.user, world.channel
    if server == "mutes them":
        muted = {world.alice: discord.PermissionOverwrite(send_messages=False)}
        place = world.guild.create_text_channel("news", overwrites=muted)
    if server != "has no post":
        await world.slash("setup", by=world.admin, channel=place)
    if server == "redirects":
        place = world.guild.create_text_channel("results")
        await results(world, "#results")
    await world.slash("remind", hour=9)
    await world.wait(hours=9)
    board = await world.click(user.dm_channel.history()[-1], "Play", user)
    board = await world.guess_in_box(board, " ".join(world.answer()), user)
    if server == "was left":
        world.guild.remove_member(world.alice)

    told = await share(world, by=user, board=board)

    if server in ("posts", "redirects"):
        assert (len(shares_in(world, place)), place.mention in told) == (1, True)
    else:
        assert (shares_in(world, place), " steps · par " in told) == ([], True)


@pytest.mark.parametrize("where", ["off", "message"])
async def test_play_under_a_result_opens_the_puzzle_that_it_names(world, where):
    await results(world, where)
    board = await world.solve()
    await share(world, board=board)
    await world.wait(days=2)
    assert ends(await world.click(world.public()[-1], "Play", world.admin)) == ends(board)
