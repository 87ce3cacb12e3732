"""The site as an app on a phone's home screen."""

import os

import pytest
from playwright.async_api import expect

from tests.browser.conftest import LEAN, QUIET, chromium
from tests.support.browser_match import TOUCH
from tests.support.hosting import hosted
from tests.support.matches import start
from tests.support.tab import Tab
from tilerace_engine import Link, Settings

UPRIGHT = {"width": 375, "height": 812}, {"top": 47, "bottom": 34, "left": 0, "right": 0}
SIDEWAYS = {"width": 812, "height": 375}, {"top": 0, "bottom": 21, "left": 47, "right": 47}

SIZE_OF = """async (src) => {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return `${image.width}x${image.height}`;
}"""


@pytest.fixture
async def app(browser, url, stack, tmp_path):
    """The installed site's own window. It needs a profile: a private window installs nothing."""
    context = await browser.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=chromium(),
        args=QUIET + LEAN,
        # Installing writes a launcher and icons into the home folder.
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path)},
        locale="en-US",
        **TOUCH,
    )
    stack.push_async_callback(context.close)
    [page] = context.pages
    devtools = await context.new_cdp_session(page)
    for path, is_installable in ("/healthz", False), ("/", True):
        await page.goto(url + path)
        errors = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
        assert (errors == []) == is_installable, errors
    await devtools.send("PWA.install", {"manifestId": page.url, "installUrlOrBundleUrl": page.url})
    in_a_window = {"manifestId": page.url, "displayMode": "standalone"}
    await devtools.send("PWA.changeAppUserSettings", in_a_window)
    async with context.expect_page() as opened:
        await devtools.send("PWA.launch", {"manifestId": page.url})
    await page.close()
    yield (tab := Tab(await opened.value))
    assert tab.errors == []


async def test_the_site_installs_and_its_pages_avoid_the_notch_and_lead_home(app, url, connect):
    await app.sees("Quick match")
    assert await app.page.evaluate("matchMedia('(display-mode: standalone)').matches")
    devtools = await app.page.context.new_cdp_session(app.page)
    found = await devtools.send("Page.getAppManifest")
    assert found["errors"] == []
    apple = await app.page.locator("[rel=apple-touch-icon]").get_attribute("href")
    for icon in [*found["manifest"]["icons"], {"url": apple, "sizes": "180x180"}]:
        assert await app.page.evaluate(SIZE_OF, icon["url"]) == icon["sizes"]

    cy, di, bo = [await connect(url) for _ in range(3)]
    await start(cy, di, Settings(Link()), public=True)
    await bo.create(Settings(Link()))
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    pages = {
        "lobby": (bo.invite_link, ".ready-bar", ".brand"),
        "spectator": (f"{url}/room/{cy.room.id}", ".spectator", ".brand"),
        "stream": (f"{url}/stream/room/{cy.room.id}", ".stream-page", ".leave-stream"),
        "projector": (f"{event.link}/projector", ".projector", ".projector header a"),
    }
    for name, (link, landmark, way_back) in pages.items():
        # With no address bar, the box for a code takes links.
        await app.fill("Have a code?", link)
        await app.page.locator(landmark).wait_for()
        for viewport, insets in (SIDEWAYS, UPRIGHT):
            await app.page.set_viewport_size(viewport)
            await devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
            await app.screenshot(f"app-{name}-{viewport['width']}")
            for box in await app.boxes(":is(a, button):visible"):
                assert box["top"] >= insets["top"], name
                assert box["left"] >= insets["left"], name
                assert box["right"] <= viewport["width"] - insets["right"], name
        await app.page.locator(way_back).tap()
        if name != "projector":
            await expect(app.page).to_have_url(f"{url}/")
    await expect(app.page).to_have_url(event.link)

    # A pasted link keeps the key at its end, as a device link or a personal link has.
    await app.follow("tilerace")
    await app.fill("Have a code?", (await event.personal_links())["Ada"])
    await app.sees("Play as Ada?")
