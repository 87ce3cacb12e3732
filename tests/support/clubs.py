"""Guests who change clubs on a bare socket, and play in their tournaments as the Python client."""

import asyncio
import json
import secrets

import msgspec

from tests.support.hosting import ONE_PAIR, until
from tests.support.patience import PATIENCE_S
from tests.support.processes import get
from tests.support.sockets import wire


def terms(**changes):
    plain = {"name": "Cup", "rules": ONE_PAIR, "format": {"kind": "round-robin"}, "delay_s": 0}
    return msgspec.to_builtins({**plain, "seeding": "listed", **changes})


class Person:
    def __init__(self, url, client, club=None):
        self.url, self.client, self.club = url, client, club
        self.id = client.player.id

    async def ask(self, kind, **fields):
        """The answer, which may be an error."""
        async with wire(self.url, token=self.client.token) as socket:
            await socket.send(kind, **{"ref": secrets.token_hex(4), **fields})
            return await socket.next(
                "club_found", "club_done", "key_holder", "event_found", "error"
            )

    async def code_of(self, kind, **fields):
        """None if it is done."""
        return (await self.ask(kind, club=self.club, **fields)).get("code")

    async def found(self, *names, hosting_key=None, **settings):
        settings = {"name": "Class 4B", **settings}
        self.club = (await self.ask("create_club", settings=settings, hosting_key=hosting_key))[
            "club"
        ]
        if names:
            await self.manage("add", names=names)
        return self

    async def refusal(self, kind, **fields):
        return await self.code_of("manage_club", action={"kind": kind, **fields})

    async def manage(self, kind, **fields):
        assert await self.refusal(kind, **fields) is None

    async def get(self, rest=""):
        address = f"{self.url}/api/clubs/{self.club}{rest}"
        return await asyncio.to_thread(get, address, Authorization=f"Bearer {self.client.token}")

    async def page(self, condition=lambda page: True, query=""):
        async with asyncio.timeout(PATIENCE_S):
            while True:
                status, body = await self.get(query)
                assert status == 200, body
                if condition(page := json.loads(body)):
                    return page
                await asyncio.sleep(0.05)

    async def overview(self):
        bearer = f"Bearer {self.client.token}"
        _, body = await asyncio.to_thread(get, f"{self.url}/api/clubs", Authorization=bearer)
        return {kind: [it["name"] for it in found] for kind, found in json.loads(body).items()}

    async def key_of(self, name):
        return next(it["key"] for it in (await self.page())["members"] if it["name"] == name)

    async def table_becomes(self, *expected):
        await self.page(lambda page: table_of(page) == list(expected))

    async def follow(self, tournament_id):
        await self.client.join(f"{self.url}/event/{tournament_id}")
        return self.client.event

    async def host(self, **changes):
        found = await self.ask("create_event", club=self.club, terms=terms(**changes))
        return await self.follow(found["event"])

    async def entrants_become(self, *names):
        await self.client.event.look("entrants")
        await until(self.client, lambda: [it.name for it in self.client.event.rows] == list(names))

    async def decide(self, *order):
        """Starts the round robin that they follow, and gives each match to the first in `order`."""
        tournament, matches = self.client.event, {}
        await tournament.manage("start")
        await tournament.look("live")

        def undecided():
            return [row for row in tournament.rows if row.key not in matches.values()]

        while True:
            await until(self.client, lambda: undecided() or tournament.state.phase == "finished")
            if not undecided():
                return matches
            row = undecided()[0]
            names = [side.name for side in row.sides]
            winner = names.index(min(names, key=order.index))
            matches[tuple(names)] = row.key
            await tournament.manage("correct", match=row.key, result={"winner": winner})


def table_of(page):
    return [(line["rank"], line["name"], line["points"]) for line in page["season"]["lines"]]
