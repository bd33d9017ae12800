import pytest

from tests.hosting.launcher import InTerminal


@pytest.fixture
def server(server):
    """A new application, which is in no server yet."""
    server.allows_message_content, server.guilds = False, 0
    return server


@pytest.fixture
async def terminal(server, tmp_path):
    processes = []

    def start(*arguments, **settings):
        settings.setdefault("DISCORD_TOKEN", "")
        processes.append(InTerminal(server, tmp_path, *arguments, **settings))
        return processes[-1]

    yield start
    for process in processes:
        await process.kill()
        process.close()
