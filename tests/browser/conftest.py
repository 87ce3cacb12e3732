import os
import shutil

import pytest
from playwright.async_api import async_playwright

from tests.support.tab import DESKTOP, INIT_SCRIPT, Tab

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Each window would preload the address bar's popups, at a third of its cost. This switch replaces
# Playwright's own, so the rest repeats what that turns off.
UNUSED = """WebUIOmniboxPopup WebUIOmniboxAimPopup AimEnabled AvoidCorsURLLoaderRestartOnRedirect
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch ThirdPartyStoragePartitioning""".split()
LEAN = [f"--disable-features={','.join(UNUSED)}"]
# Loopback by a name that a browser does not trust, as it trusts no address in a LAN.
LAN = ["--host-resolver-rules=MAP lan.test 127.0.0.1", "--no-proxy-server"]


def chromium(*preferred):
    names = [*preferred, "chromium", "chromium-browser", "google-chrome"]
    if chosen := os.environ.get("TILERACE_CHROMIUM"):
        names = [chosen]
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "no Chromium was found: install it, or name it in TILERACE_CHROMIUM"
    return program


@pytest.fixture(scope="session")
async def browser():
    # The shell draws pages as the whole browser does, and opens no window around each.
    program, arguments = chromium("chromium-headless-shell"), QUIET + LEAN + LAN
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=arguments) as it,
    ):
        yield it


@pytest.fixture
async def open_tab(browser, stack):
    """Opens pages that share nothing, as on different computers, unless one is `beside` another.

    A page's error fails the test, and so does a request to any host but its own.
    """
    tabs = []

    @stack.push_async_callback
    async def close_all():
        for context in browser.contexts:
            await context.close()

    async def opened(address, viewport=DESKTOP, beside=None, **options):
        options = {"viewport": viewport, "locale": "en-US", **options}
        context = beside.page.context if beside else await browser.new_context(**options)
        tabs.append(tab := Tab(await context.new_page()))
        await tab.page.add_init_script(path=INIT_SCRIPT)
        await tab.page.goto(address)
        return tab

    yield opened
    assert [error for tab in tabs for error in tab.errors] == []
    assert [tab.hosts for tab in tabs if len(tab.hosts - {""}) > 1] == []
