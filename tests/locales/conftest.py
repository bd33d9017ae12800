import pytest

from scripts import collect_messages


@pytest.fixture(scope="session")
def template():
    """Every message in the source, which takes a second to collect."""
    return collect_messages.template()
