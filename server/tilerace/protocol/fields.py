"""What every request has, and the bounds of what a client may put in a field."""

from typing import Annotated

from msgspec import Meta, Struct

Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Text = Annotated[str, Meta(max_length=200)]
BotLevel = Annotated[int, Meta(ge=1, le=5)]
TextRef = Annotated[str, Meta(min_length=1, max_length=40)]
Ref = TextRef | int


class BaseRequest(Struct, tag_field="type", omit_defaults=True, kw_only=True):
    # Chosen by the client: an error repeats it, and a resent create opens nothing new.
    # A request is relayed as a map, so an owner of release 1 skips this field.
    ref: Ref | None = None
