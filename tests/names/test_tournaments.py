"""Generated names in a tournament, and a host's rename and removal."""

import asyncio

import pytest
from msgspec.structs import replace

from tests.support.hosting import beat, hosted, until
from tests.support.matches import replay_of
from tests.support.processes import get
from tests.tournaments.simulation import HOST, INVITE, fold, guest, opened
from tilerace.domain.refusal import Refusal
from tilerace.tournaments.state import actions, decide, facts
from tilerace_engine.tournament import Single


class Log:
    """Each state is read from the whole log, as a new owner reads it."""

    def __init__(self, **terms):
        self.entries = [facts.encode(opened(Single(), **terms))]

    @property
    def state(self):
        return fold(self.entries)

    def names(self):
        return [entrant.name for entrant in self.state.entrants.listed]

    def add(self, fact):
        self.entries.append(facts.encode(fact))

    def sign_up(self, number, name):
        self.add(decide.sign_up(self.state, guest(number).player, INVITE, name, 0))

    def drop_out(self, number):
        self.add(decide.drop_out(self.state, guest(number).player, 0))

    def manage(self, action):
        self.add(decide.manage(self.state, HOST.player, str(len(self.entries)), action, 0))

    def switch(self, is_on):
        self.manage(actions.Edit(replace(self.state.terms, generated_names=is_on)))


def test_the_switch_replaces_only_the_names_that_people_typed():
    log = Log()
    log.manage(actions.Add(["Listed"]))
    for number, name in enumerate(["Typed A", "Typed B", "Typed C"]):
        log.sign_up(number, name)
    log.manage(actions.Rename(2, "Given"))
    log.drop_out(2)
    log.switch(True)
    listed, generated, given = log.names()
    assert (listed, given) == ("Listed", "Given")
    assert "Typed" not in generated + repr(log.state.activity)
    log.switch(False)
    assert log.names() == ["Listed", "Typed A", "Given"]


def test_signing_up_again_gives_no_other_generated_name():
    log = Log(generated_names=True)
    log.sign_up(0, "Typed")
    first = log.names()
    log.drop_out(0)
    log.sign_up(0, "Other")
    assert log.names() == first != ["Typed"]


@pytest.mark.parametrize("generated_names", [False, True])
def test_a_hosts_rename_and_removal_outlast_a_new_sign_up(generated_names):
    log = Log(generated_names=generated_names)
    log.sign_up(0, "Typed")
    log.manage(actions.Rename(0, "Given"))
    log.drop_out(0)
    log.sign_up(0, "Typed")
    assert log.names() == ["Given"]
    log.manage(actions.Withdraw(1, bar=True))
    with pytest.raises(Refusal) as refusal:
        log.sign_up(0, "Typed")
    assert refusal.value.code == "removed"


@pytest.mark.not_on_cluster
async def test_a_withdrawal_bars_nobody_unless_asked_as_in_release_1(start_node, connect):
    node, url = await start_node()
    _, cup = await hosted(connect, url, "single")
    ada = await connect(url, name="Ada")
    await ada.join(cup.invite_link)
    await cup.manage("withdraw", entrant=0)
    await until(ada, lambda: ada.event.you.entrant is None)
    await ada.join(cup.invite_link)
    assert (ada.event.you.entrant.entrant, node.runtime.store.format) == (1, 1)
    await cup.manage("withdraw", entrant=1, bar=True)
    assert node.runtime.store.format == 2
    with pytest.raises(Refusal, match="a host has removed you"):
        await ada.join(cup.invite_link)


async def test_no_page_export_or_replay_has_an_entrants_own_name(url, connect):
    host, cup = await hosted(connect, url, "single", generated_names=True)
    ada, bo = [await connect(url, name=f"Own {letter}") for letter in "AB"]
    for client in ada, bo:
        await client.join(cup.invite_link)
    names = [client.event.you.entrant.name for client in (ada, bo)]
    await cup.manage("start")
    await beat(ada, bo)
    await until(host, lambda: cup.state.phase == "finished")
    assert [it["name"] for it in (await replay_of(url, ada.room.id))["players"]] == names
    for part in "", "/standings.csv", "/matches.csv":
        _, body = await asyncio.to_thread(get, f"{url}/api/events/{cup.state.id}{part}")
        assert names[0].encode() in body
        assert b"Own" not in body
    assert ada.player.name == "Own A"
