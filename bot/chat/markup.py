"""Discord's Markdown, and keeping other people's text out of it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import pairwise
from urllib.parse import quote

from bot.engine.words import ARROW, LONGEST_QUOTE, MASK, capitals, clip, masked, split_at_change
from bot.locales import _, all_of, ngettext
from bot.wordfiles.english import english
from bot.wording.style import Style

MESSAGE_LIMIT = 2000
LONGEST_NAME = 20  # Keeps a leaderboard row on one line of a phone.


def code(text: str, longest: int = LONGEST_QUOTE) -> str:
    """Anyone's text as a short code span, which cannot format, link, mention or repeat a slur."""
    inert = clip(masked(text, english().blocked), longest).replace("`", "'").replace("@", "@\u200b")
    return f"`{inert or ' '}`"


CHAT = Style(code, "{}:{}")


def listed_word(word: str) -> str:
    """Quotes a word from the list in use. Unlike `code`, it masks none: an admin may allow any."""
    return f"`{word}`"


def name(text: str, longest: int = LONGEST_NAME) -> str:
    """A name or a title as plain text, on one line, that cannot disturb what stands beside it."""
    visible = " ".join("".join(c for c in text if c.isprintable() or c == "\u200d").split())
    short = visible if len(visible) <= longest else visible[: longest - 1] + "…"
    escaped = re.sub(r"[\\*_~`|<>\[\]#:-]", r"\\\g<0>", short or "?")
    inert = re.sub(r"@|\.(?=\w+/)", "\\g<0>\u200b", escaped)  # No mention, and no invite link.
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in short)
    return f"\u2068{inert}\u2069" if is_right_to_left else inert


def names(everyone: Sequence[str], most: int = 5) -> str:
    shown = [name(each) for each in everyone[:most]]
    rest = len(everyone) - most
    return all_of([*shown, ngettext("{n} more", "{n} more", rest)] if rest > 0 else shown)


def relative_time(moment: int) -> str:
    return f"<t:{moment}:R>"


def date_and_time(moment: int) -> str:
    return f"<t:{moment}:f>"


def definition_url(word: str) -> str:
    return f"https://en.wiktionary.org/wiki/{quote(word)}"


def defined(word: str, label: str | None = None) -> str:
    """A link to the word's entry. The angle brackets keep Discord from adding a preview."""
    return f"[{label or word}](<{definition_url(word)}>)"


def marked_ladder(ladder: Sequence[str], linked: Collection[str] = ()) -> str:
    """Formats a ladder with changed letters in bold. Words are letters, so need no escaping."""
    labels = [ladder[0]]
    for step in pairwise(ladder):
        head, letter, tail = split_at_change(*step)
        is_marked = letter and MASK not in "".join(step)
        labels.append(f"{head}**{letter}**{tail}" if is_marked else step[1])
    return ARROW.join(
        defined(word, label) if word in linked else label
        for word, label in zip(ladder, labels, strict=True)
    )


def headline(start: str, end: str) -> str:
    return f"**{capitals(start)}{ARROW}{capitals(end)}**"


def heading(text: str, is_large: bool = False) -> str:
    return f"## {text}" if is_large else f"### {text}"


def first_that_fits(*versions: str) -> str:
    """The first version that fits a message, or else the last one, cut short."""
    for version in versions:
        if len(version) <= MESSAGE_LIMIT:
            return version
    notice = " … " + _("(too long to show in full)")
    return versions[-1][: MESSAGE_LIMIT - len(notice)] + notice
