"""The answers to `scores`."""

from bot.chat.markup import code, name
from bot.chat.reply import Button, Document, Reply
from bot.custom_ids import CustomId
from bot.features.scores.rules.moderation import (
    LONGEST_REASON,
    MOST_BANS,
    MOST_PUZZLES_AT_ONCE,
    ModerationError,
    ModerationFault,
)
from bot.features.scores.service.moderation import Correction, Export
from bot.locales import N_, _

SEND_EXPORT = CustomId("scores:export", asker=int)
SEND_EXPORT_UP_TO = CustomId("scores:export", asker=int, last=int)

# The key is (is voided, is a range).
_CORRECTED = {
    (True, False): N_(
        "**Voided.** Daily #{first} of {player} no longer counts, and cannot be replayed."
    ),
    (True, True): N_(
        "**Voided.** {count} results of {player}, from #{first} to #{last}, no longer count."
    ),
    (False, False): N_("**Restored.** Daily #{first} of {player} counts again."),
    (False, True): N_(
        "**Restored.** {count} results of {player}, from #{first} to #{last}, count again."
    ),
}


def correction_message(correction: Correction) -> Reply:
    numbers = correction.numbers
    done = _(
        _CORRECTED[correction.is_voided, len(numbers) > 1],
        player=name(correction.name),
        count=len(numbers),
        first=numbers[0],
        last=numbers[-1],
    )
    lines = [f"{done} {_('Their streak is now {streak:,}.', streak=correction.streak.length)}"]
    if correction.reason:
        lines.append(_("Reason: {reason}", reason=code(correction.reason, LONGEST_REASON)))
    if correction.is_voided:
        lines.append("-# " + _("`/scores restore` undoes this."))
    return Reply("\n".join(lines))


def ban_message(user_id: int, is_banned: bool) -> Reply:
    if is_banned:
        message = N_(
            "**Banned.** {player} is off the leaderboards, recaps and rewards. They can still "
            "play, and nothing is deleted.\n-# `/scores unban` undoes this."
        )
    else:
        message = N_("**Unbanned.** {player} is back, with every result that is not voided.")
    mention = f"<@{user_id}>"
    return Reply(_(message, player=mention))


def excused_message(number: int, is_excused: bool) -> Reply:
    if is_excused:
        message = N_(
            "**Excused.** Daily #{number} breaks nobody's streak. Its points still count.\n"
            "-# `/scores unexcuse` undoes this."
        )
    else:
        message = N_("**No longer excused.** Missing Daily #{number} counts against a streak.")
    return Reply(_(message, number=number))


def export_offer(asker_id: int, last: int | None) -> Reply:
    custom_id = SEND_EXPORT.of(asker_id) if last is None else SEND_EXPORT_UP_TO.of(asker_id, last)
    button = Button(_("Send it to me"), custom_id)
    return Reply(_("The results are private. Press the button to get them."), [button])


def export_message(export: Export[Document | None], server_id: int) -> Reply:
    if export.file is None:
        command = f"`wordladder export --server {server_id}`"
        return Reply(
            _(
                "The file is too large for Discord. Ask whoever hosts me to run {command}.",
                command=command,
            )
        )
    if export.is_whole:
        return Reply(_("Every daily result here, except the voided ones."), documents=[export.file])
    text = _(
        "The results of Daily #{first} to #{last}, except the voided ones.",
        first=export.first,
        last=export.last,
    )
    if export.first > 1:
        text += " " + _(
            "No more fit in one file. For earlier days, use `/scores export number:{number}`.",
            number=export.first - 1,
        )
    return Reply(text, documents=[export.file])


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
        case ModerationFault.BAD_RANGE:
            return _(
                "A range needs two numbers with the lower one first, such as 3-7. "
                "It can cover {most} puzzles at most.",
                most=MOST_PUZZLES_AT_ONCE,
            )
        case ModerationFault.NOTHING_IN_RANGE:
            return _(
                "They have no result from #{first} to #{last} that this would change.",
                first=number,
                last=latest,
            )
        case ModerationFault.REASON_TOO_LONG:
            return _(
                "A reason can have {most} characters at most. Shorten it and try again.",
                most=LONGEST_REASON,
            )
        case ModerationFault.ALREADY_BANNED:
            return _("They are banned already.")
        case ModerationFault.NOT_BANNED:
            return _("They are not banned.")
        case ModerationFault.TOO_MANY_BANS:
            return _("A server can have {most:,} bans. Unban someone first.", most=MOST_BANS)
