"""The loopback server's objects, and Discord's limits on what a bot may send."""

import re

import discord

TOKEN = "loopback.test-token.not-a-secret"
APPLICATION_ID, GUILD_ID, CHANNEL_ID, FOREIGN_GUILD_ID = 1001, 200_000, 300_000, 999
THREAD_ID = 400_000
PRIZE = {"id": "500001", "name": "Prize", "permissions": "0", "position": 1}
STAFF = {"id": "500002", "name": "Staff", "permissions": "0", "position": 2}
ALICE = 4001
BOT = {"id": "1001", "username": "Word Ladder", "discriminator": "0", "avatar": None, "bot": True}
MEMBER = {"roles": [], "joined_at": "2026-01-01T00:00:00+00:00", "flags": 0}
EVERYTHING = discord.Permissions.text() | discord.Permissions(view_channel=True, manage_guild=True)
FILE_LIMIT = 10 * 2**20
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
ACTION_ROW = 1


def user(number):
    name = "alice" if number == ALICE else f"player{number}"
    return {"id": str(number), "username": name, "discriminator": "0", "avatar": None}


def channel(number):
    return {"id": str(number), "type": 0, "name": "general", "position": 0}


def private_thread():
    """It is in the first server's channel."""
    times = {"archive_timestamp": MEMBER["joined_at"], "auto_archive_duration": 60}
    return {
        **{"id": str(THREAD_ID), "type": 12, "name": "private", "owner_id": str(ALICE)},
        **{"guild_id": str(GUILD_ID), "parent_id": str(CHANNEL_ID)},
        **{"message_count": 0, "member_count": 2, "thread_metadata": {"archived": False, **times}},
    }


def guild(index, permissions):
    """Server `index` has one channel, with the same index."""
    number = str(GUILD_ID + index)
    everyone = {"id": number, "name": "@everyone", "permissions": str(permissions.value)}
    return {
        "id": number,
        "name": "Loopback",
        "unavailable": False,
        "member_count": 2,
        "roles": [everyone, PRIZE, STAFF],
        "channels": [channel(CHANNEL_ID + index)],
        "members": [{**MEMBER, "user": BOT, "roles": [STAFF["id"]]}],
    }


def options(values, resolved):
    """Of a slash command. A pair of a type and an object goes into `resolved`."""
    listed = []
    for name, value in values.items():
        kind = {str: 3, int: 4, bool: 5}.get(type(value))
        if kind is None:
            (kind, table), thing = value
            resolved[table] = {thing["id"]: thing}
            value = thing["id"]
            if table == "users":
                resolved["members"] = {value: {**MEMBER, "permissions": "0"}}
        listed.append({"name": name, "type": kind, "value": value})
    return listed


def walk(components):
    for each in components:
        yield each
        yield from walk([each["component"]] if "component" in each else each.get("components", []))


def text_in(message):
    """The text of a message, plain or laid out, without the marks of its headings."""
    shown = [each["content"] for each in walk(message.get("components") or []) if "content" in each]
    return message.get("content") or re.sub("(?m)^#{2,3} ", "", "\n".join(shown))


def excess(body, file_sizes):
    """What is over a limit in a message, a modal or a list of choices, if anything."""
    items = [*walk(body.get("components") or [])]
    rows = [item for item in items if item.get("type") == ACTION_ROW]
    is_laid_out = (body.get("flags") or 0) & COMPONENTS_V2
    ids = [item["custom_id"] for item in items if "custom_id" in item]
    sizes = {
        "content": (len(body.get("content") or ""), 0 if is_laid_out else 2000),
        "text": (sum(len(item.get("content", "")) for item in items), 4000),
        "components": (len(items), 40),
        "nonce": (len(str(body.get("nonce", ""))), 25),
        "title": (len(body.get("title", "")), 45),
        "choices": (len(body.get("choices", [])), 25),
        "rows": (0 if is_laid_out else len(rows), 5),
        "a row": (max((len(row.get("components", [])) for row in rows), default=0), 5),
        "a custom_id": (max(map(len, [*ids, body.get("custom_id", "")])), 100),
        "a label": (max((len(item.get("label") or "") for item in items), default=0), 80),
        "repeated custom_ids": (len(ids) - len(set(ids)), 0),
        "a file": (max(file_sizes, default=0), FILE_LIMIT),
    }
    return next((name for name, (size, limit) in sizes.items() if size > limit), None)
