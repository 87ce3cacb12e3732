from tests.support.accounts import Page
from tests.support.sockets import wire


def sent_back(reply):
    return reply.cookies[0].partition(";")[0]


async def test_only_the_servers_own_page_gets_the_token_from_the_cookie(url):
    ada, wiped = await Page.of_new_guest(url), Page(url)
    kept = await ada.ask("POST", "session")
    cookie = sent_back(kept)
    assert kept.cookies == [f"{cookie}; HttpOnly; Max-Age=34560000; Path=/; SameSite=strict"]
    restored = await wiped.ask("POST", "session", Cookie=cookie)
    assert (restored.body, restored.cookies) == ({"token": ada.token}, kept.cookies)

    for origin in None, "null", "http://127.0.0.1:1", "https://other.test", f"{url}.other.test":
        refused = await wiped.ask("POST", "session", Cookie=cookie, Origin=origin)
        assert (refused.status, refused.cookies) == (403, [])
    assert (await wiped.ask("GET", "session", Cookie=cookie)).status in (404, 405)
    assert (await wiped.ask("GET", "account", Cookie=cookie)).status == 401
    async with wire(url, additional_headers={"Cookie": cookie}) as socket:
        assert socket.welcome["player"]["id"] != ada.id


async def test_over_https_the_cookie_is_secure_and_a_plain_page_gets_nothing(start_node):
    _, url = await start_node(public_url="https://tiles.test")
    ada = await Page.of_new_guest(url)
    kept = await ada.ask("POST", "session", Origin="https://tiles.test")
    assert sent_back(kept) == f"__Host-tilerace={ada.token}"
    assert kept.cookies[0].endswith("; Secure")
    plain = {"Host": "tiles.test", "Origin": "http://tiles.test", "Cookie": sent_back(kept)}
    assert (await Page(url).ask("POST", "session", **plain)).body == {"token": None}
    odd = {"Host": "tiles.test:x", "Origin": "http://tiles.test:x"}
    assert (await ada.ask("POST", "session", **odd)).status == 403


async def test_a_token_that_works_replaces_the_cookie_and_a_dead_one_leaves_it(url):
    ada, bo = await Page.of_new_guest(url), await Page.of_new_guest(url)
    cookie = sent_back(await ada.ask("POST", "session"))
    assert sent_back(await bo.ask("POST", "session", Cookie=cookie)).endswith(bo.token)
    assert (await Page(url, "dead").ask("POST", "session", Cookie=cookie)).cookies == []

    phone = await ada.linked()
    cookie = sent_back(await phone.ask("POST", "session"))
    async with wire(url, token=ada.token) as socket:
        await socket.ask("revoke_keys", "welcome")
    assert (await Page(url).ask("POST", "session", Cookie=cookie)).body == {"token": None}


async def test_leaving_ends_the_cookie_and_its_token_but_not_a_link(url):
    async def leave(page, end):
        cookie = sent_back(await page.ask("POST", "session"))
        mark = f"tilerace-left{url.rpartition(':')[2]}={end}"
        reply = await Page(url).ask("POST", "session", Cookie=f"{cookie}; {mark}")
        assert reply.body == {"token": None}
        assert ["Max-Age=0" in it for it in reply.cookies] == [True, True]
        return await page.is_guest()

    ada = await Page.of_new_guest(url)
    phone = await ada.linked()
    assert await leave(phone, phone.token[-12:])
    # Another port of the host can set the mark, but does not know the token.
    assert await leave(ada, "")
    assert not await leave(ada, ada.token[-12:])
