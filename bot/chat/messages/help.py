"""The help page, and each command's usage."""

from typing import Any

from discord.ext import commands

from bot.chat.markup import marked_ladder
from bot.chat.replies import Reply

EXAMPLE = ["cold", "cord", "card", "ward", "warm"]


def usage(command: commands.Command[Any, ..., Any], prefix: str) -> str:
    call = prefix.replace("`", "'") + command.qualified_name  # A mention holds a nickname.
    example = command.extras["slash_example" if prefix == "/" else "example"]
    return f"Usage: `{call} {command.usage}`\nExample: `{call} {example}`"


def help_message(prefix: str) -> Reply:
    """`prefix` is what works here besides the slash."""
    prefix = prefix.replace("`", "'")
    lines = [
        "**Word Ladder**",
        "Turn one word into another, one letter at a time, through real words:",
        marked_ladder(EXAMPLE),
        "",
        "**The daily puzzle**",
        f"`/daily` or `{prefix}daily` opens it. You play in private, and fewer steps score more.",
        "`/guess` plays a word. `/leaderboard` shows who leads.",
        "",
        "**The solver**",
        f"`/ladder` or `{prefix}ladder cold warm` finds the shortest ladder.",
        "You can add `everyday`, `edits`, `avoid:cord,card` or `via:word`.",
        "`/neighbors` lists the words one step away.",
        "",
        "Admins: `/setup` posts the puzzle every day, and `/settings` has the rest.",
    ]
    return Reply("\n".join(lines))
