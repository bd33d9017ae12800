"""Discord's Markdown, and keeping other people's text out of it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import pairwise
from urllib.parse import quote

from bot.engine.words import ARROW, ENGLISH, LONGEST_QUOTE, MASK, clip, masked, split_at_change
from bot.locales import _, all_of, ngettext, public_language
from bot.sources.languages import built_in, shown, shown_in_capitals, spelling
from bot.wording.style import Style

MESSAGE_LIMIT = 2000
LONGEST_NAME = 20  # Keeps a leaderboard row on one line of a phone.


def code(text: str, longest: int = LONGEST_QUOTE) -> str:
    """Anyone's text as a short code span, which cannot format, link, mention or repeat a slur."""
    slurs = built_in(public_language()).blocked
    inert = clip(masked(text, slurs), longest).replace("`", "'").replace("@", "@\u200b")
    return f"`{inert or ' '}`"


CHAT = Style(code, "{}:{}")


def listed_word(word: str, language: str = ENGLISH) -> str:
    """Quotes a word from the list in use. Unlike `code`, it masks none: an admin may allow any."""
    return f"`{shown(word, language)}`"


def name(text: str, longest: int = LONGEST_NAME) -> str:
    """A name or a title as plain text, on one line, that cannot disturb what stands beside it."""
    visible = " ".join("".join(c for c in text if c.isprintable() or c == "\u200d").split())
    short = visible if len(visible) <= longest else visible[: longest - 1] + "…"
    escaped = re.sub(r"[\\*_~`|<>\[\]#:-]", r"\\\g<0>", short or "?")
    inert = re.sub(r"@|\.(?=\w+/)", "\\g<0>\u200b", escaped)  # No mention, and no invite link.
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in short)
    return f"\u2068{inert}\u2069" if is_right_to_left else inert


def names(everyone: Sequence[str], most: int = 5) -> str:
    first = [name(each) for each in everyone[:most]]
    rest = len(everyone) - most
    return all_of([*first, ngettext("{n} more", "{n} more", rest)] if rest > 0 else first)


def relative_time(moment: int) -> str:
    return f"<t:{moment}:R>"


def date_and_time(moment: int) -> str:
    return f"<t:{moment}:f>"


def definition_url(word: str, language: str) -> str:
    return f"https://{language}.wiktionary.org/wiki/{quote(spelling(word, language))}"


def defined(word: str, language: str, label: str | None = None) -> str:
    """A link to the word's entry. The angle brackets keep Discord from adding a preview."""
    return f"[{label or shown(word, language)}](<{definition_url(word, language)}>)"


def marked_ladder(ladder: Sequence[str], language: str, linked: Collection[str] = ()) -> str:
    """Formats a ladder with changed letters in bold. Words are letters, so need no escaping."""
    labels = [shown(ladder[0], language)]
    for before, after in pairwise(ladder):
        head, letter, _tail = split_at_change(before, after)
        label, at = shown(after, language), len(head)
        is_marked = letter and MASK not in before + after
        labels.append(f"{label[:at]}**{label[at]}**{label[at + 1 :]}" if is_marked else label)
    return ARROW.join(
        defined(word, language, label) if word in linked else label
        for word, label in zip(ladder, labels, strict=True)
    )


def plain_headline(start: str, end: str, language: str) -> str:
    return shown_in_capitals(start, language) + ARROW + shown_in_capitals(end, language)


def headline(start: str, end: str, language: str) -> str:
    return f"**{plain_headline(start, end, language)}**"


def heading(text: str, is_large: bool = False) -> str:
    return f"## {text}" if is_large else f"### {text}"


def first_that_fits(*versions: str) -> str:
    """The first version that fits a message, or else the last one, cut short."""
    for version in versions:
        if len(version) <= MESSAGE_LIMIT:
            return version
    notice = " … " + _("(too long to show in full)")
    return versions[-1][: MESSAGE_LIMIT - len(notice)] + notice
