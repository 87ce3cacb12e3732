"""The Python client stays in step with a server that sends what it does not know."""

import pytest

from tilerace_engine import Link, Settings


def on_second_seat(proxy, changes):
    """Replaces the update in which a second player sits down."""

    def edit(message):
        if message["type"] != "room" or len(message["room"]["seats"]) != 2:
            return message
        proxy.edit_message = lambda fields: fields
        return {"type": "taunt", "epoch": message["epoch"], **changes(message["seq"])}

    proxy.edit_message = edit


@pytest.mark.parametrize(
    ("changes", "snapshots"),
    [
        (lambda seq: {"seq": seq, "room": "other"}, 1),
        (lambda seq: {"seq": seq - 1}, 2),
        (lambda seq: {"seq": seq + 5}, 2),
        (lambda seq: {}, 2),
    ],
    ids=["the next number", "an old number", "a later number", "no number"],
)
async def test_an_unknown_message_takes_its_number(url, proxy, connect, changes, snapshots):
    types = []
    ada = await connect(proxy.url, on_message=lambda message: types.append(message.type))
    bo = await connect(url)
    await ada.create(Settings(Link()))
    on_second_seat(proxy, changes)
    await bo.join(ada.invite_link)
    await bo.ready()
    await ada.until(lambda: ada.room.seats[-1].ready)
    assert types.count("snapshot") == snapshots
    assert set(types) <= {"welcome", "pong", "pulse", "room", "snapshot"}


async def test_a_tournaments_unknown_rows_do_not_stop_its_page(proxy, connect):
    def edit(message):
        for row in message.get("rows", []):
            if row["name"] == "Bo":
                row["row"] = "team"
        return message

    host = await connect(proxy.url)
    tournament = await host.host_event("Cup", Link(), "single")
    await tournament.look("entrants")
    proxy.edit_message = edit
    for count, name in enumerate(["Ann", "Bo", "Cy"], 1):
        await tournament.add([name])
        await host.until(lambda count=count: len(tournament.rows) == count)
    ann, bo, cy = tournament.rows
    assert (ann.name, bo["row"], cy.name) == ("Ann", "team", "Cy")
