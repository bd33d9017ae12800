"""Freezes the current format as tests/releases/format-N.db. Run it when you make a release.

python -m scripts.make_fixture
"""

import asyncio
import sys
from pathlib import Path

from bot.db.schema import current_format
from tests.story import write_sample_database

if __name__ == "__main__":
    target = Path(__file__).parents[1] / "tests" / "releases" / f"format-{current_format()}.db"
    if target.exists():
        sys.exit(f"{target.name} exists already. A released fixture must never change.")
    asyncio.run(write_sample_database(target))
