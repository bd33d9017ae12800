"""What is stored about someone, and erasing it."""

import re

from bot.chat.messages.buttons import DANGER
from bot.chat.messages.reply import Button, Document, Reply
from bot.db.copies import DAILY_BACKUPS_KEPT
from bot.services.privacy import DAYS_KEPT_AFTER_REMOVAL

EXPORT_BUTTON = re.compile("privacy:export")
ERASE_BUTTON = re.compile("privacy:erase")
CONFIRM_BUTTON = re.compile("privacy:really-erase")
KEEP_BUTTON = re.compile("privacy:keep")

_MARK = (
    "If you have played a daily that is still open, a mark that you played it stays until it "
    "closes, so that there is no second ranked try."
)
ERASE_QUESTION = Reply(
    "**Erase all your data?** Your games, results, points and streaks go, in every server, and "
    f"your open duels end. It cannot be undone.\n{_MARK}\nMessages already posted in Discord stay. "
    f"Daily backups that hold your data expire within {DAILY_BACKUPS_KEPT} days.",
    [Button("Yes, erase", "privacy:really-erase", style=DANGER), Button("Keep it", "privacy:keep")],
)
ERASED = Reply(f"**Erased.** {_MARK}")
KEPT = Reply("Nothing was erased.")


def privacy_message(policy_url: str | None) -> Reply:
    lines = [
        "**What I store, and why**",
        "- Your user ID, and your display name in each server where you play: for leaderboards.",
        "- Your games, with their moves, hints and times: so that you can carry on anywhere.",
        "- Your results, streaks and duels: for scores and stats.",
        "- What you change as an admin: so that a server can see who did what.",
        "",  # Or what follows would be shown as part of the last item.
        "I keep no messages, and nothing of what you ask the solver. Admins can export their own "
        f"server's results. A server's data is deleted {DAYS_KEPT_AFTER_REMOVAL} days after it "
        "removes me.",
        *([f"Full policy: <{policy_url}>"] if policy_url else []),
    ]
    buttons = [Button("Export my data", "privacy:export"), Button("Erase my data", "privacy:erase")]
    return Reply("\n".join(lines), buttons)


def export_message(file: Document | None) -> Reply:
    if file is None:
        return Reply("Your data is too large for Discord. Ask whoever hosts me for it.")
    return Reply("Everything that I store about you.", documents=[file])
