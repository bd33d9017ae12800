"""What each format hands on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.wordfiles.phrases import Phrase


@dataclass(slots=True)
class Listing:
    """A file's would-be words. `counts` is empty, or has a number for each of them."""

    entries: Sequence[str]
    counts: Sequence[float] = ()
    titles: list[str] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)
