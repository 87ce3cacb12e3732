"""A page's requests to the account's routes, and an authenticator in software."""

import asyncio
import json
import secrets
from hashlib import sha256
from http.client import HTTPConnection
from typing import Any, NamedTuple

import cbor2
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url as base64

from tests.support.patience import PATIENCE_S
from tests.support.sockets import wire

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"


class Reply(NamedTuple):
    status: int
    body: Any
    cookies: list[str]


class Page:
    """It sends what a browser on the server's own page would."""

    def __init__(self, url, token=""):
        self.url, self.token, self.id = url, token, None

    @classmethod
    async def of_new_guest(cls, url):
        async with wire(url) as socket:
            page = cls(url, socket.welcome["token"])
            page.id = socket.welcome["player"]["id"]
        return page

    async def ask(self, method, path, body=None, **headers):
        own = {"Origin": self.url, "Authorization": f"Bearer {self.token}", "User-Agent": IPHONE}
        headers = {name: it for name, it in (own | headers).items() if it is not None}
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        return await asyncio.to_thread(self._ask, method, f"/api/{path}", sent, headers)

    async def account(self):
        return (await self.ask("GET", "account")).body

    async def is_guest(self):
        return (await self.ask("GET", "account")).status == 200

    async def linked(self):
        async with wire(self.url, token=self.token) as socket:
            page = Page(self.url, (await socket.ask("share_guest", "guest_key"))["key"])
        page.id = self.id
        return page

    async def challenge(self, path):
        return (await self.ask("POST", f"account/{path}/challenge")).body["challenge"]

    async def save_passkey(self):
        passkey = Passkey(self.id)
        answer = passkey.create(await self.challenge("passkeys"), self.url)
        assert (await self.ask("POST", "account/passkeys", answer)).status == 204
        return passkey

    async def confirm(self, passkey):
        """Gives the status."""
        answer = passkey.get(await self.challenge("confirm"), self.url)
        return (await self.ask("POST", "account/confirm", answer)).status

    async def sign_in(self, passkey):
        """Gives the status."""
        answer = passkey.get(await self.challenge("sign-in"), self.url)
        if (reply := await self.ask("POST", "account/sign-in", answer)).status == 200:
            self.token = reply.body["token"]
        return reply.status

    def _ask(self, method, path, body, headers):
        connection = HTTPConnection(self.url.removeprefix("http://"), timeout=PATIENCE_S)
        try:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            read = json.loads if reply.getheader("Content-Type") == "application/json" else bytes
            return Reply(reply.status, read(reply.read()), reply.headers.get_all("Set-Cookie", []))
        finally:
            connection.close()


class Passkey:
    """Like those that sync between devices, it counts no signatures."""

    def __init__(self, player_id):
        self.player_id = player_id
        self.key = Ed25519PrivateKey.generate()
        self.raw_id = secrets.token_bytes(16)
        self.id = base64(self.raw_id)

    def create(self, challenge, origin):
        public = cbor2.dumps({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        data = _data("127.0.0.1", 0x41) + bytes(16) + (16).to_bytes(2) + self.raw_id + public
        return self._answer(
            challenge,
            clientDataJSON=_client_data("create", challenge, origin),
            attestationObject=cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data}),
        )

    def get(self, challenge, origin, site="127.0.0.1"):
        client_data, data = _client_data("get", challenge, origin), _data(site, 0x01)
        return self._answer(
            challenge,
            clientDataJSON=client_data,
            authenticatorData=data,
            signature=self.key.sign(data + sha256(client_data).digest()),
            userHandle=self.player_id.encode(),
        )

    def _answer(self, challenge, **parts):
        response = {name: base64(it) for name, it in parts.items()}
        credential = {"id": self.id, "rawId": self.id, "type": "public-key", "response": response}
        return {"challenge": challenge, "credential": credential}


def _data(site, flags):
    return sha256(site.encode()).digest() + bytes([flags]) + bytes(4)


def _client_data(kind, challenge, origin):
    fields = {"type": f"webauthn.{kind}", "challenge": base64(challenge.encode()), "origin": origin}
    return json.dumps(fields).encode()
