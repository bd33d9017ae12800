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
        "I cannot use {file}: {cause} Your words are as they were.",
        file=code(file_name),
        cause=why_unusable(error),
    )
    return Reply(text)


def why_unusable(error: WordListError) -> str:
    if isinstance(error, TooCostlyError):
        return _(
            "it takes more time or memory than I can spare. Try plain text, one word to a line."
        )
    return explain(error, CHAT)


def refusal(error: WordsError) -> str:
    word = code(error.word)
    match error.fault:
        case WordsFault.NOT_A_WORD:
            return _(
                "{word} is not a word. Use letters alone, and no more than {most}.",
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
            return _("I loaded nothing. Attach one word list, one file of rulings, or one of each.")
        case WordsFault.SLUR:
            return _(
                "That is a slur, so it cannot join the built-in words. "
                "With a list of your own, it can be allowed."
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
            return _("I am still reading this server's last upload.")
        case WordsFault.DOWNLOAD_TOO_SLOW:
            return _("Discord took too long to give me that file. Please upload it again.")
        case WordsFault.CHANGED_DURING_UPLOAD:
            return _("This server's words changed meanwhile. Please upload it again.")


def bad_word_count(error: WordCountError) -> str:
    return _("I need a word, or up to {most}.", most=MOST_AT_ONCE)
