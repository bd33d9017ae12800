"""A page's files, kept in memory and served under a hash of them all."""

import gzip
from hashlib import sha256
from pathlib import Path

from aiohttp import web

# The system's own table is not used, since Windows often gives .js the wrong type.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}
FOR_EVER = "public, max-age=31536000, immutable"


class File:
    """A static file, compressed once and kept in memory."""

    def __init__(self, content_type: str, data: bytes) -> None:
        self._content_type, self._plain, self._gzipped = content_type, data, gzip.compress(data)

    def response_to(self, request: web.Request) -> web.Response:
        headers = {"Content-Type": self._content_type, "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self._gzipped, headers={**headers, "Content-Encoding": "gzip"})
        return web.Response(body=self._plain, headers=headers)

    def route(self, path: str) -> web.RouteDef:
        async def serve(request: web.Request) -> web.Response:
            return self.response_to(request)

        return web.get(path, serve)


class Assets:
    """One hash covers every file, so that modules can import each other by relative paths."""

    def __init__(self, folder: Path) -> None:
        self._files: dict[str, File] = {}
        digest = sha256()
        for path in sorted(folder.rglob("*")):
            if content_type := CONTENT_TYPES.get(path.suffix):
                name, data = path.relative_to(folder).as_posix(), path.read_bytes()
                self._files[name] = File(content_type, data)
                digest.update(name.encode() + data)
        self._base = f"static/{digest.hexdigest()[:12]}"

    def names(self) -> list[str]:
        return list(self._files)

    def url(self, name: str) -> str:
        """The address is relative, since a proxy may serve the page under any path."""
        return f"{self._base}/{name}"

    def route(self) -> web.RouteDef:
        return web.get(f"/{self._base}/{{name:.+}}", self._serve)

    async def _serve(self, request: web.Request) -> web.Response:
        if (file := self._files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        response = file.response_to(request)
        response.headers["Cache-Control"] = FOR_EVER
        return response
