"""A server's words, for its admins."""

from collections.abc import Collection, Sequence

from bot.chat.custom_ids import CustomId
from bot.chat.markup import CHAT, code, relative_time
from bot.chat.reply import DANGER, Button, Document, Reply
from bot.engine.limits import UPLOAD
from bot.errors import WordListError
from bot.features.words.rules.errors import TooCostlyError, WordCountError, WordsError, WordsFault
from bot.features.words.rules.rulings import MOST_AT_ONCE, MOST_RULINGS, Rulings
from bot.features.words.rules.upload import Upload
from bot.features.words.rules.vocabulary import PuzzleSupply
from bot.features.words.service.lists import Dropped, WordsOverview
from bot.locales import _, all_of, ngettext, one_of
from bot.wording.errors import explain
from bot.wording.wordfiles import report_lines

RULINGS_SHOWN = 20
FEW_DAILIES, MANY_PUZZLES = 100, 10_000
RESET_ANYWAY = CustomId("words:really-reset")


def overview_message(overview: WordsOverview, files: Sequence[Document]) -> Reply:
    title = _("**Words** · the built-in English words")
    if own := overview.own_list:
        title = ngettext(
            "**Words** · {file}, {n} word, uploaded {when}",
            "**Words** · {file}, {n} words, uploaded {when}",
            own.words,
            file=code(own.file_name),
            when=relative_time(own.uploaded_at),
        )
    rulings = _ruling_lines(overview.rulings) or [_("No word has been allowed or blocked.")]
    return Reply("\n".join([title, *rulings, *_supply_lines(overview.supply)]), documents=files)


def upload_message(upload: Upload, overview: WordsOverview) -> Reply:
    assert overview.own_list
    rulings = overview.rulings
    lines = [
        ngettext(
            "**Saved.** I read {n} word from {file}.",
            "**Saved.** I read {n} words from {file}.",
            upload.words,
            file=code(overview.own_list.file_name),
        ),
        *_supply_lines(overview.supply),
        *report_lines(upload.report, CHAT),
    ]
    if overview.supply.puzzles and not upload.is_ranked:
        lines.append(_("It has no counts, so puzzles may use its rarest words."))
    lines += _offensive_word_lines(upload.blocked - rulings.allowed, upload.quiet - rulings.allowed)
    if rulings:
        lines.append(
            ngettext(
                "Still in force: {n} ruling. See `/words show`.",
                "Still in force: {n} rulings. See `/words show`.",
                len(rulings),
            )
        )
    return _change_message(lines)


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


def ruling_message(was_a_word: dict[str, bool], is_allowed: bool) -> Reply:
    unchanged = [word for word, was in was_a_word.items() if was == is_allowed]
    if is_allowed:
        done = _("**Allowed:** {words}", words=_some_of(was_a_word))
        needless = _("In the list already: {words}", words=_some_of(unchanged))
    else:
        done = _("**Blocked:** {words}", words=_some_of(was_a_word, hidden=True))
        needless = _("Not in the list anyway: {words}", words=_some_of(unchanged, hidden=True))
    return _change_message([done, needless] if unchanged else [done])


def reset_question(is_too_large: bool) -> Reply:
    if is_too_large:
        text = _(
            "The list is too large to attach, so I cannot hand back a copy of this server's words."
        )
    else:
        text = _(
            "I may not attach files here, so I cannot hand back a copy of this server's words."
        )
    return Reply(text, [Button(_("Reset with no copy"), RESET_ANYWAY.of(), style=DANGER)])


def copy_message(held: Dropped, files: Sequence[Document]) -> Reply:
    heading = _("Before the reset, here is a copy of this server's words:")
    return Reply("\n".join([heading, *_dropped_lines(held)]), documents=files)


def reset_message(dropped: Dropped) -> Reply:
    heading = _("**Reset.** This server has the built-in English words again. I have dropped:")
    return _change_message([heading, *_dropped_lines(dropped)])


def _dropped_lines(dropped: Dropped) -> list[str]:
    lines = []
    if own := dropped.own_list:
        lines.append(
            ngettext("{file}, {n} word", "{file}, {n} words", own.words, file=code(own.file_name))
        )
    return lines + _ruling_lines(dropped.rulings)


def taken_back_message(dropped: Dropped) -> Reply:
    return _change_message([_("**Taken back.**"), *_ruling_lines(dropped.rulings)])


def files_of(rulings: Rulings, word_list: str = "") -> dict[str, str]:
    """The texts that are too long for a message, by file name."""
    files = {"words.csv": word_list} if word_list else {}
    if len(rulings) > RULINGS_SHOWN:
        kinds = {"allowed": rulings.allowed, "blocked": rulings.blocked}
        rows = [f"{word},{kind}\n" for kind, words in kinds.items() for word in sorted(words)]
        files["rulings.csv"] = "".join(["word,ruling\n", *rows])
    return files


def refusal(error: WordsError) -> str:
    word = code(error.word)
    match error.fault:
        case WordsFault.NOT_A_WORD:
            return _(
                "{word} is not a word of up to {most} letters alone.",
                word=word,
                most=UPLOAD.letters,
            )
        case WordsFault.SLUR:
            return _(
                "That is a slur in English, so it cannot join the built-in words. "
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
            return _("A word was allowed or blocked meanwhile. Please upload it again.")


def bad_word_count(error: WordCountError) -> str:
    return _("I need a word, or up to {most}.", most=MOST_AT_ONCE)


def _change_message(lines: list[str]) -> Reply:
    when = _("The solver and new games follow at once, and the daily from its next puzzle.")
    return Reply("\n".join([*lines, f"-# {when}"]))


def _offensive_word_lines(blocked: frozenset[str], quiet: frozenset[str]) -> list[str]:
    if not (caught := len(blocked) + len(quiet)):
        return [_("The lists of offensive English words caught none.")]
    lines = [
        _(
            "The lists of offensive English words caught {count:,}. "
            "`/words allow` frees an innocent one.",
            count=caught,
        )
    ]
    if blocked:
        lines.append(_("Left out: {words}", words=_some_of(sorted(blocked), hidden=True)))
    if quiet:
        words = _some_of(sorted(quiet), hidden=True)
        lines.append(_("Accepted, but never volunteered: {words}", words=words))
    return lines


def _ruling_lines(rulings: Rulings) -> list[str]:
    lines = []
    if rulings.allowed:
        lines.append(_("Allowed: {words}", words=_some_of(sorted(rulings.allowed))))
    if rulings.blocked:
        lines.append(_("Blocked: {words}", words=_some_of(sorted(rulings.blocked), hidden=True)))
    return lines


def _some_of(words: Collection[str], hidden: bool = False) -> str:
    """Lists the first few words. Those that may be offensive are `hidden` behind spoiler bars."""
    shown = ", ".join([*words][:RULINGS_SHOWN])  # Letters only, so they need no escaping.
    if hidden:
        shown = f"||{shown}||"
    if (rest := len(words) - RULINGS_SHOWN) > 0:
        return all_of([shown, ngettext("{n} more", "{n} more", rest)])
    return shown


def _supply_lines(supply: PuzzleSupply) -> list[str]:
    if not supply.puzzles:
        return [
            _(
                "⚠️ It cannot make fair puzzles, which need ladders among words of 3 to 6 letters. "
                "The solver uses it, but the games keep to the built-in English words."
            )
        ]
    sizes = [_puzzle_count(size, length) for length, size in supply.puzzles.items()]
    lines = [_("It can make fair puzzles: {counts}.", counts=all_of(sizes))]
    if supply.length != supply.wanted_length:
        lines.append(
            _(
                "⚠️ None has {wanted} letters, so the daily will have {length}.",
                wanted=supply.wanted_length,
                length=supply.length,
            )
        )
    if supply.dailies < FEW_DAILIES:
        lines.append(
            ngettext(
                "⚠️ The daily, at par {pars}, will repeat after {n} day.",
                "⚠️ The daily, at par {pars}, will repeat after {n} days.",
                supply.dailies,
                pars=one_of([*map(str, supply.pars)]),
            )
        )
    return lines


def _puzzle_count(size: int, length: int) -> str:
    if size > MANY_PUZZLES:  # A large list's puzzles are counted on a sample of its words.
        return _("over {count:,} of {length} letters", count=MANY_PUZZLES, length=length)
    return _("{count:,} of {length} letters", count=size, length=length)
