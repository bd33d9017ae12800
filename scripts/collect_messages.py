"""Collect the messages and the commands' names into the template, and into each translation.

The command line speaks English alone, so its messages are left out.
"""

import ast
import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.locales.catalogues import KEYWORDS, PLACEHOLDERS, RELATIVE_DATES
from scripts.offline_bot import interface

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "bot" / "locales"
HEADER = "# The messages of Word Ladder. Run `make messages` to collect them."
NAME = "name"
TEXTS_OF = {"_": 1, "N_": 1, "ngettext": 2}


def messages_in(path):
    """Babel's own extractor misses some calls inside f-strings."""
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        count = TEXTS_OF.get(getattr(call.func, "id", None), 0)
        texts = tuple(each.value for each in call.args[:count] if isinstance(each, ast.Constant))
        if texts:
            yield texts if count > 1 else texts[0]


def names_in(command):
    """A slash command's name, and those of its options and of the choices that are words."""
    yield command.name
    for option in getattr(command, "parameters", ()):
        yield option.display_name
        values = (str(choice.value) for choice in option.choices)
        yield from (value for value in values if re.fullmatch("[a-z]{3,}", value))


def template():
    catalog = Catalog(project="Word Ladder", header_comment=HEADER, fuzzy=False)
    for path in sorted((ROOT / "bot").rglob("*.py")):
        if path.relative_to(ROOT / "bot").parts[0] not in ("cli", "config.py", "hosting"):
            for message in messages_in(path):
                catalog.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    for command in sorted(interface().commands, key=lambda command: command.qualified_name):
        for name in names_in(command):
            catalog.add(name, context=NAME, auto_comments=[f"/{command.qualified_name}"])
    for name in (*KEYWORDS, *PLACEHOLDERS, *RELATIVE_DATES):
        catalog.add(name, context=NAME, auto_comments=["typed after a command"])
    return catalog


def save(catalog, path):
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True)


def main():
    messages = template()
    save(messages, LOCALES / "wordladder.pot")
    for path in LOCALES.glob("*.po"):
        with path.open("rb") as file:
            translation = read_po(file)
        translation.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        save(translation, path)


if __name__ == "__main__":
    main()
