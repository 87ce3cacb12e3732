"""The web client's files, held in memory."""

import gzip
import re
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import Response

from tilerace.gateway.http.replies import compressed, not_found

# The system's own table is wrong about these on some machines.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_PAGES = re.compile(
    r"|(room|seek|player|stream|ghost|event|club)/.+"
    r"|(join|daily|leaderboard|me|watch|replay|solo|host|events|clubs)(/.*)?"
)
"""The paths that the web client draws, without their first slash. Each gets `index.html`."""


class StaticAssets:
    """There are none in a checkout whose client has not been built."""

    def __init__(self) -> None:
        folder = files("tilerace") / "web"
        bodies = {
            entry.name: entry.read_bytes()
            for entry in (folder.iterdir() if folder.is_dir() else ())
            if PurePosixPath(entry.name).suffix in _TYPES
        }
        self.build = sha256(b"".join(bodies[name] for name in sorted(bodies))).hexdigest()[:16]
        """A tab compares its own with the one in `welcome`, to learn that it is out of date."""
        page = bodies.pop("index.html", b"").replace(b"{build}", self.build.encode())
        self._before_tags, _, self._after_tags = page.partition(b"<!-- preview -->")
        self._gzipped = {name: gzip.compress(body) for name, body in bodies.items()}

    def is_page(self, path: str) -> bool:
        return path == "index.html" or _PAGES.fullmatch(path) is not None

    def page(self, request: Request, tags: str) -> Response:
        """`index.html`, with these tags in its head."""
        self._require_built()
        body = self._before_tags + tags.encode() + self._after_tags
        return _reply(request, ".html", gzip.compress(body), sha256(body).hexdigest()[:16])

    def file(self, request: Request, name: str) -> Response:
        self._require_built()
        if name not in self._gzipped:
            raise not_found()
        return _reply(request, PurePosixPath(name).suffix, self._gzipped[name], self.build)

    def _require_built(self) -> None:
        if not self._gzipped:
            raise not_found("the web client is not built: use `python3 run.py serve`")


def _reply(request: Request, suffix: str, gzipped: bytes, version: str) -> Response:
    etag = f'W/"{version}"'
    if any(etag in tags for tags in request.headers.getlist("If-None-Match")):
        response = Response(None, HTTPStatus.NOT_MODIFIED, {"Vary": "Accept-Encoding"})
    else:
        response = compressed(request, _TYPES[suffix], gzipped)
    response.headers["ETag"] = etag
    return response
