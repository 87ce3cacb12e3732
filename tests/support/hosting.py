"""Short ways to set an event up around the browser tabs that a test looks at."""

import asyncio

from playwright.async_api import expect

from tests.support.patience import PATIENCE_S
from tilerace_engine import Link

ONE_PAIR = Link(rows=1, columns=2, patterns=1)
MARKUP = "<img src=x onerror=a()>"


async def hosted(connect, url, kind, names=(), **terms):
    """An event of a Python host, seeded as listed, with no delay."""
    host = await connect(url, name="Host")
    terms = {"seeding": "listed", "delay_s": 0, **terms}
    event = await host.host_event("Cup", terms.pop("rules", ONE_PAIR), kind, **terms)
    await event.add(list(names))
    return host, event


async def entered(connect, url, event, *names):
    links, clients = await event.personal_links(), []
    for name in names:
        clients.append(client := await connect(url))
        await client.join(links[name])
    return clients


async def host_tab(open_tab, event, **options):
    tab = await open_tab(f"{event.link}#{event.you.host_key}", **options)
    await tab.page.locator(".door .primary").click()
    await expect(tab.page.locator(".host-bar")).to_be_visible()
    return tab


async def resign_next(client):
    """Goes to the match that this entrant is called to, and gives it up."""
    await until(client, lambda: client.event.room_link)
    await client.join(link := client.event.room_link)
    await until(client, lambda: client.racing)
    await client.resign()
    await until(client, lambda: client.event.room_link != link)


async def sit_down(client):
    await until(client, lambda: client.event.room_link)
    await client.join(client.event.room_link)


async def beat(winner, loser):
    await asyncio.gather(sit_down(winner), resign_next(loser))
    await until(winner, lambda: loser.room.id not in (winner.event.room_link or ""))


async def until(client, condition):
    async with asyncio.timeout(PATIENCE_S):
        await client.until(condition)


async def clear_board(tab):
    await expect(tab.page.locator(".mine .tile")).to_have_count(2)
    await tab.click((0, 0), (0, 1))


async def turn_to(tab, label):
    await tab.page.locator(".programme").get_by_role("link", name=label, exact=True).click()


def fixture(tab, key):
    return tab.page.locator(f'[data-match="{key}"]')


async def in_dialog(tab, label):
    await tab.page.get_by_role("dialog").last.get_by_role("button", name=label, exact=True).click()
