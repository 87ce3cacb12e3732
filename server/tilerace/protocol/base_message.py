"""What all of the server's messages have."""

from msgspec import Struct


class BaseMessage(Struct, tag_field="type"):
    @property
    def type(self) -> str:
        """The classes are private, so this is how a client's user tells messages apart."""
        return str(self.__struct_config__.tag)
