"""Where the page's files are."""

from pathlib import Path

PAGE_FOLDER = Path(__file__).with_name("page")


def is_sdk_bundled() -> bool:
    """Whether `make sdk` has added Discord's SDK, which only the Activity needs."""
    return (PAGE_FOLDER / "sdk" / "discord.js").exists()
