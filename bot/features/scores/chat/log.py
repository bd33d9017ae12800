"""The admins' log, a line for each entry, and the list of bans."""

from collections.abc import Sequence
from textwrap import shorten

from bot.chat.client import WordLadderBot
from bot.chat.markup import code, relative_time
from bot.chat.reply import SLATE, Button, Panel, Reply
from bot.custom_ids import CustomId
from bot.features.scores.rules.moderation import LONGEST_REASON
from bot.features.servers.chat.controls import setting_log_line
from bot.features.servers.rules.members import Action, LogEntry
from bot.locales import N_, _

LONGEST_DETAIL = 120
BANS_A_PAGE = 30
SHOW_LOG = CustomId("scores:log", page=int)
SHOW_BANS = CustomId("scores:bans", page=int)
_ACTIONS = {
    Action.VOID: N_("{admin} voided #{number} of {player}"),
    Action.RESTORE: N_("{admin} restored #{number} of {player}"),
    Action.BAN: N_("{admin} banned {player}"),
    Action.UNBAN: N_("{admin} unbanned {player}"),
    Action.EXCUSE: N_("{admin} excused #{number}"),
    Action.UNEXCUSE: N_("{admin} stopped excusing #{number}"),
    Action.CUT_SHORT: N_("{admin} cut #{number} short, which excused it"),
    Action.EXPORT: N_("{admin} exported the results"),
    Action.UPLOAD: N_("{admin} uploaded {detail}"),
    Action.ALLOW: N_("{admin} allowed {words}"),
    Action.BLOCK: N_("{admin} blocked {words}"),
    Action.RESET: N_("{admin} reset {words}"),
    Action.SCHEDULE: N_("{admin} scheduled a puzzle for {detail}"),
    Action.UNSCHEDULE: N_("{admin} removed the puzzle scheduled for {detail}"),
    Action.PLAN_LOST_WORD: N_(
        "I picked a random puzzle for {detail}, because a scheduled word had left the list"
    ),
    Action.PLAN_LOST_LADDER: N_(
        "I picked a random puzzle for {detail}, because the scheduled pair no longer had a ladder"
    ),
    Action.PLAN_MISSED: N_(
        "The puzzle scheduled for {detail} went unused: nobody played that day, or the day was "
        "skipped"
    ),
}


def private_offer(custom_id: str) -> Reply:
    """The answer to a typed command, which everyone in the channel can read."""
    return Reply(_("Only an admin may see that."), [Button(_("Show me"), custom_id)])


def log_message(
    bot: WordLadderBot, entries: Sequence[LogEntry], has_more: bool, page: int
) -> Reply:
    if not entries:
        return Reply(
            _("Nothing has been recorded.")
            if page == 1
            else _("The log does not have that many pages.")
        )
    lines = [_("**Changes by admins**")]
    lines += [f"{relative_time(entry.done_at)} {_log_line(bot, entry)}" for entry in entries]
    if has_more:
        lines.append("-# " + _("Older: `/scores log page:{page}`", page=page + 1))
    # Ten entries with their reasons can outgrow a plain message.
    return Reply(panels=[Panel(["\n".join(lines)], SLATE)])


def bans_message(user_ids: Sequence[int], page: int) -> Reply:
    """It gives each ID too, since Discord may not show the name of someone who has left."""
    shown = user_ids[(page - 1) * BANS_A_PAGE : page * BANS_A_PAGE]
    if not shown:
        return Reply(
            _("The list does not have that many pages.") if user_ids else _("Nobody is banned.")
        )
    lines = [_("**Banned from leaderboards**"), *(f"<@{each}> `{each}`" for each in shown)]
    if len(user_ids) > page * BANS_A_PAGE:
        lines.append("-# " + _("More: `/scores bans page:{page}`", page=page + 1))
    return Reply("\n".join(lines))


def _log_line(bot: WordLadderBot, entry: LogEntry) -> str:
    admin, detail = _mention(entry.admin_id), entry.detail
    if entry.action is Action.SETTING:
        return setting_log_line(bot, admin, detail)
    if entry.action is Action.REWARD:
        return _reward_line(admin, *detail.split())
    if entry.action is Action.RESET and not detail:
        return _("{admin} reset the words", admin=admin)
    # The words are letters only, so they need no escaping.
    words = f"||{shorten(detail, LONGEST_DETAIL, placeholder=' …')}||"
    number = f"{entry.number}–{entry.last_number}" if entry.last_number else entry.number
    facts = {"player": _mention(entry.user_id), "number": number, "words": words}
    line = _(_ACTIONS[entry.action], admin=admin, detail=code(detail), **facts)
    return f"{line}: {code(detail, LONGEST_REASON)}" if entry.user_id and detail else line


def _reward_line(admin: str, feat: str, days: str, role_id: str = "") -> str:
    reward, role = code(feat if days == "0" else f"{feat} {days}"), f"<@&{role_id}>"
    if role_id:
        return _("{admin} set the reward for {feat} to {role}", admin=admin, feat=reward, role=role)
    return _("{admin} removed the reward for {feat}", admin=admin, feat=reward)


def _mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else _("(erased)")
