"""Asking an admin whether an upload's encoding was guessed rightly."""

import codecs

from bot.chat.markup import code
from bot.chat.reply import PRIMARY, Button, Menu, Panel, Reply, Row
from bot.custom_ids import CustomId
from bot.engine.words import clip
from bot.features.words.rules.upload import EncodingGuess
from bot.locales import _

CHOOSE = CustomId("words:encoding", question=int)
CONFIRM = CustomId("words:confirm-encoding", question=int, encoding=str)
_USUAL = (
    *("Windows-1252", "UTF-8", "MacRoman", "Windows-1250", "ISO-8859-2"),
    *("Windows-1251", "Windows-1253", "Windows-1254", "Windows-1257"),
)
LONGEST_LABEL = 80


def choices(guess: EncodingGuess) -> list[str]:
    """The guess, and then the other usual encodings."""
    guessed = codecs.lookup(guess.encoding).name
    return [guess.encoding, *(each for each in _USUAL if codecs.lookup(each).name != guessed)]


def question_message(question: int, file_name: str, guess: EncodingGuess, encoding: str) -> Reply:
    text = _(
        "**Not saved yet.** {file} is not plain Unicode, so its accents can be read in more than "
        "one way. As {encoding}, it has: {words}\n"
        "If those are wrong, pick another encoding.",
        file=code(file_name),
        encoding=encoding,
        words=_words(guess, encoding),
    )
    labels = {
        each: clip(f"{each} · {_words(guess, each).replace('`', '')}", LONGEST_LABEL)
        for each in choices(guess)
    }
    menu = Menu(CHOOSE.of(question), labels, chosen=encoding)
    confirm = Button(_("They look right"), CONFIRM.of(question, encoding), style=PRIMARY)
    hint = _("If none fits, save the file as UTF-8 and upload it again.")
    return Reply(panels=[Panel([text, menu, Row([confirm]), f"-# {hint}"])])


def confirmed_message(file_name: str, encoding: str) -> Reply:
    return Reply(_("I will read {file} as {encoding}.", file=code(file_name), encoding=encoding))


def _words(guess: EncodingGuess, encoding: str) -> str:
    return ", ".join(code(word.decode(encoding, "replace")) for word in guess.accented)
