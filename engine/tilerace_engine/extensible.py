"""The base of settings that can gain fields without changing old commitments or encodings."""

from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import force_setattr

_Value = TypeVar("_Value")


class Extensible(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field with a plain default is left out of every encoding while it has that default.

    So a new field changes no commitment, message, log or replay until a host sets it, and older
    releases, which refuse unknown fields, still read the rest. Never change such a default.
    A subclass's `__post_init__` must call this one.
    """

    def __post_init__(self) -> None:
        # msgspec omits a value only if it is the default object itself, not an equal copy.
        names, defaults = reversed(self.__struct_fields__), reversed(self.__struct_defaults__)
        for name, default in zip(names, defaults, strict=False):
            if getattr(self, name) == default:
                force_setattr(self, name, default)


def always_encoded(default: _Value) -> _Value:
    """The default of a field that its class had when first released. Not for a new field."""
    # msgspec never omits a value that comes from a custom factory.
    return field(default_factory=lambda: default)
