"""Saving a guest in a passkey, and signing in or confirming with one.

A passkey's user handle is its guest's id, so signing in needs no name and no index.
"""

import secrets
import time
from base64 import urlsafe_b64decode
from functools import partial
from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tilerace.accounts.passkey_checks import Answer, verify_new, verify_use
from tilerace.domain.refusal import Refusal
from tilerace.players.account import Account, Passkey, accounts
from tilerace.players.guests import Guest, Guests
from tilerace.players.tokens import Login
from tilerace.process.job_pool import JobPool
from tilerace.store.interface import REF_PREFIX, Store, Swap, require_level

MOST_PASSKEYS = 10
_CHALLENGE_S = 600
_CONFIRMED_S = 60
_LONGEST_ID = 1364
"""WebAuthn's 1,023 bytes, in base64."""
_LONGEST_KEY = 2048


class _Response(Struct, rename="camel"):
    user_handle: str


class _Assertion(Struct):
    """The parts of a credential that say whose it is."""

    id: str
    response: _Response


class Passkeys:
    def __init__(self, store: Store, guests: Guests, pool: JobPool) -> None:
        self._store = store
        self._guests = guests
        self._pool = pool

    async def challenge_to_save(self, login: Login, origin: str) -> str:
        """Refuses what `save` would, before the player's device has made a useless passkey."""
        login.guest.require_not_banned()
        await self.require_confirmed(login)
        _require_room((await accounts(self._store).get(login.player_id)).passkeys_of(login.guest))
        await require_level(self._store, 2)
        return await self._challenge(origin, login.player_id)

    async def challenge_to_sign_in(self, origin: str) -> str:
        return await self._challenge(origin, "")

    async def challenge_to_confirm(self, login: Login, origin: str) -> str:
        return await self._challenge(origin, login.device)

    async def save(self, login: Login, answer: Answer, label: str) -> None:
        await self._spend(answer, login.player_id)
        made = await self._pool.run(partial(verify_new, answer))
        if len(made.id) > _LONGEST_ID or len(made.public_key) > _LONGEST_KEY:
            raise Refusal("too_large", "this passkey is too large")
        generation = login.guest.revocations if login.is_key else None
        passkey = Passkey(
            answer.site, made.public_key, made.sign_count, int(time.time()), label, generation
        )
        guest = await self._guests.change(login.player_id, lambda it: replace(it, is_saved=True))

        def added(old: Account) -> Account:
            _require_room(kept := old.passkeys_of(guest))
            # Or a linked device could replace its owner's passkey, by naming the same id.
            if made.id in kept:
                raise Refusal("out_of_place", "this passkey is saved already")
            return replace(old, passkeys=kept | {made.id: passkey})

        await accounts(self._store, guest.idle_s).change(login.player_id, added)

    async def confirm(self, login: Login, answer: Answer) -> None:
        """Lets this device pass `require_confirmed` once."""
        await self.verify(answer, login)
        await self._store.put(_confirmation_key(login), b"open", _CONFIRMED_S)

    async def require_confirmed(self, login: Login) -> None:
        """Whoever finds a browser signed in must not be able to keep or delete its guest."""
        if not (await accounts(self._store).get(login.player_id)).passkeys_of(login.guest):
            return
        spent = Swap(_confirmation_key(login), b"open", b"used", _CONFIRMED_S)
        if not await self._store.swap(spent):
            raise Refusal("not_now", "this guest has a passkey: confirm with it on /me/account")

    async def verify(self, answer: Answer, login: Login | None = None) -> tuple[Guest, Passkey]:
        """The guest who has answered, which must be any `login`'s, and with which passkey."""
        await self._spend(answer, login.device if login else "")
        player_id, credential_id = _named_in(answer)
        [guest] = await self._guests.find([player_id])
        if guest is None or (login and login.player_id != player_id):
            raise _unknown()
        records = accounts(self._store, guest.idle_s)

        def find_in(account: Account) -> Passkey:
            found = account.passkeys_of(guest).get(credential_id)
            if found is None or found.site != answer.site:
                raise _unknown()
            return found

        passkey = find_in(await records.get(player_id))
        count = await self._pool.run(partial(verify_use, answer, passkey))

        def used(old: Account) -> Account:
            new = replace(find_in(old), sign_count=count, used_at=int(time.time()))
            return replace(old, passkeys=old.passkeys | {credential_id: new})

        await records.change(player_id, used)
        # Only now, since anyone can name a guest's id.
        await self._guests.renew(player_id)
        guest.require_not_banned()
        return guest, passkey

    async def _challenge(self, origin: str, asker: str) -> str:
        challenge = secrets.token_urlsafe(32)
        await self._store.put(_key(challenge, origin, asker), b"open", _CHALLENGE_S)
        return challenge

    async def _spend(self, answer: Answer, asker: str) -> None:
        key = _key(answer.challenge, answer.origin, asker)
        if not await self._store.swap(Swap(key, b"open", b"used", _CHALLENGE_S)):
            raise Refusal("bad_message", "the challenge is unknown, used or too old: start again")


def _key(challenge: str, origin: str, asker: str) -> str:
    """No export holds such a key, so restoring one cannot open a challenge again."""
    return REF_PREFIX + sha256(msgspec.json.encode([challenge, origin, asker])).hexdigest()


def _confirmation_key(login: Login) -> str:
    """No challenge has this key, since none is without an origin."""
    return _key("confirmed", "", login.device)


def _named_in(answer: Answer) -> tuple[str, str]:
    """The guest's id and the credential's."""
    try:
        named = msgspec.json.decode(answer.credential, type=_Assertion)
        return urlsafe_b64decode(named.response.user_handle + "==").decode(), named.id
    except (msgspec.MsgspecError, ValueError):
        raise Refusal("bad_message", "the passkey's answer names no guest") from None


def _require_room(passkeys: dict[str, Passkey]) -> None:
    if len(passkeys) >= MOST_PASSKEYS:
        raise Refusal("too_large", f"a guest may have {MOST_PASSKEYS} passkeys: remove one first")


def _unknown() -> Refusal:
    return Refusal("bad_key", "this passkey has been removed, or its guest is gone")
