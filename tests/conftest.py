import os
from pathlib import Path

import pytest
from hypothesis import settings

from bot import WordIndex

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public word lists, which are not ours to commit."""
    folder = os.environ.get("WORDLADDER_TEST_DATA")
    if not folder:
        pytest.skip("WORDLADDER_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def english():
    return WordIndex.english()
