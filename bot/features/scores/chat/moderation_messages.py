"""The answers to `scores`."""

from collections.abc import Sequence
from textwrap import shorten

from bot.chat.custom_ids import CustomId
from bot.chat.markup import code, name, relative_time
from bot.chat.reply import Button, Document, Reply
from bot.features.scores.rules.moderation import ModerationError, ModerationFault
from bot.features.scores.service.moderation import Correction
from bot.features.servers.rules.members import Action, LogEntry
from bot.locales import N_, _

SEND_EXPORT = CustomId("scores:export", asker=int)
LONGEST_DETAIL = 120


def correction_message(correction: Correction) -> Reply:
    if correction.is_voided:
        message = N_(
            "**Voided.** Daily #{number} of {player} no longer counts, and cannot be replayed. "
            "Their streak is now {streak:,}.\n-# `/scores restore` undoes this."
        )
    else:
        message = N_(
            "**Restored.** Daily #{number} of {player} counts again. "
            "Their streak is now {streak:,}."
        )
    player, streak = name(correction.name), correction.streak.length
    return Reply(_(message, number=correction.number, player=player, streak=streak))


def excused_message(number: int, is_excused: bool) -> Reply:
    if is_excused:
        message = N_(
            "**Excused.** Daily #{number} breaks nobody's streak. Its points still count.\n"
            "-# `/scores unexcuse` undoes this."
        )
    else:
        message = N_("**No longer excused.** Missing Daily #{number} counts against a streak.")
    return Reply(_(message, number=number))


def export_offer(asker_id: int) -> Reply:
    button = Button(_("Send it to me"), SEND_EXPORT.of(asker_id))
    return Reply(_("The results are for your eyes only."), [button])


def export_message(file: Document | None, server_id: int) -> Reply:
    if file is None:
        command = f"`wordladder export --server {server_id}`"
        return Reply(
            _(
                "The file is too large for Discord. Ask whoever hosts me to run {command}.",
                command=command,
            )
        )
    return Reply(_("Every daily result here, except the voided ones."), documents=[file])


def log_message(entries: Sequence[LogEntry], has_more: bool, page: int) -> Reply:
    if not entries:
        return Reply(
            _("Nothing has been recorded.") if page == 1 else _("The log is not that long.")
        )
    lines = [_("**Changes by admins**")]
    lines += [f"{relative_time(entry.done_at)} {_log_line(entry)}" for entry in entries]
    if has_more:
        lines.append("-# " + _("Older: `/scores log page:{page}`", page=page + 1))
    return Reply("\n".join(lines))


def _log_line(entry: LogEntry) -> str:
    if entry.action is Action.SETTING:
        return _setting_line(entry)
    message = {
        Action.VOID: N_("{admin} voided #{number} of {player}"),
        Action.RESTORE: N_("{admin} restored #{number} of {player}"),
        Action.EXCUSE: N_("{admin} excused #{number}"),
        Action.UNEXCUSE: N_("{admin} took back the excusing of #{number}"),
        Action.CUT_SHORT: N_("{admin} cut #{number} short, which excused it"),
        Action.EXPORT: N_("{admin} exported the results"),
        Action.UPLOAD: N_("{admin} uploaded {file}"),
        Action.ALLOW: N_("{admin} allowed {words}"),
        Action.BLOCK: N_("{admin} blocked {words}"),
        Action.RESET: N_("{admin} reset {words}")
        if entry.detail
        else N_("{admin} reset the words"),
    }[entry.action]
    # The words are letters only, so they need no escaping.
    words = f"||{shorten(entry.detail, LONGEST_DETAIL, placeholder=' …')}||"
    return _(
        message,
        admin=_mention(entry.admin_id),
        player=_mention(entry.user_id),
        number=entry.number,
        file=code(entry.detail),
        words=words,
    )


def _setting_line(entry: LogEntry) -> str:
    admin, (setting, _equals, value) = _mention(entry.admin_id), entry.detail.partition("=")
    match setting:
        case "channel_id":
            channel = f"<#{value}>"
            return _("{admin} moved the post to {channel}", admin=admin, channel=channel)
        case "role_id" if value:
            role = f"<@&{value}>"
            return _("{admin} set the role to ping to {role}", admin=admin, role=role)
        case "role_id":
            return _("{admin} removed the role to ping", admin=admin)
        case "posting" if value == str(True):
            return _("{admin} turned the post on", admin=admin)
        case "posting":
            return _("{admin} turned the post off", admin=admin)
    return _("{admin} set `{setting}` to {value}", admin=admin, setting=setting, value=code(value))


def _mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else _("(erased)")


def refusal(error: ModerationError) -> str:
    number, latest = error.number, error.latest
    match error.fault:
        case ModerationFault.NO_DAILY_YET:
            return _("This server has had no daily puzzle yet.")
        case ModerationFault.NO_SUCH_DAY:
            return _(
                "There is no Daily #{number}. Today's is #{latest}.", number=number, latest=latest
            )
        case ModerationFault.ALREADY_EXCUSED:
            return _("Daily #{number} is excused already.", number=number)
        case ModerationFault.NOT_EXCUSED:
            return _("Daily #{number} is not excused.", number=number)
        case ModerationFault.LOST_TO_OUTAGE:
            return _("I was down for much of Daily #{number}, so it stays excused.", number=number)
        case ModerationFault.NO_RESULTS:
            return _("They have no results in this server.")
        case ModerationFault.NO_RESULT_THAT_DAY:
            return _(
                "They have no result for Daily #{number}. Their latest is #{latest}.",
                number=number,
                latest=latest,
            )
        case ModerationFault.NOTHING_VOIDED:
            return _("None of their results is voided.")
        case ModerationFault.ALREADY_VOIDED:
            return _("Their Daily #{number} is voided already.", number=number)
        case ModerationFault.NOT_VOIDED:
            return _("Their Daily #{number} is not voided.", number=number)
