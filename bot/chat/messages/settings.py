"""A server's settings, for its admins."""

from collections.abc import Sequence

from bot.chat.markup import code, relative_time
from bot.chat.messages.reply import Reply
from bot.services.settings import Overview


def settings_message(
    overview: Overview, lead: str, obstacle: str | None, advice: Sequence[str]
) -> Reply:
    """`obstacle` would stop a post now, whereas the overview's problem stopped the last one."""
    settings = overview.settings
    if settings.channel_id is None:
        post = "not set up. `/setup` starts it"
    else:
        post = f"{'on' if settings.posting else 'off'}, in <#{settings.channel_id}>"
    lines = [
        lead,
        f"Daily post: {post}",
        f"New puzzle: at {settings.hour:02}:00 {code(settings.timezone)}, "
        f"next {relative_time(overview.next_puzzle_at)}",
        f"Word length: {settings.length}",
        f"Role to ping: {f'<@&{settings.role_id}>' if settings.role_id else 'none'}",
        f"Prefix: {code(overview.prefix)}",
    ]
    if obstacle:
        lines.append(f"⚠️ {obstacle}")
    elif overview.post_problem:
        lines.append(f"⚠️ The last post failed. {overview.post_problem}")
    return Reply("\n".join([*lines, *advice]))
