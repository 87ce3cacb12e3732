"""The web client's few files, held in memory."""

import gzip
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePosixPath
from typing import NamedTuple

# The system's own table is wrong about these on some machines.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class Page(NamedTuple):
    content_type: str
    gzipped: bytes
    etag: str


class Pages:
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
        if "index.html" in bodies:
            bodies["index.html"] = bodies["index.html"].replace(b"{build}", self.build.encode())
        self.by_path = {
            f"/{name}": Page(
                _TYPES[PurePosixPath(name).suffix], gzip.compress(body), f'W/"{self.build}"'
            )
            for name, body in bodies.items()
        }
