"""HTTP replies."""

import gzip
import re
from collections.abc import Mapping
from http import HTTPStatus

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

JSON = "application/json"

_ZERO_WEIGHT = re.compile(r"q=0(\.0*)?")


def text(status: int, line: str, headers: Mapping[str, str] | None = None) -> Response:
    return PlainTextResponse(f"{line}\n", status, headers)


def json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type=JSON)


def download(body: bytes, media_type: str, name: str) -> Response:
    """`name` must not hold a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(body, headers=headers, media_type=media_type)


def private(response: Response) -> Response:
    """For a reply that no cache may keep, not even the browser's on a shared computer."""
    response.headers["Cache-Control"] = "no-store"
    return response


def not_found(line: str = "not found") -> HTTPException:
    return HTTPException(HTTPStatus.NOT_FOUND, line)


def unauthorized(line: str) -> HTTPException:
    return HTTPException(HTTPStatus.UNAUTHORIZED, line, {"WWW-Authenticate": "Bearer"})


def compressed(request: Request, content_type: str, gzipped: bytes) -> Response:
    """Starlette's GZipMiddleware would compress anew for each request, and ignores `q=0`."""
    headers = {"Vary": "Accept-Encoding"}
    if not _accepts_gzip(request):
        return Response(gzip.decompress(gzipped), headers=headers, media_type=content_type)
    headers["Content-Encoding"] = "gzip"
    return Response(gzipped, headers=headers, media_type=content_type)


def _accepts_gzip(request: Request) -> bool:
    accepted = {}
    for item in ",".join(request.headers.getlist("Accept-Encoding")).lower().split(","):
        coding, _, weight = item.partition(";")
        accepted[coding.strip()] = not _ZERO_WEIGHT.fullmatch(weight.strip())
    return accepted.get("gzip", accepted.get("*", False))
