"""The web board's settings that have no effect, because something else is missing."""

from collections.abc import Iterator

from bot.config import Settings
from bot.features.webboard.web.files import is_sdk_bundled
from bot.locales import _


def link_problem(settings: Settings) -> str | None:
    if settings.public_url and not settings.web_port:
        return _("WORDLADDER_PUBLIC_URL has no effect until WORDLADDER_WEB_PORT is set.")
    if settings.web_port and not (settings.public_url or settings.client_secret):
        return _("Players get no link to the web board until WORDLADDER_PUBLIC_URL is set.")
    return None


def activity_problems(settings: Settings) -> Iterator[str]:
    if settings.client_secret and not settings.web_port:
        yield _("DISCORD_CLIENT_SECRET has no effect until WORDLADDER_WEB_PORT is set.")
    if settings.client_secret and not is_sdk_bundled():
        yield _(
            "The Activity needs Discord's SDK, which this copy lacks. With Node.js installed, run "
            "`make sdk` in a clone, and run or install the bot from there. The link works without "
            "it."
        )
