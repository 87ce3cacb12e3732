"""Checks an authenticator's answers. A job process runs this, so no node loads `webauthn`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from tilerace.domain.refusal import Refusal
from tilerace.players.account import Passkey


class Answer(NamedTuple):
    credential: str
    """WebAuthn's JSON, as the browser sent it."""
    challenge: str
    origin: str

    @property
    def site(self) -> str:
        return urlsplit(self.origin).hostname or ""


class NewCredential(NamedTuple):
    id: str
    public_key: bytes
    sign_count: int


def verify_new(answer: Answer) -> NewCredential:
    from webauthn import verify_registration_response
    from webauthn.helpers import bytes_to_base64url

    with _refusing():
        made = verify_registration_response(
            credential=answer.credential,
            expected_challenge=answer.challenge.encode(),
            expected_rp_id=answer.site,
            expected_origin=answer.origin,
        )
    credential_id = bytes_to_base64url(made.credential_id)
    return NewCredential(credential_id, made.credential_public_key, made.sign_count)


def verify_use(answer: Answer, passkey: Passkey) -> int:
    """Gives the authenticator's new count of signatures."""
    from webauthn import verify_authentication_response

    with _refusing():
        return verify_authentication_response(
            credential=answer.credential,
            expected_challenge=answer.challenge.encode(),
            expected_rp_id=answer.site,
            expected_origin=answer.origin,
            credential_public_key=passkey.public_key,
            credential_current_sign_count=passkey.sign_count,
        ).new_sign_count


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001 - its parsers let many kinds through
        raise Refusal("bad_message", f"the passkey's answer is wrong: {error!r:.200}") from None
