from tests.features.webboard.conftest import (  # noqa: F401
    activity_host,
    axe,
    database_url,
    host,
    http,
    idle_host,
    new_context,
    open_board,
    server,
)
