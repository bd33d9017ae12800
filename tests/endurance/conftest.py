from tests.hosting.conftest import connect, database_url, free_port, launch, server  # noqa: F401
