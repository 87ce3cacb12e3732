"""A guest who goes through random pages on two devices never loses a seat, a role or a call."""

import asyncio
import random

import pytest
from playwright.async_api import expect

from tests.support.hosting import entered, host_tab, hosted, join_next_match, until
from tests.support.matches import start
from tests.support.patience import PATIENCE_S
from tilerace_engine import Link, Settings

SEEDS = [1, 2]
STEPS = 10

GO = "path => { history.pushState(null, '', path); dispatchEvent(new PopStateEvent('popstate')) }"
# The page is asked for its address too, since the one that Playwright knows may be a step behind.
LEADS_HOME = """home => location.href.endsWith(home) || location.href.includes("/stream/")
  || document.querySelector(`.reminder a[href="${home}"]`)?.checkVisibility()"""


class Wanderer:
    """One guest. Their second device starts with nothing but the token."""

    def __init__(self, open_tab, url, tab, seed):
        self.tabs = [tab]
        self._open_tab, self._url, self._random = open_tab, url, random.Random(seed)

    async def wander(self, connect, home, check):
        """`home` is the page of the room or tournament, to which every other must lead."""
        cy, di = await connect(self._url), await connect(self._url)
        await start(cy, di, Settings(Link()), public=True)
        paths = ["/", "/me", "/leaderboard", "/events", "/watch", f"/room/{cy.room.id}", home]
        paths.append(f"/stream/room/{cy.room.id}")
        moves = ["page"] * (STEPS - 5) + ["back", "back", "reload", "reload", "device"]
        self._random.shuffle(moves)
        for move in moves:
            tab, path = self._random.choice(self.tabs), self._random.choice(paths)
            if move == "device":
                tab = await self._second_device(path)
            elif move == "reload":
                await tab.page.reload()
            elif move == "back" and await tab.page.evaluate("navigation.canGoBack"):
                await tab.page.go_back()
            else:
                await tab.page.evaluate(GO, path)
            await tab.page.wait_for_function(LEADS_HOME, arg=home)
            await check()

    async def is_called(self):
        async with asyncio.timeout(PATIENCE_S):
            while not any([await tab.page.locator(".mine .played").count() for tab in self.tabs]):
                await asyncio.sleep(0.05)

    async def _second_device(self, path):
        token = await self.tabs[0].page.evaluate("localStorage['tilerace.token']")
        saved = {"origin": self._url, "localStorage": [{"name": "tilerace.token", "value": token}]}
        tab = await self._open_tab(self._url + path, storage_state={"origins": [saved]})
        self.tabs.append(tab)
        return tab


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_host_keeps_their_room_and_is_called_to_its_match(open_tab, url, connect, seed):
    tab, bo = await open_tab(url), await connect(url)
    await tab.press("Invite a friend", within="Link")
    await bo.join(await tab.invite())
    await tab.press("Ready")
    await until(bo, lambda: bo.room.seats[0].ready)
    before = bo.room

    async def check():
        await until(bo, lambda: bo._sync.replica.presence.online[0])
        assert bo.room == before

    ada = Wanderer(open_tab, url, tab, seed)
    await ada.wander(connect, f"/room/{bo.room.id}", check)
    await bo.ready()
    await ada.is_called()


@pytest.mark.parametrize("seed", SEEDS)
async def test_an_entrant_who_hosts_keeps_both_roles_and_is_called(open_tab, url, connect, seed):
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    tab, [bo] = await host_tab(open_tab, event), await entered(connect, url, event, "Bo")
    await tab.page.goto((await event.personal_links())["Ada"])
    await tab.press("Yes, that is me")
    await tab.sees("Playing as Ada")

    ada = Wanderer(open_tab, url, tab, seed + len(SEEDS))
    await ada.wander(
        connect, f"/event/{event.id}", lambda: until(bo, lambda: bo.event.state.here == 2)
    )
    # The call must reach a device that never had the link.
    await ada.tabs.pop(0).page.close()
    await event.manage("start")
    await join_next_match(bo)
    await ada.is_called()
    await ada.tabs[0].page.evaluate(GO, f"/event/{event.id}")
    await expect(ada.tabs[0].page.locator(".host-bar")).to_be_visible()
