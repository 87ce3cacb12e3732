"""Helpers that set a tournament up around the browser tabs that a test looks at."""

import asyncio

from playwright.async_api import expect

from tests.support.patience import PATIENCE_S
from tilerace_engine import Link

ONE_PAIR = Link(rows=1, columns=2, patterns=1)
MARKUP = "<img src=x onerror=a()>"


async def hosted(connect, url, kind, names=(), **terms):
    """A tournament of a Python host, seeded as listed, with no delay."""
    host = await connect(url, name="Host")
    terms = {"seeding": "listed", "delay_s": 0, **terms}
    tournament = await host.host_event("Cup", terms.pop("rules", ONE_PAIR), kind, **terms)
    await tournament.add(list(names))
    return host, tournament


async def entered(connect, url, tournament, *names):
    links, clients = await tournament.personal_links(), []
    for name in names:
        clients.append(client := await connect(url))
        await client.join(links[name])
    return clients


async def host_tab(open_tab, tournament, **options):
    tab = await open_tab(f"{tournament.link}#{tournament.you.host_key}", **options)
    await tab.page.locator(".status-page .primary").click()
    await expect(tab.page.locator(".host-bar")).to_be_visible()
    return tab


async def resign_next(client):
    """Goes to the match that this entrant is called to, and gives it up."""
    await until(client, lambda: client.event.room_link)
    await client.join(link := client.event.room_link)
    await until(client, lambda: client.racing)
    await client.resign()
    await until(client, lambda: client.event.room_link != link)


async def join_next_match(client):
    await until(client, lambda: client.event.room_link)
    await client.join(client.event.room_link)


async def beat(winner, loser):
    await asyncio.gather(join_next_match(winner), resign_next(loser))
    await until(winner, lambda: loser.room.id not in (winner.event.room_link or ""))


async def until(client, condition):
    async with asyncio.timeout(PATIENCE_S):
        await client.until(condition)


async def clear_board(tab):
    await expect(tab.page.locator(".mine .tile")).to_have_count(2)
    await tab.click((0, 0), (0, 1))


async def open_view(tab, label):
    await tab.page.locator(".tab-area").get_by_role("link", name=label, exact=True).click()


def match_card(tab, key):
    return tab.page.locator(f'[data-match="{key}"]')


async def in_dialog(tab, label):
    await tab.page.get_by_role("dialog").last.get_by_role("button", name=label, exact=True).click()
