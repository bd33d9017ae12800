"""The answers to `scores`."""

import re
from collections.abc import Sequence
from textwrap import shorten

from bot.chat.markup import code, name, relative_time
from bot.chat.messages.reply import Button, Document, Reply
from bot.core.moderation import Action, Entry
from bot.services.moderation import Correction

EXPORT_BUTTON = re.compile(r"scores:export:(?P<asker>\d+)")

LONGEST_DETAIL = 120


def correction_message(correction: Correction) -> Reply:
    result = f"Daily #{correction.number} of {name(correction.name)}"
    lead = f"**Restored.** {result} counts again."
    if correction.is_voided:
        lead = f"**Voided.** {result} no longer counts, and cannot be replayed."
    undo = "\n-# `/scores restore` undoes this." if correction.is_voided else ""
    return Reply(f"{lead} Their streak is now {correction.streak.length:,}.{undo}")


def excused_message(number: int) -> Reply:
    return Reply(f"**Excused.** Daily #{number} breaks nobody's streak. Its points still count.")


def export_offer(asker_id: int) -> Reply:
    button = Button("Send it to me", f"scores:export:{asker_id}")
    return Reply("The results are for your eyes only.", [button])


def export_message(file: Document | None, server_id: int) -> Reply:
    if file is None:
        command = f"`wordladder export --server {server_id}`"
        return Reply(f"The file is too large for Discord. Ask whoever hosts me to run {command}.")
    return Reply("Every daily result here, except the voided ones.", documents=[file])


def log_message(entries: Sequence[Entry], has_more: bool, page: int) -> Reply:
    if not entries:
        return Reply("Nothing has been recorded." if page == 1 else "The log is not that long.")
    lines = [f"{relative_time(e.done_at)} {_who(e.admin_id)} {_deed(e)}" for e in entries]
    more = [f"-# Older: `/scores log page:{page + 1}`"] if has_more else []
    return Reply("\n".join(["**Changes by admins**", *lines, *more]))


def _who(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else "(erased)"


def _deed(entry: Entry) -> str:
    words = f"||{shorten(entry.detail, LONGEST_DETAIL, placeholder=' …')}||"  # Letters only.
    return {
        Action.VOID: f"voided #{entry.number} of {_who(entry.user_id)}",
        Action.RESTORE: f"restored #{entry.number} of {_who(entry.user_id)}",
        Action.EXCUSE: f"excused #{entry.number}",
        Action.EXPORT: "exported the results",
        Action.UPLOAD: f"uploaded {code(entry.detail)}",
        Action.ALLOW: f"allowed {words}",
        Action.BLOCK: f"blocked {words}",
        Action.RESET: f"reset {words if entry.detail else 'the words'}",
    }[entry.action]
