"""One reader for the word lists that people have: bytes in, words or a named error out."""

from bot.core.reader.formats import read_word_list
from bot.core.reader.options import ReadOptions
from bot.core.reader.tally import Progress, Skipped, WordList, merged_counts

__all__ = ["Progress", "ReadOptions", "Skipped", "WordList", "merged_counts", "read_word_list"]
