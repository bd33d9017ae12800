"""Mistakes in someone's input. Each can say what went wrong in a sentence or two."""

from collections.abc import Sequence

from bot.core.phrases import Phrase, Quote, counted, listed, quoted


class InputError(ValueError):
    """The asker's mistake, not ours: shown to them, never logged as a fault.

    It takes a sentence, and then the text that belongs in each `{}` of it, if it has any.
    """

    def describe(self, quote: Quote) -> str:
        sentence, *texts = self.args
        return Phrase(sentence, tuple(texts)).render(quote) if texts else str(sentence)

    def __str__(self) -> str:
        return self.describe(quoted)


class UsageError(InputError):
    """The arguments do not make a request."""


class WordListError(InputError):
    """A word list could not be read, or is beyond a limit."""

    def within(self, before: str, name: str, after: str) -> "WordListError":
        """Set in a longer message. `before` has a `{}` for the file's name."""
        sentence, *texts = self.args
        return WordListError(before + sentence[0].lower() + sentence[1:] + after, name, *texts)


class UnknownWordError(InputError):
    """`word` is not in the list. `suggestions` holds the nearest words that are."""

    def __init__(
        self, word: str, suggestions: Sequence[str] = (), note: str = "", is_blocked: bool = False
    ) -> None:
        super().__init__(word, suggestions, note, is_blocked)
        self._shown = "*" * len(word) if is_blocked else word
        self.word = word
        self.suggestions = list(suggestions)
        self._note = note

    def describe(self, quote: Quote) -> str:
        sentences = [f"{quote(self._shown)} is not in the word list.", self._note]
        if self.suggestions:
            sentences.append(f"Did you mean {listed([*map(quote, self.suggestions)], 'or')}?")
        return " ".join(filter(None, sentences))


class LengthMismatchError(InputError):
    """The words differ in length, and steps may not add or drop letters."""

    def __init__(self, first: str, second: str) -> None:
        super().__init__(first, second)
        self.first = first
        self.second = second

    def describe(self, quote: Quote) -> str:
        return (
            f"{quote(self.first)} has {counted(len(self.first), 'letter')} and "
            f"{quote(self.second)} has {len(self.second)}. Use words of the same length, "
            "or the edits option, which lets a step add or drop a letter."
        )
