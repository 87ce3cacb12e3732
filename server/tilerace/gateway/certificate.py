"""The node's certificate and key, which are read again when their files change."""

import asyncio
import logging
import ssl
from pathlib import Path
from typing import NoReturn

from tilerace_engine.errors import BadInput

logger = logging.getLogger(__name__)

_LOOK_EVERY_S = 2.0
_LARGEST_FILE = 1 << 20
_WRONG_KEY = ("KEY_VALUES_MISMATCH", "KEY_TYPE_MISMATCH", "NO_CERTIFICATE_ASSIGNED")


class Certificate:
    def __init__(self, chain: Path, key: Path) -> None:
        """Raises `BadInput` unless the files are a usable pair."""
        self._chain, self._key = chain, key
        self._last_read = self._read()
        self.context = self._load()
        """For new connections. Those that are open keep the one that they began with."""

    async def keep_current(self) -> None:
        problem, looks = "", 0
        while True:
            try:
                await asyncio.to_thread(self._load_if_changed)
                looks = 0
            except BadInput as error:
                problem, looks = str(error), looks + 1 if str(error) == problem else 1
                # The first look may fall between the writing of the two files.
                if looks == 2:
                    logger.warning("the old certificate stays in use", extra={"cause": problem})
            await asyncio.sleep(_LOOK_EVERY_S)

    def _load_if_changed(self) -> None:
        # Contents are compared, since a renewal may swap a link or keep a file's time.
        if (contents := self._read()) != self._last_read:
            self.context, self._last_read = self._load(), contents
            logger.info("a new certificate is in use")

    def _read(self) -> tuple[bytes, bytes]:
        return _contents(self._chain, "--tls-cert"), _contents(self._key, "--tls-key")

    def _load(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_2
        context.options |= ssl.OP_NO_RENEGOTIATION
        context.set_alpn_protocols(["http/1.1"])
        try:
            context.load_cert_chain(self._chain, self._key, password=self._refuse_password)
        except OSError as error:
            raise BadInput(self._explain(getattr(error, "reason", None))) from None
        return context

    def _refuse_password(self) -> NoReturn:
        """Without this, OpenSSL would wait for someone to type one."""
        raise BadInput(
            f"--tls-key {self._key} is encrypted: "
            f"make a plain copy with `openssl pkey -in {self._key} -out plain.key`"
        )

    def _explain(self, reason: str | None) -> str:
        chain, key = f"--tls-cert {self._chain}", f"--tls-key {self._key}"
        if reason in _WRONG_KEY:
            return f"{key} is not the key of the first certificate in {chain}: give a matching pair"
        if reason and reason.endswith(("_TOO_SMALL", "_TOO_WEAK")):
            return f"{chain} is too weak: get one with an ECDSA key, or RSA of 2,048 bits or more"
        # OpenSSL does not say which of the two files it could not parse.
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(self._chain)
        except OSError:
            return f"{chain} is not a whole PEM certificate: give a file such as fullchain.pem"
        return f"{key} is not a whole PEM private key: give a file such as privkey.pem"


def _contents(file: Path, option: str) -> bytes:
    try:
        if file.exists() and not file.is_file():
            raise BadInput(f"{option} {file} is not a file: give the PEM file itself")
        with file.open("rb") as stream:
            return stream.read(_LARGEST_FILE)
    except OSError as error:
        raise BadInput(
            f"cannot read {option} {file}: {error.strerror}. Give a file that this user may read"
        ) from None
