"""A server's words, for its admins."""

import re
from collections.abc import Collection, Sequence

from bot.chat.markup import code, relative_time
from bot.chat.messages.buttons import DANGER
from bot.chat.messages.reply import Button, Document, Reply
from bot.core.phrases import counted, listed
from bot.core.rulings import Rulings
from bot.core.upload import Upload
from bot.services.words import Dropped, Supply, WordsOverview

RULINGS_SHOWN = 20
FEW_DAILIES, MANY_PUZZLES = 100, 10_000
WHEN = "-# The solver and new games follow at once, and the daily from its next puzzle."

RESET_BUTTON = re.compile("words:really-reset")


def overview_message(overview: WordsOverview, files: Sequence[Document]) -> Reply:
    source = "the built-in English words"
    if own := overview.own_list:
        uploaded = relative_time(own.uploaded_at)
        source = f"{code(own.file_name)}, {counted(own.words, 'word')}, uploaded {uploaded}"
    lines = [f"**Words** · {source}", *_ruling_lines(overview.rulings)]
    if not overview.rulings:
        lines.append("No word has been allowed or blocked.")
    lines += _supply_lines(overview.supply)
    return Reply("\n".join(lines), documents=files)


def upload_message(upload: Upload, overview: WordsOverview) -> Reply:
    assert overview.own_list
    rulings, file_name = overview.rulings, code(overview.own_list.file_name)
    lines = [
        f"**Saved.** I read {counted(upload.words, 'word')} from {file_name}.",
        *_supply_lines(overview.supply),
        *(line.render(code) for line in upload.report),
    ]
    if overview.supply.puzzles and not upload.is_ranked:
        lines.append("It has no counts, so puzzles may use its rarest words.")
    lines += _caught_lines(upload.blocked - rulings.allowed, upload.quiet - rulings.allowed)
    if rulings:
        lines.append(f"Still in force: {counted(len(rulings), 'ruling')}. See `/words show`.")
    return Reply("\n".join([*lines, WHEN]))


def ruling_message(was_a_word: dict[str, bool], is_allowed: bool) -> Reply:
    lines = [f"**{'Allowed' if is_allowed else 'Blocked'}:** {_hidden(was_a_word, not is_allowed)}"]
    if unchanged := [word for word, was in was_a_word.items() if was == is_allowed]:
        state = "In the list already" if is_allowed else "Not in the list anyway"
        lines.append(f"{state}: {_hidden(unchanged, not is_allowed)}")
    return Reply("\n".join([*lines, WHEN]))


def reset_question(obstacle: str) -> Reply:
    return Reply(
        f"{obstacle}, so I cannot hand back a copy of this server's words.",
        [Button("Reset with no copy", "words:really-reset", style=DANGER)],
    )


def reset_message(dropped: Dropped, copies: Sequence[Document]) -> Reply:
    lines = ["**Reset.** This server has the built-in English words again. I have dropped:"]
    if own := dropped.own_list:
        lines.append(f"{code(own.file_name)}, {counted(own.words, 'word')}")
    lines += _ruling_lines(dropped.rulings)
    if copies:
        lines.append("A copy is attached.")
    return Reply("\n".join([*lines, WHEN]), documents=copies)


def taken_back_message(dropped: Dropped) -> Reply:
    return Reply("\n".join(["**Taken back.**", *_ruling_lines(dropped.rulings), WHEN]))


def files_of(rulings: Rulings, word_list: str = "") -> dict[str, str]:
    """What a message is too short for, by file name."""
    files = {"words.csv": word_list} if word_list else {}
    if len(rulings) > RULINGS_SHOWN:
        kinds = {"allowed": rulings.allowed, "blocked": rulings.blocked}
        rows = [f"{word},{kind}\n" for kind, words in kinds.items() for word in sorted(words)]
        files["rulings.csv"] = "".join(["word,ruling\n", *rows])
    return files


def _caught_lines(blocked: frozenset[str], quiet: frozenset[str]) -> list[str]:
    lead = "The lists of offensive English words caught"
    if not (blocked or quiet):
        return [f"{lead} none."]
    kinds = {"Left out": blocked, "Accepted, but never volunteered": quiet}
    return [
        f"{lead} {len(blocked) + len(quiet):,}. `/words allow` frees an innocent one.",
        *(f"{kind}: {_hidden(sorted(words), True)}" for kind, words in kinds.items() if words),
    ]


def _ruling_lines(rulings: Rulings) -> list[str]:
    kinds = [("Allowed", rulings.allowed, False), ("Blocked", rulings.blocked, True)]
    return [f"{kind}: {_hidden(sorted(words), hide)}" for kind, words, hide in kinds if words]


def _hidden(words: Collection[str], hide: bool) -> str:
    """A blocked word may be an offensive one, so it goes behind spoiler bars."""
    shown = ", ".join([*words][:RULINGS_SHOWN])  # Letters only, so they need no escaping.
    more = f" and {len(words) - RULINGS_SHOWN:,} more" if len(words) > RULINGS_SHOWN else ""
    return (f"||{shown}||" if hide else shown) + more


def _supply_lines(supply: Supply) -> list[str]:
    if not supply.puzzles:
        return [
            "⚠️ It cannot make fair puzzles, which need ladders among words of 3 to 6 letters. "
            "The solver uses it, but the games keep to the built-in English words."
        ]
    sizes = [f"{_roughly(size)} of {length} letters" for length, size in supply.puzzles.items()]
    lines = [f"It can make fair puzzles: {listed(sizes, 'and')}."]
    if supply.length != supply.wanted_length:
        lines.append(
            f"⚠️ None has {supply.wanted_length} letters, so the daily will have {supply.length}."
        )
    if supply.dailies < FEW_DAILIES:
        pars = listed([*map(str, supply.pars)], "or")
        days = counted(supply.dailies, "day")
        lines.append(f"⚠️ The daily, at par {pars}, will repeat after {days}.")
    return lines


def _roughly(size: int) -> str:
    """A large list's puzzles are counted on a sample of its words."""
    return f"{size:,}" if size <= MANY_PUZZLES else f"over {MANY_PUZZLES:,}"
