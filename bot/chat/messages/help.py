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


def help_message(prefix: str | None) -> Reply:
    """`prefix` is what works here besides the slash, if anything does."""
    lines = [
        "**Word Ladder**",
        "Turn one word into another, one letter at a time, through real words:",
        marked_ladder(EXAMPLE),
        "",
        "**The daily puzzle**",
        "`/daily` opens it, in a server. You play in private, and fewer steps score more.",
        "`/guess` plays a word. `/leaderboard` shows who leads.",
        "",
        "**The solver**",
        "`/ladder` finds the shortest ladder between two words.",
        "It takes `everyday`, `edits`, `avoid:cord,card` and `via:word`.",
        "`/neighbors` lists the words one step away.",
        "",
        "Admins: `/setup` posts the puzzle every day, and `/settings` has the rest.",
    ]
    if prefix:
        lines.append(f"Typing works too: `{prefix.replace('`', '')}ladder cold warm`")
    return Reply("\n".join(lines))
