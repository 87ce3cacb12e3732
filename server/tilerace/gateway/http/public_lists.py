"""Replies that anyone can come across, and so pass the name filter."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from tilerace.gateway.http import replies
from tilerace.players.name_filter import NameFilter
from tilerace.protocol.tournament_views import Terms
from tilerace.protocol.views import Player


def public_json(request: Request, reply: object) -> Response:
    return replies.json(_filtered(reply, request.app.state.name_filter))


def _filtered(value: Any, name_filter: NameFilter) -> Any:  # noqa: ANN401
    """Finds each player and title at any depth. Replies are shared, so a change makes a copy."""
    if isinstance(value, Player):
        name = name_filter.public_name(value.id, value.name)
        return value if name == value.name else replace(value, name=name)
    if isinstance(value, Terms):
        description = value.description if name_filter.allows(value.description) else ""
        return replace(value, name=name_filter.public_title(value.name), description=description)
    if isinstance(value, list):
        return [_filtered(item, name_filter) for item in value]
    if isinstance(value, Struct):
        old = {field: getattr(value, field) for field in value.__struct_fields__}
        new = {k: _filtered(v, name_filter) for k, v in old.items() if isinstance(v, Struct | list)}
        return (
            value if all(old[field] == it for field, it in new.items()) else replace(value, **new)
        )
    return value
