"""The demo's one use of SimCord's private parts. A browser test fails when they change."""

from importlib.resources import files
from typing import Any

from aiohttp import web


def add_script(preview: Any) -> None:
    """SimCord's page does not follow the conversation or send a form on Enter, as Discord does."""
    script = (files("bot.hosting") / "demo_page.js").read_bytes()
    serve_file = preview._server._static

    async def serve_with_script(request: web.Request) -> web.Response:
        response: web.Response = await serve_file(request)
        if request.path == "/timeline.js":
            assert isinstance(response.body, bytes)
            response.body += script
        return response

    preview._server._static = serve_with_script
