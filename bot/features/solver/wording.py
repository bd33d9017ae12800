"""What `define` says beside a meaning, in chat and on the command line."""

from bot.features.solver.rules import Definition
from bot.locales import _
from bot.sources.languages import shown
from bot.wording.style import Quote


def credit() -> str:
    return _("From WordNet or GCIDE.")


def why_no_meaning(definition: Definition, quote: Quote) -> str:
    if definition.is_rude:
        return _("That word is in the word list, but it can be rude, so I do not explain it.")
    word = quote(shown(definition.word, definition.language))
    return _("{word} is in the word list, but I have no meaning for it.", word=word)
