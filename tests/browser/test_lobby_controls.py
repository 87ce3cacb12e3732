"""A lobby starts on what its host sees, however its buttons are pressed."""

import pytest
from playwright.async_api import expect

from tests.support import plain
from tests.support.matches import eventually
from tests.support.outage import Outage


@pytest.fixture
async def host(url, open_tab):
    tab = await open_tab(url)
    await tab.press("Invite a friend", within="Link")
    await tab.more()
    return tab


async def test_ready_takes_a_pasted_map_and_waits_while_a_setting_is_refused(host):
    await host.press("Add a bot")
    drawing, hints = [host.page.get_by_label(it) for it in ("Your own map", "Hints a game")]
    await hints.fill("100")
    await host.press("Ready")
    await expect(hints).to_be_focused()
    await hints.fill("0")

    await drawing.fill("##.\n#.\n")
    await host.press("Ready")
    await host.sees("Line 2 has 2 cells, but line 1 has 3.")
    await expect(drawing).to_be_focused()

    await drawing.fill("#.#\n.##\n")
    await host.press("Ready")
    await expect(host.page.locator(".mine .tile")).to_have_count(4)
    assert plain.cells(await host.board((2, 3))) == [(0, 0), (0, 2), (1, 1), (1, 2)]


async def test_ready_waits_for_a_maps_answer_however_late_it_is(host):
    outage = await Outage.around(host)
    await host.more()
    await host.press("Add a bot")
    await host.sees(", level")
    drawing = host.page.get_by_label("Your own map")

    async def press_ready_with(text, losing=None):
        outage.requests.clear()
        outage.hold()
        await drawing.fill(text)
        await host.press("Ready")
        await eventually(lambda: {"join", "ready"} & set(outage.requests))
        assert "ready" not in outage.requests
        outage.release(losing)

    await press_ready_with("##.\n#.")
    await host.sees("Line 2 has 2 cells, but line 1 has 3.")
    await expect(drawing).to_be_focused()

    await press_ready_with("#.#\n.##", losing="configure")
    await host.sees("Try again in a moment.")
    await expect(drawing).to_be_focused()
    await host.press("Use this map")
    await host.sees("2 \N{MULTIPLICATION SIGN} 3")

    await press_ready_with("#-#\n-##")
    await expect(host.page.locator(".mine .tile")).to_have_count(4)


async def test_a_drawn_map_of_an_odd_size_can_become_a_full_one(host):
    await host.page.get_by_label("Your own map").fill("#...#\n.....\n#...#")
    await host.press("Use this map")
    await host.sees("3 \N{MULTIPLICATION SIGN} 5, 2 patterns")
    await host.page.reload()
    await host.more()
    await host.choose("Map", "full")
    await host.sees("3 \N{MULTIPLICATION SIGN} 6, 9 patterns")
    await expect(host.page.get_by_label("Your own map")).to_have_value("")


async def test_a_double_click_counts_once_and_the_focus_stays_on_the_seats(host):
    ready = host.page.locator(".ready-bar button").first
    await ready.dblclick()
    await expect(host.page.locator(".seats .state.ready")).to_have_count(1)
    await host.fill("Players", 3)
    await expect(ready).to_have_text("Ready")

    add, bots = host.page.get_by_role("button", name="Add a bot"), host.page.get_by_text(", level")
    await add.dblclick()
    # The answer to this comes after any second bot.
    await host.fill("Your name", "Ada")
    await expect(host.page.locator(".seats bdi").first).to_have_text("Ada")
    await expect(bots).to_have_count(1)

    await add.press("Enter")
    await expect(bots).to_have_count(2)
    await expect(host.page.locator("ol.seats")).to_be_focused()
