"""The bounds of what a client may put in a field."""

from typing import Annotated

from msgspec import Meta

Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Text = Annotated[str, Meta(max_length=200)]
Level = Annotated[int, Meta(ge=1, le=5)]
