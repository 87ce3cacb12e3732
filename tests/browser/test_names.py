"""What a pupil and a host see of generated and filtered names."""

from playwright.async_api import expect

from tests.support.hosting import in_dialog
from tests.support.tab import PHONE


async def test_a_class_gets_generated_names_and_rude_ones_stay_off_lists(url, open_tab):
    host = await open_tab(f"{url}/host")
    await host.page.locator(".terms input[type=text]").first.fill("The shit cup")
    for switch in "Public", "Generated names":
        await host.page.get_by_text(f"{switch}:").click()
    await host.audit("names-terms")
    await host.press("Create the event")
    await host.sees("The public list shows this event as “The ••• cup”")
    await host.audit("names-host")

    pupil = await open_tab(url, viewport=PHONE, locale="zh-CN")
    await pupil.fill("你的昵称", "我是傻逼")
    await pupil.sees("公开场合会显示为")
    await pupil.audit("names-note")
    await pupil.page.goto(host.page.url)
    await pupil.sees("报名后会为你分配一个名字")
    await pupil.audit("names-sign-up")
    await pupil.press("报名")
    listed = host.page.locator(".entrants bdi")
    await expect(listed).to_contain_text("的")
    await expect(pupil.page.locator(".entrant-panel")).to_contain_text(await listed.inner_text())
    await pupil.audit("names-entered")

    await host.page.get_by_role("button", name="Manage").click()
    await in_dialog(host, "Remove")
    await expect(listed).to_have_count(0)
    await expect(pupil.page.locator(".entrants bdi")).to_have_count(0)
    await expect(pupil.page.get_by_role("button", name="报名", exact=True)).to_have_count(0)
