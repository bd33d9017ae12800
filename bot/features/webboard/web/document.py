"""The page itself, and its files."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template

import orjson
from aiohttp import web

from bot.features.webboard.web.files import FEATURES_FOLDER, PAGE_FOLDER, page_files
from bot.features.webboard.web.texts import page_texts
from bot.locales import _, language
from bot.web.assets import CONTENT_TYPES, Assets, File
from bot.web.site import CONTENT_POLICY, Site

_NOT_PRELOADED = ("types.js", "activity.js")


class DocumentRoutes:
    def __init__(self, site: Site) -> None:
        # Addresses follow the folders, so one feature's scripts import another's by their paths.
        assets = Assets(FEATURES_FOLDER)
        self._static = _url(assets, PAGE_FOLDER) + "/"
        self._links = "\n    ".join(_links(assets))
        self._template = Template((PAGE_FOLDER / "index.html").read_text("utf-8"))
        self._pages: dict[str, File] = {}  # By language.
        # A service worker serves only the folder that it is in, and an app needs one address.
        worker = File(CONTENT_TYPES[".js"], (PAGE_FOLDER / "service-worker.js").read_bytes())
        manifest = File("application/manifest+json", orjson.dumps(_manifest(self._static)))
        site.app.add_routes(
            [
                web.get("/", self._serve),
                worker.route("/service-worker.js"),
                manifest.route("/manifest.webmanifest"),
                assets.route(),
            ]
        )

    async def _serve(self, request: web.Request) -> web.Response:
        if language() not in self._pages:
            self._pages[language()] = self._page()
        response = self._pages[language()].response_to(request)
        if "frame_id" in request.query:
            # Discord's apps frame the Activity from origins that cannot all be named. In a frame
            # the page uses no link's token, so a stranger's frame has no player to act for.
            response.headers["Content-Security-Policy"] = CONTENT_POLICY
        return response

    def _page(self) -> File:
        html = self._template.substitute(
            static=self._static,
            language=language(),
            links=self._links,
            texts=orjson.dumps(page_texts()).decode().replace("<", "\\u003c"),
            loading=escape(_("Opening your board…")),
            needs_script=escape(_("The board needs JavaScript. You can also play in Discord.")),
        )
        return File("text/html; charset=utf-8", html.encode())


def _url(assets: Assets, path: Path) -> str:
    return assets.url(path.relative_to(FEATURES_FOLDER).as_posix())


def _links(assets: Assets) -> Iterator[str]:
    for path in page_files("styles/*.css"):
        yield f'<link rel="stylesheet" href="{_url(assets, path)}" />'
    for path in page_files("scripts/**/*.js"):
        if path.name not in _NOT_PRELOADED:
            # This fetches the modules at once, not one round trip for each level of imports.
            yield f'<link rel="modulepreload" href="{_url(assets, path)}" />'
    # The web board's own runs last, once the others have added their screens.
    for path in reversed(page_files("scripts/main.js")):
        yield f'<script type="module" src="{_url(assets, path)}"></script>'


def _manifest(static: str) -> dict[str, object]:
    icons = [
        {"src": f"{static}icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return {
        "name": "Word Ladder",
        "start_url": "./",
        "display": "standalone",
        "background_color": "#23264a",
        "theme_color": "#23264a",
        "icons": icons,
    }
