from tests.features.webboard.conftest import client, host, http, idle_host  # noqa: F401
from tests.hosting.conftest import server  # noqa: F401
