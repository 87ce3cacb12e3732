"""A server's address, or a link to an invite, a room or a tournament, as people paste it."""

from typing import NamedTuple, Self
from urllib.parse import urlsplit

from tilerace_engine.errors import BadInput

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


class Address(NamedTuple):
    origin: str
    invite: str | None = None
    room: str | None = None
    event: str | None = None
    key: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        text = text.strip()
        problem = f"{text!r} is not an address such as http://127.0.0.1:8000, or a link to a room"
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            usable = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or not parts.netloc.isprintable() or " " in parts.netloc:
            raise BadInput(problem)
        origin = f"{_SCHEMES[parts.scheme]}://{parts.netloc}"
        match parts.path.strip("/").split("/"):
            case [""] | ["ws"]:
                return cls(origin)
            case ["join", invite]:
                return cls(origin, invite=invite)
            case (
                ["room" | "replay", room] | ["replay", room, "analysis"] | ["api", "replays", room]
            ):
                return cls(origin, room=room)
            case ["event", event, *_]:
                return cls(origin, event=event, key=parts.fragment or None)
        raise BadInput(problem)

    @property
    def socket_url(self) -> str:
        return f"ws{self.origin.removeprefix('http')}/ws"
