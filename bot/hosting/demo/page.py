"""The demo's uses of SimCord's private parts. A browser test fails when they change."""

import asyncio
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from aiohttp import web


def add_script(preview: Any, seconds_ahead: Callable[[], int]) -> None:
    """SimCord's page does not follow the conversation or send a form on Enter, as Discord does.

    The script also adds the button for tomorrow, and asks how far ahead that has put the clock.
    """
    script = (files("bot.hosting.demo") / "page.js").read_bytes()
    serve_file = preview._server._static

    async def serve_with_script(request: web.Request) -> web.Response:
        response: web.Response = await serve_file(request)
        if "seconds-ahead" in request.query:
            response.body = b"%d" % seconds_ahead()
        elif request.path == "/timeline.js":
            assert isinstance(response.body, bytes)
            response.body += script
        return response

    preview._server._static = serve_with_script


def take_turns(preview: Any, turn: asyncio.Lock) -> None:
    """Lets the page be refreshed at any moment, without losing what its user is doing.

    SimCord refuses a press during a refresh, or one from a page that a refresh has outdated.
    """
    act = preview._action

    async def act_in_turn(page_id: str | None, body: Any) -> Any:
        async with turn:
            if isinstance(body, dict) and "published_revision" in body:
                body["published_revision"] = preview._get_page(page_id).revision
            return await act(page_id, body)

    preview._action = act_in_turn
