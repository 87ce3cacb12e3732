from tests.conftest import open_store
from tests.support.accounts import Page, Passkey
from tests.support.sockets import wire
from tilerace.operations import backup
from tilerace.players.guests import guest_key
from tilerace.store.interface import DAY_S


async def test_a_passkey_signs_in_after_an_export_and_import_until_it_is_removed(
    run_node, tmp_path
):
    async with run_node() as (node, url):
        ada = await Page.of_new_guest(url)
        passkey = await ada.save_passkey()
        store = node.runtime.store
        [record] = [it async for it in store.records(guest_key(ada.id))]
        assert (round(record.ttl_s / DAY_S), store.format) == (730, 2)
        unused = passkey.get(await ada.challenge("sign-in"), url)
        lines = [it.decode() async for it in backup.export_lines(store, backup.Totals())]
    async with open_store(copy := ["--data", tmp_path / "copy"]) as store:
        await backup.restore_format(store, lines)
        await backup.restore_records(store, lines)
    async with run_node(copy) as (node, url):
        phone = Page(url)
        assert (await phone.ask("POST", "account/sign-in", unused)).status == 400
        assert await phone.sign_in(passkey) == 200
        async with wire(url, token=phone.token) as socket:
            assert socket.welcome["player"]["id"] == ada.id
        assert await phone.sign_in(passkey) == 200
        account = await phone.account()
        assert [it["source"] for it in account["devices"]] == ["passkey"]
        assert [it["label"] for it in account["passkeys"]] == ["Safari · iPhone"]

        await node.guests.set_banned(ada.id, True)
        assert await Page(url).sign_in(passkey) == 403
        await node.guests.set_banned(ada.id, False)
        await phone.confirm(passkey)
        assert (await phone.ask("DELETE", f"account/passkeys/{passkey.id}")).status == 204
        assert await Page(url).sign_in(passkey) == 404


async def test_a_replayed_forged_or_foreign_answer_is_refused(start_node):
    (_, url), (_, other_node) = await start_node(), await start_node()
    ada, page = await Page.of_new_guest(url), Page(url)
    passkey = await ada.save_passkey()

    async def status(answer, at=url, **headers):
        headers = {"Origin": url, "Host": url.removeprefix("http://"), **headers}
        return (await Page(at).ask("POST", "account/sign-in", answer, **headers)).status

    answer = passkey.get(await page.challenge("sign-in"), url)
    assert [await status(answer, other_node), await status(answer)] == [200, 400]
    assert await status({**answer, "challenge": await page.challenge("sign-in")}) == 400
    assert await status(passkey.get("made up", url)) == 400
    for path in "passkeys", "confirm":
        await ada.confirm(passkey)
        assert await status(passkey.get(await ada.challenge(path), url)) == 400

    other = "https://other.test"
    assert await status(passkey.get(await page.challenge("sign-in"), other)) == 400
    assert await status(passkey.get(await page.challenge("sign-in"), url, "other.test")) == 400
    assert await status(passkey.get(await page.challenge("sign-in"), url), Origin=other) == 403
    # Another site that passes requests on can name itself as the host.
    posing = {"Origin": other, "Host": "other.test"}
    challenge = (await page.ask("POST", "account/sign-in/challenge", **posing)).body["challenge"]
    assert await status(passkey.get(challenge, other, "other.test"), **posing) == 404

    forged = Passkey(ada.id)
    forged.raw_id, forged.id = passkey.raw_id, passkey.id
    assert await page.sign_in(forged) == 400
    assert await ada.confirm(forged) == 400
    await ada.confirm(passkey)
    replacing = forged.create(await ada.challenge("passkeys"), url)
    assert (await ada.ask("POST", "account/passkeys", replacing)).status == 409

    for path in "passkeys", "sign-in", "confirm":
        for credential in None, [], {"id": passkey.id, "response": {"userHandle": "é"}}:
            await ada.confirm(passkey)
            body = {"challenge": await ada.challenge(path), "credential": credential}
            assert (await ada.ask("POST", f"account/{path}", body)).status == 400
        for body in b"", b"\xff", b'{"challenge": "", "credential":' + b"[" * 30_000:
            assert (await ada.ask("POST", f"account/{path}", body)).status == 400

    for _ in range(9):
        await ada.confirm(passkey)
        await ada.save_passkey()
    await ada.confirm(passkey)
    assert (await ada.ask("POST", "account/passkeys/challenge")).status == 422


async def test_whoever_finds_a_browser_signed_in_can_neither_keep_nor_delete_its_guest(url):
    ada, finder, shared = await Page.of_new_guest(url), await Page.of_new_guest(url), Page(url)
    passkey, finders = await ada.save_passkey(), await finder.save_passkey()
    await shared.sign_in(passkey)
    assert await shared.confirm(finders) == 404
    # A confirmation is for one device and one request.
    assert [await ada.confirm(passkey), await shared.confirm(passkey)] == [204, 204]
    assert (await shared.ask("POST", "account/passkeys/challenge")).status == 200

    assert (await shared.ask("POST", "account/passkeys/challenge")).status == 403
    for path in "account", f"account/passkeys/{passkey.id}":
        assert (await shared.ask("DELETE", path)).status == 403
    async with wire(url, token=shared.token) as socket:
        assert await socket.refusal("share_guest") == "not_now"
    await shared.confirm(passkey)
    assert await (await shared.linked()).is_guest()
    assert (await ada.ask("DELETE", "account")).status == 202


async def test_a_lost_passkey_can_be_removed_once_it_has_long_been_idle(url, monkeypatch):
    ada = await Page.of_new_guest(url)
    lost = await ada.save_passkey()
    monkeypatch.setattr("tilerace.accounts.credentials._PROTECTED_S", -DAY_S)
    assert (await ada.ask("DELETE", "account")).status == 403
    assert (await ada.ask("DELETE", f"account/passkeys/{lost.id}")).status == 204
    assert (await ada.ask("DELETE", "account")).status == 202


async def test_a_link_cannot_lock_its_owner_out_or_outlast_a_revocation(url):
    ada = await Page.of_new_guest(url)
    phone, own = await ada.linked(), await ada.save_passkey()
    await phone.confirm(own)
    linked, tablet = await phone.save_passkey(), Page(url)
    assert await tablet.sign_in(linked) == 200
    [first] = [it["id"] for it in (await ada.account())["devices"] if it["is_current"]]
    for page in phone, tablet:
        for path in f"account/passkeys/{own.id}", f"account/devices/{first}", "account":
            assert await page.confirm(linked) == 204
            assert (await page.ask("DELETE", path)).status == 403

    async with wire(url, token=phone.token) as socket:
        phone.token = (await socket.ask("revoke_keys", "welcome"))["token"]
    assert not await tablet.is_guest()
    assert await tablet.sign_in(linked) == 200

    laptop = Page(url)
    assert await laptop.sign_in(own) == 200
    async with wire(url, token=ada.token) as socket:
        await socket.ask("revoke_keys", "welcome")
    assert [await it.is_guest() for it in (phone, tablet, laptop)] == [False, False, True]
    assert await tablet.sign_in(linked) == 404
    assert (await laptop.ask("DELETE", f"account/devices/{first}")).status == 204
    assert not await ada.is_guest()


async def test_only_a_sign_in_that_works_puts_off_a_guests_expiry(start_node):
    node, url = await start_node()
    ada, store = await Page.of_new_guest(url), node.runtime.store
    passkey, key = await ada.save_passkey(), guest_key(ada.id)
    await store.put(key, await store.get(key), 600)
    for used, status in (Passkey(ada.id), 404), (passkey, 200):
        assert await Page(url).sign_in(used) == status
        [record] = [it async for it in store.records(key)]
        assert (record.ttl_s > 600) == (status == 200)
