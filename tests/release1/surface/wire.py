"""Every request and message with its fields, and the words that a field may hold."""

import msgspec.inspect as types
from msgspec import NODEFAULT

from tilerace.protocol.messages import Message
from tilerace.protocol.requests import Request


def describe():
    for direction, union in ("request", Request), ("message", Message):
        yield from _describe(direction, types.type_info(union), is_request=direction == "request")


def _describe(path, kind, is_request):
    match kind:
        case types.Metadata():
            yield from _describe(path, kind.type, is_request)
        case types.UnionType():
            for part in kind.types:
                yield from _describe(path, part, is_request)
        case types.StructType(array_like=False):
            tag = "" if kind.tag is None else f"({kind.tag_field}={kind.tag})"
            yield from _fields(path + tag, kind, is_request)
        case types.ListType() | types.VarTupleType():
            yield from _describe(f"{path}[]", kind.item_type, is_request)
        case types.TupleType():
            yield path, f"[{', '.join(map(_name, kind.item_types))}]"
        case types.DictType():
            yield from _describe(f"{path}.*", kind.value_type, is_request)
        case types.LiteralType():
            yield from ((path, repr(value)) for value in kind.values)
        case types.NoneType() if not is_request:
            # A message may stop sending null. That it does not start to is noted with its field.
            pass
        case _:
            yield path, _name(kind)


def _fields(path, struct, is_request):
    yield path, "map"
    for field in struct.fields:
        name, default = field.encode_name, _default(field)
        yield from _describe(f"{path}.{name}", field.type, is_request)
        if is_request and field.required:
            yield path, f"needs {name}"
        elif is_request and isinstance(default, bool | int | str):
            yield f"{path}.{name}", f"by default {default!r}"
        elif not is_request:
            if not _may_be_omitted(struct, field):
                yield path, f"sends {name}"
            if not getattr(field.type, "includes_none", False):
                yield f"{path}.{name}", "never null"


def _default(field):
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def _may_be_omitted(struct, field):
    """msgspec omits a plain default and an empty collection, but no other factory's value."""
    has_plain_default = not field.required and field.default_factory in (NODEFAULT, list, dict, set)
    return has_plain_default and struct.cls.__struct_config__.omit_defaults


def _name(kind):
    return type(kind).__name__.removesuffix("Type").lower()
