"""Reads the replay that a command is given, from a file or a server."""

from http import HTTPStatus
from http.client import HTTPException
from typing import Annotated
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import typer

from tilerace.cli.input_files import file_text, read_text
from tilerace.client.address import Address
from tilerace_engine.errors import BadInput
from tilerace_engine.race.replay import Replay, read_replay

ReplaySource = Annotated[
    str, typer.Argument(metavar="FILE|URL", help="A replay, or the link to a finished room.")
]

_DOWNLOAD_S = 140
"""The server holds back a replay until the match's delayed spectators have seen it."""
_MAX_REPLAY_BYTES = 32 * 1024 * 1024


def replay_from(source: str) -> Replay:
    is_link = source.lower().startswith(("http://", "https://"))
    return read_replay(_download(source) if is_link else read_text(source, _MAX_REPLAY_BYTES))


def _download(link: str) -> str:
    try:
        address = Address.parse(link)
        url = f"{address.origin}/api/replays/{address.room}" if address.room else link
    except BadInput:
        url = link
    try:
        with urlopen(url, timeout=_DOWNLOAD_S) as response:
            if response.headers.get_content_type() == "text/html":
                raise BadInput(f"{url} is a web page: give the link to a replay or to its room")
            return file_text(response.read(_MAX_REPLAY_BYTES + 1), url, _MAX_REPLAY_BYTES)
    except BadInput:
        raise
    except HTTPError as error:
        if error.code == HTTPStatus.NOT_FOUND:
            raise BadInput(f"there is no finished match at {url}") from None
        raise BadInput(f"{url} answers {error.code} {error.reason}") from None
    except (OSError, HTTPException, UnicodeError, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise BadInput(f"cannot fetch {url}: {cause}") from None
