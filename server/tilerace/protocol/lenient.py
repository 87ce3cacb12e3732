"""Reads what a later release sends, though the same types refuse the unknown in a request."""

from types import UnionType
from typing import Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct


def convert(value: object, kind: Any) -> Any:  # noqa: ANN401
    """An unknown field is dropped. An unknown word, game or format is passed on as it came."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        pass
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return next((convert(value, part) for part in parts if _fits(value, part)), value)
    if not _fits(value, kind):
        return value
    if isinstance(value, list):
        return [convert(item, parts[0]) for item in value]
    assert isinstance(value, dict)
    if origin is dict:
        return {key: convert(item, parts[1]) for key, item in value.items()}
    known = [field for field in msgspec.structs.fields(kind) if field.encode_name in value]
    try:
        return kind(
            **{field.name: convert(value[field.encode_name], field.type) for field in known}
        )
    except ValueError:
        # Settings that only the later release can play.
        return value


def _fits(value: object, kind: object) -> bool:
    if isinstance(kind, type) and issubclass(kind, Struct) and isinstance(value, dict):
        config = kind.__struct_config__
        return config.tag is None or value.get(config.tag_field) == config.tag
    return get_origin(kind) is type(value)
