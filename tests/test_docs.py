"""The manual names everything that is pinned in tests/releases/interface.txt."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INTERFACE = (ROOT / "tests" / "releases" / "interface.txt").read_text()


def code_in(*pages):
    """The code spans, each on a line of its own, with no leading slash or prefix."""
    text = " ".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    spans = re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text, flags=re.DOTALL))
    return "\n".join(span.lstrip("/!") for span in spans)


@pytest.mark.parametrize(
    ("pinned", "documented", "pages"),
    [
        (r"slash /(\w+(?: \w+)?)", r"^{}\b", ["playing.md", "admin.md"]),
        (r"slash /.* option \d+ (?!enabled)(\w+) .*", r"\b{}\b", ["playing.md", "admin.md"]),
        (r"cli (\w+)", r"^(wordladder )?{}\b", ["cli.md"]),
        (r"cli \w+ (--[\w-]+).*", r"{}\b", ["cli.md"]),
        (r"setting (\w+)", r"^{}$", ["hosting.md"]),
        (r"python (?:\w+\.)?(\w+)", r"\b{}\b", ["library.md"]),
    ],
)
def test_everything_is_in_the_manual(pinned, documented, pages):
    names, code = re.findall(f"^{pinned}$", INTERFACE, re.MULTILINE), code_in(*pages)

    assert names
    assert [name for name in names if not re.search(documented.format(name), code, re.M)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
