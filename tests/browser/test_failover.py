import asyncio

import pytest
from playwright.async_api import expect

from benchmarks.support.rig import Balancer
from tests.support.cut_off import SplitCluster
from tests.support.hosting import until
from tests.support.meeting import key_of_another_node
from tilerace.protocol import messages, requests
from tilerace.store.interface import StoreError
from tilerace_engine import Link, Settings

# The first socket goes to another node, and loses Ready. The second says hello only after that.
# Timers wait until then, or the page would give up on the second.
SOCKETS = """(key) => {
  window.sockets = [];
  const lost = Promise.withResolvers();
  holdTimers(1);
  lost.promise.then(() => holdTimers(-1));
  window.WebSocket = class extends WebSocket {
    constructor(url, protocol) {
      super(sockets.length ? url : url.replace(/via=.*/, `via=${key}`), protocol);
      sockets.push(this);
    }
    send(frame) {
      if (this !== sockets[0]) lost.promise.then(() => super.send(frame));
      else if (new TextDecoder().decode(frame).includes("ready")) lost.resolve();
      else super.send(frame);
    }
  };
}"""
NOTE_TROUBLE = """() => {
  window.trouble = 0;
  const note = () => (trouble += /Reconnecting|another tab/.test(document.body.textContent));
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
}"""


async def test_a_page_leaves_a_node_that_alone_has_lost_redis(open_tab, start_server, redis, stack):
    cluster = SplitCluster(start_server, redis, stack)
    tab = await open_tab(cluster.url)
    await tab.press("Play a bot", within="Match-3")
    await tab.page.wait_for_selector(".mine .played")
    cover = tab.page.get_by_role("heading", name="Reconnecting")
    cluster.cut_off_the_first()
    await expect(cover).to_be_visible()
    await cluster.start_the_second()
    await expect(cover).to_be_hidden()
    await tab.resign()
    await tab.sees("Rematch")


async def test_a_page_says_when_replicas_are_missing(open_tab, start_server, replicated_redis):
    primary, replica = replicated_redis
    tab = await open_tab(start_server("--redis", primary.url, "--wait-replicas", 1).url)
    await tab.press("Play a bot", within="Match-3")
    await tab.page.wait_for_selector(".mine .played")
    reason = tab.page.get_by_text("second copy of each move")
    replica.freeze()
    await expect(reason).to_be_visible()
    replica.thaw()
    await expect(reason).to_be_hidden()


@pytest.fixture
async def far_guest(open_tab, start_node, stack, connect):
    """A page in a lobby of another node. It moves there once Ready is pressed."""
    nodes = [(await start_node())[0] for _ in range(2)]
    stack.callback((balancer := await asyncio.to_thread(Balancer, nodes)).kill)
    host = await connect(balancer.url, on_message=(heard := []).append)
    await host.create(Settings(Link(rows=1, columns=2)))
    key = await key_of_another_node(balancer.url, host)
    tab = await open_tab("about:blank")
    await tab.page.add_init_script(f"({SOCKETS})({key!r})")
    await tab.page.goto(host.invite_link)
    await host.until(lambda: len(host.room.seats) == 2)
    heard.clear()
    return tab, nodes, host, heard


async def test_a_page_whose_join_fails_as_it_moves_joins_again(far_guest):
    tab, nodes, host, _ = far_guest
    [handlers] = [node.handlers.slow for node in nodes if node.rooms.running]
    join = handlers[requests.Join]

    async def fail_once(context, _):
        handlers[requests.Join] = join
        # Any other answer stops the page's search for a healthy node, which would rescue it.
        asyncio.get_running_loop().call_soon(context.send, messages.SeatList([], []))
        raise StoreError

    handlers[requests.Join] = fail_once
    await tab.press("Ready")
    await until(host, lambda: host.room.seats[1].ready)


async def test_a_page_moves_to_its_rooms_node_unnoticed(far_guest):
    tab, nodes, host, heard = far_guest
    await tab.page.evaluate(NOTE_TROUBLE)
    await tab.press("Ready")
    await host.until(lambda: host.room.seats[1].ready)
    await tab.page.wait_for_function("() => sockets[0].readyState > WebSocket.OPEN")

    def count_relayed():
        return sum(node.runtime.metrics.read("relayed_requests_total") for node in nodes)

    relayed = count_relayed()
    await host.ready()
    await expect(tab.page.locator(".mine .played")).to_be_focused()
    await tab.click((0, 0), (0, 1))
    await host.until(lambda: host.room.result)
    assert host.room.result.places == [2, 1]
    assert count_relayed() == relayed
    assert await tab.page.evaluate("[sockets.length, trouble]") == [2, 0]
    assert all(all(it.presence.online) for it in heard if isinstance(it, messages.Pulse))
