"""Telling an admin why a word or a file was refused."""

from bot.chat.markup import CHAT, code
from bot.chat.reply import Reply
from bot.engine.limits import UPLOAD
from bot.errors import WordListError
from bot.features.words.rules.errors import TooCostlyError, WordCountError, WordsError, WordsFault
from bot.features.words.rules.rulings import MOST_AT_ONCE, MOST_RULINGS
from bot.locales import _
from bot.wording.errors import explain


def unusable_upload_message(file_name: str, error: WordListError) -> Reply:
    text = _(
        "I cannot use {file}: {cause} This server's words have not changed.",
        file=code(file_name),
        cause=why_unusable(error),
    )
    return Reply(text)


def why_unusable(error: WordListError) -> str:
    if isinstance(error, TooCostlyError):
        return _(
            "reading it takes more time or memory than I have. "
            "Try plain text, with one word per line."
        )
    return explain(error, CHAT)


def refusal(error: WordsError) -> str:
    word = code(error.word)
    match error.fault:
        case WordsFault.NOT_A_WORD:
            return _(
                "{word} is not a word. Use only letters, and no more than {most} of them.",
                word=word,
                most=UPLOAD.letters,
            )
        case WordsFault.BAD_RULING:
            return _(
                "I loaded nothing, since the row {row} is not a word followed by `allowed` or "
                "`blocked`.",
                row=word,
            )
        case WordsFault.RULED_BOTH_WAYS:
            return _("I loaded nothing, since the file both allows and blocks {word}.", word=word)
        case WordsFault.TOO_MANY_FILES:
            return _(
                "I loaded nothing. "
                "Attach one word list, one file of allowed and blocked words, or one of each."
            )
        case WordsFault.SLUR:
            return _(
                "That is a slur, so I cannot add it to the built-in words. "
                "You can allow it only if you upload your own list."
            )
        case WordsFault.TOO_MANY_RULINGS:
            return _(
                "A server can allow or block up to {most:,} words. "
                "For more, upload a list of your own.",
                most=MOST_RULINGS,
            )
        case WordsFault.NO_RULING:
            return _(
                "{word} has been neither allowed nor blocked here. "
                "`/words reset` with no word resets everything.",
                word=word,
            )
        case WordsFault.NOTHING_TO_RESET:
            return _("This server has the built-in words already.")
        case WordsFault.CHANGED_DURING_RESET:
            return _("The words changed while I copied them. Please reset again.")
        case WordsFault.UPLOAD_IN_PROGRESS:
            return _("I am still reading this server's last upload. Try again when it is done.")
        case WordsFault.DOWNLOAD_TOO_SLOW:
            return _("Discord took too long to give me that file. Please upload it again.")
        case WordsFault.CHANGED_DURING_UPLOAD:
            return _("This server's words changed while I read your file. Please upload it again.")


def bad_word_count(error: WordCountError) -> str:
    return _("I need a word. You can give up to {most} at once.", most=MOST_AT_ONCE)
