from tests.hosting.conftest import connect, free_port, launch, server  # noqa: F401
