"""A guest's ways in: their devices and their passkeys. This is stored format."""

from typing import Literal

from msgspec import Struct

from tilerace.players.guests import Guest
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records

Source = Literal["first", "link", "passkey"]
"""How a device got its token."""


class Device(Struct, frozen=True):
    source: Source
    is_linked: bool
    """Its token is a key, which a revocation ends."""
    used_at: int
    label: str = ""
    """Its browser and system. Empty for a program, and for a link that nobody has opened."""


class Passkey(Struct, frozen=True):
    site: str
    """The host name that it was made for."""
    public_key: bytes
    sign_count: int
    used_at: int
    label: str
    generation: int | None
    """If a linked device saved it, it lasts until the guest has more revocations than this."""

    def works_for(self, guest: Guest) -> bool:
        return self.generation is None or self.generation >= guest.revocations


class Account(Struct, frozen=True):
    devices: dict[str, Device] = {}
    """By the hash of the token. The token's own record says whether it still works."""
    passkeys: dict[str, Passkey] = {}
    """By credential id."""
    owner_unknown_since: int = 0
    """Release 1 listed no devices. If a link is listed first, its owner may still be about."""

    def passkeys_of(self, guest: Guest) -> dict[str, Passkey]:
        return {key: it for key, it in self.passkeys.items() if it.works_for(guest)}


def accounts(store: Store, idle_s: int = 0) -> Records[Account]:
    """To write, give the guest's `idle_s`. Not every hello writes, so this lasts a day longer."""
    return Records(store, "{guest:ID}:account", Account, idle_s + DAY_S)
