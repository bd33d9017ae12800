"""The manual names everything that is pinned in tests/releases/interface.txt."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INTERFACE = (ROOT / "tests" / "releases" / "interface.txt").read_text()


def pinned(pattern):
    found = re.findall(f"^{pattern}$", INTERFACE, re.MULTILINE)
    assert found
    return found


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


@pytest.mark.parametrize(
    ("commands", "options", "pages"),
    [
        (
            r"slash /(\w+(?: \w+)?)",
            r"slash /(.*) option \d+ (?!enabled)(\w+) .*",
            ["playing.md", "admin.md"],
        ),
        (r"cli (\w+(?: [a-z]+)?)", r"cli (\w+) (--[\w-]+).*", ["cli.md"]),
    ],
)
def test_every_command_has_an_entry_that_names_its_options(commands, options, pages):
    wanted = [*((command, command) for command in pinned(commands)), *pinned(options)]

    missing = [each for each in wanted if not is_defined(*each, pages)]
    assert missing == [], f"Give each a heading or a table row in {' or '.join(pages)}"


def test_every_setting_has_an_entry():
    assert set(pinned(r"setting (\w+)")) - {name for name, _ in entries("hosting.md")} == set()


def test_every_route_has_an_entry():
    assert set(pinned(r"route (\w+ /.+)")) - {name for name, _ in entries("web-board.md")} == set()


def test_every_python_name_is_in_the_manual():
    code = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / "library.md").read_text("utf-8")))

    assert set(pinned(r"python (?:\w+\.)?(\w+)")) - set(re.findall(r"\w+", code)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
