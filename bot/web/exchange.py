"""Reading a request's JSON, and answering or refusing it."""

import asyncio
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeVar

import orjson
from aiohttp import web
from pydantic import BaseModel, ConfigDict, ValidationError

from bot.locales import _

LARGEST_BODY = 2048
SECONDS_FOR_A_BODY = 10


class Body(BaseModel):
    """The base of what a page may send."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


B = TypeVar("B", bound=Body)


@dataclass(eq=False)
class Refusal(Exception):
    """The page acts on `code`, and shows `message`. It tries again after a 429 or a 503."""

    status: HTTPStatus
    code: str
    message: str
    retry_after: int | None = None

    def response(self) -> web.Response:
        response = answer({"error": {"code": self.code, "message": self.message}}, self.status)
        if self.retry_after:
            response.headers["Retry-After"] = str(self.retry_after)
        return response


def malformed() -> Refusal:
    message = _("I could not read that. Please open the board again.")
    return Refusal(HTTPStatus.BAD_REQUEST, "bad_request", message)


def too_fast() -> Refusal:
    return Refusal(
        HTTPStatus.TOO_MANY_REQUESTS,
        "too_fast",
        _("That is too fast for me. Please wait a moment."),
    )


def unavailable(message: str) -> Refusal:
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", message)


def crowded() -> Refusal:
    """Nothing has been done, so any request may be repeated."""
    message = _("Many people are playing just now.")
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "crowded", message, retry_after=1)


def answer(value: object, status: HTTPStatus = HTTPStatus.OK) -> web.Response:
    """`value` may hold dataclasses and enums."""
    return web.Response(body=orjson.dumps(value), status=status, content_type="application/json")


async def wait_for_body(request: web.Request) -> None:
    try:
        async with asyncio.timeout(SECONDS_FOR_A_BODY):
            await request.read()
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise malformed() from None


async def read_body(request: web.Request, form: type[B]) -> B:
    try:
        return form.model_validate_json(await request.read())
    except ValidationError:
        raise malformed() from None
