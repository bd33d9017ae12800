"""Showing an admin the server's words, and what a change did to them."""

from collections.abc import Collection, Sequence

from bot.chat.markup import CHAT, code, relative_time
from bot.chat.reply import DANGER, Button, Document, Reply
from bot.custom_ids import CustomId
from bot.engine.words import ENGLISH
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.upload import Upload
from bot.features.words.rules.vocabulary import PuzzleSupply
from bot.features.words.service.lists import Dropped, WordsOverview
from bot.locales import N_, _, all_of, ngettext, one_of
from bot.sources.languages import language_of, or_english
from bot.wording.wordfiles import report_lines

RULINGS_SHOWN = 20
FEW_DAILIES, MANY_PUZZLES = 100, 10_000
RESET_ANYWAY = CustomId("words:really-reset")
REPLACE_ANYWAY = CustomId("words:really-replace")


def overview_message(overview: WordsOverview, files: Sequence[Document]) -> Reply:
    title = _("**Words** · the built-in words")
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
        lines.append(
            _(
                "The list does not say how common each word is, so puzzles may use obscure "
                "ones. To fix that, put a count after each word, as in `cold,4200`."
            )
        )
    language = language_of(or_english(upload.language))
    if language.code != ENGLISH:
        lines.append(
            _(
                "The list looks like {language}, so I use that language's letters.",
                language=language.name,
            )
        )
    if upload.names:
        lines.append(
            ngettext(
                "{n} word is capitalized like a name, so no puzzle starts or ends on it.",
                "{n} words are capitalized like names, so no puzzle starts or ends on them.",
                upload.names,
            )
        )
    blocked, quiet = upload.blocked - rulings.allowed, upload.quiet - rulings.allowed
    lines += _offensive_word_lines(blocked, quiet, language.name)
    if rulings:
        lines.append(
            ngettext(
                "{n} word that you allowed or blocked earlier is still allowed or blocked. "
                "See `/words show`.",
                "{n} words that you allowed or blocked earlier are still allowed or blocked. "
                "See `/words show`.",
                len(rulings),
            )
        )
    return _change_message(lines)


def ruling_message(was_a_word: dict[str, bool], is_allowed: bool) -> Reply:
    """Says what the ruling did to each word, including those that it did not change."""
    changed = [word for word, was in was_a_word.items() if was != is_allowed]
    unchanged = [word for word in was_a_word if word not in changed]
    if is_allowed:
        done = N_("**Allowed:** {words}")
        needless = N_(
            "In the list already, and now also allowed in any list that you upload: {words}"
        )
    else:
        done = N_("**Blocked:** {words}")
        needless = N_(
            "Not in the list anyway, and now also blocked in any list that you upload: {words}"
        )
    lines = [
        _(message, words=_some_of(words, hidden=not is_allowed))
        for message, words in [(done, changed), (needless, unchanged)]
        if words
    ]
    return _change_message(lines) if changed else Reply(lines[0])


def rulings_loaded_message(rulings: Rulings) -> Reply:
    if not rulings:
        return Reply(_("That file of allowed and blocked words has no rows, so nothing changed."))
    heading = _("**Loaded.** That file holds allowed and blocked words, so your list is unchanged.")
    return _change_message([heading, *_ruling_lines(rulings)])


def reset_question(is_too_large: bool) -> Reply:
    reset = Button(_("Reset with no copy"), RESET_ANYWAY.of(), style=DANGER)
    return Reply(_why_no_copy(is_too_large), [reset])


def replace_question(is_too_large: bool) -> Reply:
    text = _("**Not saved yet.** The new list would replace the one that this server has.")
    replace = Button(_("Replace with no copy"), REPLACE_ANYWAY.of(), style=DANGER)
    return Reply(f"{text} {_why_no_copy(is_too_large)}", [replace])


def _why_no_copy(is_too_large: bool) -> str:
    if is_too_large:
        return _(
            "The list is too large to attach, so I cannot send you a copy of this server's words."
        )
    return _("I may not attach files here, so I cannot send you a copy of this server's words.")


def copy_message(held: Dropped, files: Sequence[Document]) -> Reply:
    heading = _("First, here is a copy of this server's words:")
    advice = _("To get them back, upload each file with `/words upload`, in this order.")
    return Reply("\n".join([heading, *_dropped_lines(held), f"-# {advice}"]), documents=files)


def reset_message(dropped: Dropped) -> Reply:
    heading = _("**Reset.** This server has the built-in words again. I removed:")
    return _change_message([heading, *_dropped_lines(dropped)])


def _dropped_lines(dropped: Dropped) -> list[str]:
    lines = []
    if own := dropped.own_list:
        lines.append(
            ngettext("{file}, {n} word", "{file}, {n} words", own.words, file=code(own.file_name))
        )
    return lines + _ruling_lines(dropped.rulings)


def taken_back_message(rulings: Rulings) -> Reply:
    return _change_message([_("**Taken back.** These no longer apply:"), *_ruling_lines(rulings)])


def _change_message(lines: list[str]) -> Reply:
    when = _("This applies to the solver and new games now, and to the daily from its next puzzle.")
    return Reply("\n".join([*lines, f"-# {when}"]))


def _offensive_word_lines(
    blocked: frozenset[str], quiet: frozenset[str], language: str
) -> list[str]:
    if not (caught := len(blocked) + len(quiet)):
        return [_("None of its words is offensive in {language}.", language=language)]
    lines = [
        _(
            "Words that are offensive in {language}: {count:,}. "
            "If one is harmless in your language, allow it with `/words allow`.",
            language=language,
            count=caught,
        )
    ]
    if blocked:
        lines.append(_("Left out: {words}", words=_some_of(sorted(blocked), hidden=True)))
    if quiet:
        words = _some_of(sorted(quiet), hidden=True)
        lines.append(
            _("Players may type these, but I will never suggest them: {words}", words=words)
        )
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
                "⚠️ This list cannot make playable puzzles: they need ladders between words of 3 to "
                "6 letters. The solver will use it, but games will use the built-in words."
            )
        ]
    sizes = [_puzzle_count(size, length) for length, size in supply.puzzles.items()]
    lines = [_("Puzzles that it can make: {counts}.", counts=all_of(sizes))]
    if supply.length != supply.wanted_length:
        lines.append(
            _(
                "⚠️ This list makes no puzzles of {wanted} letters, so the daily will have "
                "{length} letters.",
                wanted=supply.wanted_length,
                length=supply.length,
            )
        )
    if supply.dailies < FEW_DAILIES:
        lines.append(
            ngettext(
                "⚠️ This list has few puzzles at par {pars}, so the daily will repeat after {n} "
                "day.",
                "⚠️ This list has few puzzles at par {pars}, so the daily will repeat after {n} "
                "days.",
                supply.dailies,
                pars=one_of([*map(str, supply.pars)]),
            )
        )
    return lines


def _puzzle_count(size: int, length: int) -> str:
    if size > MANY_PUZZLES:  # A large list's puzzles are counted on a sample of its words.
        return _("over {count:,} with {length} letters", count=MANY_PUZZLES, length=length)
    return _("{count:,} with {length} letters", count=size, length=length)
