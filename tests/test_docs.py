"""The manual names every command, option, setting, route and Python name that the code has."""

import re
from pathlib import Path

import click
import pytest

import bot
from bot.cli.app import app
from bot.config import Settings
from scripts import offline_bot

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def entries(*pages):
    """What the pages define, as (name, text): each code span in a heading or a first cell.

    A row's text is the row. A heading's is itself and the first cells below it. A mention in
    passing defines nothing.
    """
    text = "\n".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    for heading, body in re.findall(r"^#+ (.*)((?:\n(?!#).*)*)", text, re.MULTILINE):
        rows = re.findall(r"^(\|([^|]*)\|.*)", body, re.MULTILINE)
        for title, entry in [
            (heading, " ".join([heading, *(first for _, first in rows)])),
            *((first, row) for row, first in rows),
        ]:
            for name in re.findall(r"`(?:wordladder )?([^`]+)`", title):
                yield name, entry


def is_defined(command, option, pages):
    return any(
        f"{name} ".startswith(f"{command} ") and re.search(rf"(?<![\w-]){option}(?![\w-])", entry)
        for name, entry in entries(*pages)
    )


def slash_commands():
    for command in offline_bot.interface().commands:
        options = [each.display_name for each in getattr(command, "parameters", ())]
        yield command.qualified_name, [name for name in options if name != "enabled"]


def cli_commands(group=app, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        flags = [flag for each in command.params for flag in each.opts if flag.startswith("--")]
        yield prefix + name, flags
        if isinstance(command, click.Group):
            yield from cli_commands(command, f"{prefix}{name} ")


@pytest.mark.parametrize(
    ("commands", "pages"),
    [(slash_commands, ["playing.md", "admin.md"]), (cli_commands, ["cli.md"])],
)
def test_every_command_has_an_entry_that_names_its_options(commands, pages):
    wanted = [(command, name) for command, options in commands() for name in [command, *options]]

    missing = [each for each in wanted if not is_defined(*each, pages)]
    assert wanted
    assert missing == [], f"Give each a heading or a table row in {' or '.join(pages)}"


def test_every_setting_has_an_entry():
    fields = Settings.model_fields.items()
    settings = {field.validation_alias or f"WORDLADDER_{name.upper()}" for name, field in fields}

    assert settings - {name for name, _ in entries("hosting.md")} == set()


def test_every_route_has_an_entry(monkeypatch):
    monkeypatch.setattr("bot.features.webboard.feature.is_sdk_bundled", lambda: True)
    offline_bot.interface.cache_clear()
    routes = {f"{each.method} {each.resource.canonical}" for each in offline_bot.interface().routes}
    wanted = {route for route in routes if not re.match(r"HEAD |\w+ /(?!api/)", route)}

    assert wanted
    assert wanted - {name for name, _ in entries("web-board.md")} == set()


def test_every_python_name_is_in_the_manual():
    code = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / "library.md").read_text("utf-8")))
    index = bot.WordIndex(["cat"])
    errors = [bot.UnknownWordError("a"), bot.LengthMismatchError("a", "bc")]
    members = {name for each in [index, index.solve("cat", "cat"), *errors] for name in dir(each)}
    internal = {*dir(ValueError()), "obstacle", "lengths", "is_blocked", "describe"}
    public = {name for name in members - internal if not name.startswith("_")}

    assert {*bot.__all__, *public} - set(re.findall(r"\w+", code)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
