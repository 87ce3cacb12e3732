from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.support.sockets import wire


async def who_is(url, token):
    async with wire(url, token=token) as socket:
        return socket.welcome["player"]["id"]


async def test_a_key_carries_a_guest_to_another_device_until_it_is_revoked(url):
    async with wire(url) as laptop, wire(url) as phone:
        me, stranger = laptop.welcome["player"]["id"], phone.welcome["player"]["id"]
        key = (await laptop.ask("share_guest", "guest_key"))["key"]
        assert await phone.refusal("become", key=key[:-1]) == "bad_key"
        assert (await phone.ask("rename", "welcome", name="Bo"))["player"]["id"] == stranger
        welcome = await phone.ask("become", "welcome", key=key)
        assert (welcome["player"]["id"], welcome["token"]) == (me, key)
        assert await who_is(url, key) == me

        assert (await laptop.ask("revoke_keys", "welcome"))["token"] is None
        # Unless it is closed first, the socket must at least get no new key.
        with suppress(ConnectionClosed):
            assert await phone.refusal("share_guest") == "bad_key"
        assert await phone.close_code() == 1012
        assert await who_is(url, key) != me
        assert await who_is(url, laptop.welcome["token"]) == me


async def test_whoever_has_a_key_can_revoke_it_but_cannot_lock_the_owner_out(url):
    async with wire(url) as laptop:
        me = laptop.welcome["player"]["id"]
        key = (await laptop.ask("share_guest", "guest_key"))["key"]
    async with wire(url, token=key) as phone:
        fresh = (await phone.ask("revoke_keys", "welcome"))["token"]
    tokens = key, fresh, laptop.welcome["token"]
    assert [await who_is(url, token) == me for token in tokens] == [False, True, True]


async def test_a_device_is_told_that_its_key_was_revoked(url):
    async with wire(url) as laptop:
        key = (await laptop.ask("share_guest", "guest_key"))["key"]
        assert (await laptop.ask("revoke_keys", "welcome"))["revocations"] == 1
    for token, was_revoked in (key, True), ("unknown", False), (laptop.welcome["token"], False):
        async with wire(url, token=token) as device:
            assert device.welcome["was_revoked"] == was_revoked


async def test_a_guests_own_key_does_not_replace_their_first_token(url):
    async with wire(url) as laptop:
        key = (await laptop.ask("share_guest", "guest_key"))["key"]
        welcome = await laptop.ask("become", "welcome", key=key)
        assert (welcome["player"], welcome["token"]) == (laptop.welcome["player"], None)


async def test_a_new_name_reconnects_only_the_devices_that_have_the_old_one(start_node):
    (_, url), (_, other_url) = await start_node(), await start_node()
    async with wire(url) as laptop, wire(other_url, token=laptop.welcome["token"]) as phone:
        await laptop.ask("rename", "welcome", name="Ada")
        assert await phone.close_code() == 1012
        await laptop.ask("ping", "pong")


async def test_a_new_name_reaches_another_device_on_each_store_and_after_a_restart(run_node):
    token = None
    for name in "Ada", "Ada L":
        async with run_node() as (_, url), wire(url, token=token) as laptop:
            token = token or laptop.welcome["token"]
            async with wire(url, token=token) as phone:
                await laptop.ask("rename", "welcome", name=name)
                assert await phone.close_code() == 1012
