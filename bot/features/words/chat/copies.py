"""A server's words as files to attach."""

from bot.chat.reply import Document, document
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.upload import rulings_as_file
from bot.features.words.service.lists import Dropped, WordsService


async def copy_of_words(
    lists: WordsService, server_id: int
) -> tuple[Dropped, list[Document] | None]:
    """Returns the list and its rulings, with their files. The files are None if too large."""
    held, word_list = await lists.copy(server_id)
    files = await rulings_files(held.rulings)
    if not word_list:
        return held, files
    words = await document(word_list, "words.csv")
    return held, [words, *files] if words else None


async def rulings_files(rulings: Rulings) -> list[Document]:
    file = await document(rulings_as_file(rulings), "rulings.csv") if rulings else None
    return [file] if file else []
