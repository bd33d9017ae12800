import discord
from discord.ext import commands

from tests.facts import tells
from tests.hosting.payloads import text_in
from tests.world import Server, plain, text_of


async def test_setup_posts_at_once_and_only_once_per_channel(world):
    other = world.guild.create_text_channel("games")

    reply = await world.slash("setup", by=world.admin, channel=other, timezone="NEW YORK", hour=9)
    assert tells(text_of(reply), "have posted")
    assert "at 09:00 `America/New_York`" in text_of(reply)
    again = await world.say("!setup games", by=world.admin)
    assert "has today's puzzle already" in text_of(again)
    assert "at 09:00 `America/New_York`" in text_of(again)
    await world.wait(minutes=5)
    [card] = world.cards(other)
    assert "Wed 31 Dec" in text_of(card)

    await world.say(f"!setup {world.channel.mention}", by=world.admin)
    assert len(world.cards()) == 1


async def test_the_ways_to_type_setup(world):
    for text, expected in [
        ("#general new york 9pm", "21:00 `America/New_York`"),
        ("general europe/PARIS", "21:00 `Europe/Paris`"),
        ("general 07:00", "07:00 `Europe/Paris`"),
        ("general São Paulo 0", "00:00 `America/Sao_Paulo`"),
        ("general Etc/GMT+5", "00:00 `Etc/GMT+5`"),
        ("general buenos aires", "`America/Argentina/Buenos_Aires`"),
        ("general 9am EST", "09:00 `America/New_York`"),
        ("general india at 8", "08:00 `Asia/Kolkata`"),
        ("general newyork, 7", "07:00 `America/New_York`"),
        ("general new yrok", "Did you mean `America/New_York`?"),
        ("general GMT+5", "07:00 `UTC+05:00`"),
        ("general eastern", "`America/New_York`"),
        ("general ../../etc/passwd", "know the time zone"),
        ("general utc 24", "`24` is not a whole hour"),
        ("general utc 9:30", "`9:30` is not a whole hour"),
        ("nowhere", "channel called `nowhere`"),
        ("", "Example: `!setup #games New York 9`"),
    ]:
        assert expected in text_of(await world.say(f"!setup {text}", by=world.admin)), text


async def test_time_zones_autocomplete(world):
    for command in ["setup", "settings timezone"]:
        choices = await world.admin.autocomplete(world.channel, command, "timezone", "new y")
        assert choices == [{"name": "America/New York", "value": "America/New_York"}]
    assert len(await world.admin.autocomplete(world.channel, "setup", "timezone", "")) == 25


async def test_setup_names_the_missing_permissions(world):
    muted = world.channel_without("send_messages")
    reply = await world.slash("setup", by=world.admin, channel=muted)
    assert "could not post" in text_of(reply)
    assert tells(text_of(reply), "Send Messages", muted.mention)
    assert not world.requests("POST", "/messages")

    plainer = world.channel_without("attach_files")
    reply = await world.slash("setup", by=world.admin, channel=plainer)
    assert "All set" in text_of(reply)
    assert "Attach Files" in text_of(reply)


async def test_setup_typed_where_the_bot_may_not_speak_is_answered_by_dm(world):
    muted = world.channel_without("send_messages")
    await world.say(f"!setup {muted.mention}", muted, by=world.admin)
    assert "I need Send Messages" in text_of(world.admin.user.dm_channel.last_message)


async def test_every_admin_command_is_closed_by_default(world):
    options = {
        "setup": {"channel": world.channel},
        "settings show": {},
        "settings channel": {"channel": world.channel},
        "settings timezone": {"timezone": "paris"},
        "settings hour": {"hour": 9},
        "settings prefix": {"prefix": "?"},
        "settings length": {"length": 5},
        "settings role": {},
        "settings language": {"language": "en"},
        "settings post": {"enabled": False},
        "settings publish": {"enabled": False},
        "settings results": {"where": "off"},
    }
    others = {
        "words show": {},
        "words upload": {"file": ("words.txt", b"cat")},
        "words allow": {"word": "colz"},
        "words block": {"word": "cold"},
        "words reset": {},
        "scores void": {"member": world.alice},
        "scores restore": {"member": world.alice},
        "scores ban": {"member": world.alice},
        "scores unban": {"member": world.alice},
        "settings reward": {"for": "day"},
        "settings relay": {"off": True},
        "schedule add": {"date": "tomorrow", "start": "snow", "end": "melt"},
        "schedule list": {},
        "schedule remove": {"date": "tomorrow"},
        "scores excuse": {"number": 1},
        "scores unexcuse": {"number": 1},
        "scores export": {},
        "scores pulse": {},
        "scores log": {},
        "scores bans": {},
    }
    declared = [
        each
        for each in world.env.bot.walk_commands()
        if (each.root_parent or each).app_command.default_permissions
        and not isinstance(each, commands.Group)
    ]
    assert {command.qualified_name for command in declared} == {*options, *others}

    for command, values in (options | others).items():
        typed = " ".join(getattr(value, "mention", str(value)) for value in values.values())
        assert "Manage Server" in text_of(await world.say(f"!{command} {typed}"))
        assert command not in world.alice.available_commands(world.channel)
    for group in ["settings", "words", "scores", "schedule"]:
        assert "Manage Server" in text_of(await world.say(f"!{group}"))
    assert world.sql("SELECT * FROM servers") == []

    for command, values in options.items():
        assert "Word length" in text_of(await world.slash(command, by=world.admin, **values))


async def test_settings_are_shown_changed_and_kept(world):
    role = world.guild.create_role("Word Fans", mentionable=True)
    assert "not set up" in text_of(await world.say("!settings", by=world.admin))
    for change in ["channel general", "Timezone tokyo", "hour 6 am", "length 5", "role @word fans"]:
        assert "Saved" in text_of(await world.say(f"!settings {change}", by=world.admin))
    await world.say("!settings post off", by=world.admin)
    await world.restart()

    assert plain(await world.say("!settings show", by=world.admin)).splitlines()[:7] == [
        "Settings",
        f"Daily post: off, in {world.channel.mention}",
        f"Role to ping: {role.mention}",
        "New puzzle: at 06:00 `Asia/Tokyo`, next <t:1767301200:R>",
        "Word length: 5",
        "Language: English",
        "Prefix: `!`",
    ]


async def test_bad_settings_name_their_cause_and_change_nothing(world):
    role = world.guild.create_role("fans")
    await world.slash("settings role", by=world.admin, role=role)
    for text, cause in [
        ("colour red", "no setting called `colour`"),
        ("hour soon", "not a whole hour"),
        ("length 9", "Usage: `!settings length 3|4|5`"),
        ("prefix `", "no backtick"),
        ("role strangers", "role called `strangers`"),
        ("role @everyone", "will not ping everyone"),
        ("role", "Name a role"),
        ("post maybe", "Usage: `!settings post on|off`"),
        ("channel", "command is missing"),
    ]:
        assert cause in text_of(await world.say(f"!settings {text}", by=world.admin)), text
    assert role.mention in text_of(await world.say("!settings", by=world.admin))
    assert "ping: none" in text_of(await world.say("!settings role none", by=world.admin))


async def test_a_prefix_is_one_servers_own(world):
    other = Server(world)
    await world.say("!settings prefix “wl.”", by=world.admin)

    for _ in range(2):
        assert await world.say("!ladder cold warm") is None
        assert "`wl.ladder cold warm`" in text_of(await world.say("wl.help"))
        assert "4 steps" in text_of(await other.say("!ladder cold warm"))
        await world.restart()


async def test_a_new_length_applies_from_the_next_puzzle(world):
    before = await world.slash("daily")
    await world.slash("settings length", by=world.admin, length=3)
    assert text_of(await world.slash("daily")) == text_of(before)

    await world.wait(days=1)
    assert "10 points" in text_of(await world.solve())
    assert len(world.answer()[0]) == 3


async def test_only_the_chosen_role_is_pinged_and_only_by_the_post(world):
    role = world.guild.create_role("fans", mentionable=True)
    await world.say("!settings role fans", by=world.admin)
    await world.say("!setup general", by=world.admin)
    await world.say("!daily")

    sent = world.requests("POST", "/messages")
    [post] = [r for r in sent if r.json["allowed_mentions"] != {"parse": []}]
    assert post.json["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    assert role.mention in text_in(post.json)


async def test_a_role_that_cannot_be_pinged_is_pointed_out(world):
    role = world.guild.create_role("fans", permissions=discord.Permissions.none())
    await world.slash("setup", by=world.admin, channel=world.channel_without("mention_everyone"))
    assert "cannot ping" in text_of(await world.slash("settings role", by=world.admin, role=role))
