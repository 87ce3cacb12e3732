"""No public list shows a name that the filter catches, and the operator may change the filter."""

import asyncio
import json

import pytest

from tests.support.club import Club
from tests.support.daily import try_daily
from tests.support.hosting import ONE_PAIR, until
from tests.support.matches import json_at, start
from tests.support.patience import PATIENCE_S
from tests.support.processes import complaint, tilerace
from tests.support.solo import recorded
from tilerace.cli.serve.name_options import read_words
from tilerace.players.name_filter import NameFilter
from tilerace.solo.recordings import Recordings
from tilerace_engine import Link, Settings

RUDE = "Big Shit"


def names_in(reply):
    found = set()
    json.loads(json.dumps(reply), object_hook=lambda it: found.add(it.get("name")))
    return found


async def once_filled(url, key):
    """A node posts its public matches and tournaments now and then."""
    async with asyncio.timeout(PATIENCE_S):
        while not (found := (await json_at(url))[key]):
            await asyncio.sleep(0.05)
    return found


async def test_every_public_list_shows_the_same_stand_in(start_node, connect):
    node, url = await start_node()
    rude, ada = await connect(url, name=RUDE), await connect(url, name="Ada")
    stand_in = NameFilter().public_name(rude.player.id, RUDE)
    assert rude.player.name == RUDE != stand_in

    club = Club(store := node.runtime.store)
    await club.earn_places(rude.player.id)
    await club.beat(ada.player.id, rude.player.id)
    await Recordings(store).record(await recorded(store, rude.player.id))
    await try_daily(url, rude, moves=2)
    await start(rude, await connect(url), Settings(Link()), public=True)

    await once_filled(f"{url}/api/live", "matches")

    of_ada = f"players/{ada.player.id}"
    paths = ["leaderboards/link", "daily", "daily/link", "live", "recordings/link"]
    paths += f"players/{rude.player.id}", of_ada, f"{of_ada}/matches", f"{of_ada}/rivals"
    for path in paths:
        names = names_in(await json_at(f"{url}/api/{path}", ada.token))
        assert names & {RUDE, stand_in} == {stand_in}, path


async def test_a_listed_tournament_hides_rude_words_and_tells_its_host(url, connect):
    host, rude = await connect(url), await connect(url, name=RUDE)
    cup = await host.host_event("The shit cup", ONE_PAIR, "single", public=True, description=RUDE)
    await rude.join(cup.invite_link)
    assert rude.event.you.entrant.name == NameFilter().public_name(rude.player.id, RUDE)
    await until(host, lambda: cup.you.listed_as)
    assert (cup.you.listed_as, rude.event.you.listed_as) == ("The ••• cup", None)

    [terms] = [it["terms"] for it in await once_filled(f"{url}/api/events", "events")]
    assert (terms["name"], terms.get("description")) == ("The ••• cup", None)


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ([], {"Voldemort"}),
        (["--no-name-filter"], {"Voldemort", RUDE}),
        (["--blocked-words", "blocked", "--allowed-words", "allowed"], {RUDE}),
    ],
)
async def test_the_operator_changes_the_filter(start_server, connect, tmp_path, options, shown):
    (tmp_path / "blocked").write_text("voldemort\n")
    (tmp_path / "allowed").write_text("shit\n")
    options = [it if it.startswith("--") else tmp_path / it for it in options]
    url = start_server("--data", tmp_path / "data", *options).url
    guests = [await connect(url, name=name) for name in ("Voldemort", RUDE)]
    profiles = [await json_at(f"{url}/api/players/{it.player.id}") for it in guests]
    assert names_in(profiles) & {"Voldemort", RUDE} == shown


def test_a_file_of_words_is_read_as_a_spreadsheet_saves_it(tmp_path, capsys):
    text = '# ours\r\n"Mr Smith";;\r\n\r\n校长，老班 # teachers\r\nRoom 101\tBoo\r\n'
    (file := tmp_path / "words.csv").write_text(text, "utf-16", newline="")
    assert read_words(str(file)) == ["Mr Smith", "校长", "老班", "Boo"]
    assert "line 5: 'Room 101' is skipped" in capsys.readouterr().err


@pytest.mark.slow
def test_a_file_that_cannot_be_read_stops_the_node(tmp_path):
    done = tilerace("serve", "--port", 0, "--data", tmp_path, "--blocked-words", tmp_path / "no")
    assert "cannot read" in complaint(done)
