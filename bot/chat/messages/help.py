"""The help page, and each command's usage."""

from typing import Any

from discord.ext import commands

from bot.chat.markup import marked_ladder
from bot.chat.messages.buttons import play_daily, play_practice
from bot.chat.messages.reply import Reply
from bot.core.scoring import POINTS_AT_PAR

EXAMPLE = ["cold", "cord", "card", "ward", "warm"]
_IN_A_SERVER = [
    "`/daily` today's puzzle, in private",
    "`/guess` play a word, or many",
    "`/leaderboard` `/stats` the scores",
    "`/duel` challenge a friend",
]


def usage(command: commands.Command[Any, ..., Any], prefix: str) -> str:
    call = prefix.replace("`", "'") + command.qualified_name  # A mention holds a nickname.
    example = command.extras["slash_example" if prefix == "/" else "example"]
    return f"Usage: `{call} {command.usage}`\nExample: `{call} {example}`"


def help_message(prefix: str | None, server_id: int | None) -> Reply:
    """`prefix` is what works here besides the slash. `server_id` is set if there is a daily."""
    lines = [
        "**Word Ladder**",
        "Reach the target by changing one letter at a time. Every step must be a word:",
        marked_ladder(EXAMPLE),
        f"That is {len(EXAMPLE) - 1} steps. **Par** is the fewest possible, "
        f"and earns {POINTS_AT_PAR} points in the daily.",
        "",
        *(_IN_A_SERVER if server_id else []),
        f"`/practice`{' `/archive`' if server_id else ''} puzzles for fun",
        "`/ladder` `/neighbors` the solver",
        "`/privacy` your data",
        *(["`/setup` `/settings` `/words` `/scores` for admins"] if server_id else []),
    ]
    if prefix:
        lines.append(f"Or type: `{prefix.replace('`', '')}ladder cold warm`")
    return Reply("\n".join(lines), [play_daily(server_id) if server_id else play_practice("Play")])
