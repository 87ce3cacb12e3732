"""A host describes a tournament, and shows it in a frame on another site."""

import asyncio
import time

from playwright.async_api import expect

from tests.support.hosting import MARKUP, beat, entered, host_tab, hosted
from tests.support.tab import DESKTOP, PHONE

NAME = f'"></iframe>{MARKUP}'
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); } })"""


async def serve_site(stack, html):
    """Another site on loopback, whose every page is this one. Gives its port."""

    async def answer(reader, writer):
        while await reader.readline() not in (b"\r\n", b""):
            pass
        head = "HTTP/1.0 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n"
        writer.write((head + html).encode())
        writer.close()

    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    stack.callback(server.close)
    return server.sockets[0].getsockname()[1]


async def test_a_described_tournament_is_followed_in_another_site_with_no_guest(
    url, open_tab, connect, browser, stack, redis
):
    names = ["Ada", MARKUP, "郑伟"]
    _, cup = await hosted(connect, url, "single", names, starts_at=time.time() + 86_400)
    _, rival, third = await entered(connect, url, cup, *names)
    host = await host_tab(open_tab, cup, viewport=PHONE)
    await host.page.locator(".host-bar summary").click()
    await host.follow("Settings")
    await host.fill("Name of the event", NAME)
    await host.page.get_by_label("Description").fill(f"Open to all years.\n{MARKUP}")
    await host.audit("announce-form")
    await host.press("Save")
    description = host.page.locator(".tournament-description")
    await expect(description).to_be_visible()
    assert await description.inner_text() == f"Open to all years.\n{MARKUP}"
    async with host.page.expect_download() as download:
        await host.follow("Add to calendar")
    assert (await (await download.value).path()).read_bytes().startswith(b"BEGIN:VCALENDAR")
    await host.page.get_by_text("For a website").click()
    await host.audit("announce-page")
    await host.page.set_viewport_size(DESKTOP)
    await host.screenshot("announce-page-wide", full_page=True)
    snippet = await host.page.get_by_label("HTML to paste").input_value()
    port = await serve_site(stack, f'{snippet}<iframe id="whole" src="{cup.link}"></iframe>')
    guests = set(redis.client.keys("*player:*"))

    # On the same site, the frame could read the host's token. On another, storage is blocked.
    beside = await host.page.context.new_page()
    await beside.goto(f"http://127.0.0.1:{port}")
    visitor = await (await browser.new_context(viewport=PHONE)).new_page()
    await visitor.add_init_script(BLOCK_STORAGE)
    errors = []
    visitor.on("pageerror", errors.append)
    await visitor.goto(f"http://localhost:{port}")
    for page in beside, visitor:
        await expect(page.locator("iframe").first).to_have_attribute("title", NAME)
        frame = page.frame_locator("iframe").first
        await expect(frame.get_by_role("heading", level=1)).to_have_text(NAME)
        await expect(frame.locator(".entrants .entrant-name")).to_have_text(names)
        await expect(frame.locator("button, input, main img")).to_have_count(0)
        await expect(frame.get_by_text(cup.you.invite)).to_have_count(0)
        await expect(page.frame_locator("#whole").locator("#app")).to_have_count(0)
    assert set(redis.client.keys("*player:*")) == guests

    await cup.manage("start")
    await beat(rival, third)
    await expect(frame.locator(".match-card.done .winner").last).to_contain_text(MARKUP)
    async with visitor.context.expect_page() as opened:
        await frame.locator(".match-card.done .match-link").click()
    await expect(await opened.value).to_have_url(f"{url}/replay/{third.room.id}")
    await frame.get_by_role("link", name="Standings").press("Enter")
    await expect(frame.locator("tbody tr")).to_have_count(3)
    assert f"{cup.link}/embed" in [it.url for it in visitor.frames]
    assert errors == []

    alone = await open_tab(f"{cup.link}/embed?lang=zh-Hant", viewport=PHONE)
    await alone.sees("在 tilerace 中開啟")
    await alone.audit("announce-embed")
    await alone.page.set_viewport_size(DESKTOP)
    await alone.audit("announce-embed-wide")
    await cup.manage("delete")
    await expect(frame.get_by_role("heading")).to_have_count(0)
