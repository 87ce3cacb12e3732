"""HTTP replies."""

import gzip
from http import HTTPStatus

import msgspec
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

JSON = "application/json"


def header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


def reply(status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = Headers({"Content-Type": content_type, "Content-Length": str(len(body))})
    return Response(status.value, status.phrase, headers, body)


def text(status: HTTPStatus, line: str) -> Response:
    return reply(status, "text/plain; charset=utf-8", f"{line}\n".encode())


def json(value: object) -> Response:
    return reply(HTTPStatus.OK, JSON, msgspec.json.encode(value))


def json_or(missing: str, value: object | None) -> Response:
    return text(HTTPStatus.NOT_FOUND, missing) if value is None else json(value)


def compressed(request: Request, status: HTTPStatus, content_type: str, gzipped: bytes) -> Response:
    wanted = "gzip" in header(request, "Accept-Encoding")
    response = reply(status, content_type, gzipped if wanted else gzip.decompress(gzipped))
    response.headers["Vary"] = "Accept-Encoding"
    if wanted:
        response.headers["Content-Encoding"] = "gzip"
    return response
