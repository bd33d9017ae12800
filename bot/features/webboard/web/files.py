"""Where the page's files are. Any feature may add to them, in a `web/page/` of its own."""

from pathlib import Path

PAGE_FOLDER = Path(__file__).with_name("page")
FEATURES_FOLDER = Path(__file__).parents[2]


def page_files(pattern: str) -> list[Path]:
    """The web board's own come first, so that another feature's styles can override them."""
    found = FEATURES_FOLDER.glob(f"*/web/page/{pattern}")
    return sorted(found, key=lambda path: (not path.is_relative_to(PAGE_FOLDER), path))


def is_sdk_bundled() -> bool:
    """Whether `make sdk` has added Discord's SDK, which only the Activity needs."""
    return (PAGE_FOLDER / "sdk" / "discord.js").exists()
