"""Starts Firefox and WebKit, and gives both the same few commands.

Playwright drives only its own builds of them, and Selenium needs geckodriver, which Debian lacks.
So Firefox is spoken to in WebDriver BiDi, and WebKit in classic WebDriver.
"""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import count

from websockets.asyncio.client import connect

from tests.support.matches import eventually
from tests.support.patience import PATIENCE_S
from tests.support.processes import free_port

FIREFOX_PREFERENCES = {
    # No name resolves, so Firefox cannot call home. The tests' addresses are numbers.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "browser.backup.enabled": False,
    "nimbus.rollouts.enabled": False,
    "dom.w3c_touch_events.enabled": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


@contextmanager
def running(programs, *arguments, home, **environment):
    """The first of these programs that is installed. Gives the file that has its output."""
    program = next(filter(None, map(shutil.which, programs)), None)
    assert program, f"{programs[0]} was not found: `python3 run.py test` installs it"
    log = home / f"{programs[0]}.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [program, *map(str, arguments)],
            env={"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8", **environment},
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        yield log
    finally:
        # An X server removes its socket only if it is asked to stop.
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(PATIENCE_S)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


async def printed(log, pattern):
    await eventually(lambda: re.search(pattern, log.read_text(), re.MULTILINE))
    return re.search(pattern, log.read_text(), re.MULTILINE)[1]


class Firefox:
    has_touch = True

    def __init__(self, socket):
        self._socket, self._ids, self._context = socket, count(), None

    @classmethod
    @asynccontextmanager
    async def start(cls, home):
        lines = [f'user_pref("{k}", {json.dumps(v)});' for k, v in FIREFOX_PREFERENCES.items()]
        (home / "user.js").write_text("\n".join(lines))
        options = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0"]
        options.append("about:blank")
        programs = ["firefox-esr", "firefox"]
        with running(programs, *options, home=home, MOZ_CRASHREPORTER_DISABLE="1") as log:
            address = await printed(log, r"BiDi listening on (\S+)\n")
            patient = {"open_timeout": PATIENCE_S, "ping_interval": None, "max_size": None}
            async with connect(f"{address}/session", proxy=None, **patient) as socket:
                firefox = cls(socket)
                await firefox._send("session.new", capabilities={})
                tab = await firefox._send("browsingContext.create", type="tab")
                firefox._context = tab["context"]
                yield firefox

    async def go(self, address):
        await self._in_tab("browsingContext.navigate", url=address, wait="complete")

    async def evaluate(self, expression):
        """The expression's value is a string."""
        target = {"context": self._context}
        done = await self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return done["result"]["value"]

    async def perform(self, source):
        await self._in_tab("input.performActions", actions=[source])

    async def resize(self, viewport):
        await self._in_tab("browsingContext.setViewport", viewport=viewport)

    async def screenshot(self):
        return (await self._in_tab("browsingContext.captureScreenshot"))["data"]

    async def forget_cookies(self):
        await self._send("storage.deleteCookies")

    async def _in_tab(self, method, **params):
        return await self._send(method, context=self._context, **params)

    async def _send(self, method, **params):
        command = {"id": next(self._ids), "method": method, "params": params}
        await self._socket.send(json.dumps(command))
        async with asyncio.timeout(PATIENCE_S):
            # The answer to a command that timed out may still come.
            while (message := json.loads(await self._socket.recv()))["id"] != command["id"]:
                pass
        assert message["type"] == "success", f"{method}: {message['message']}"
        return message["result"]


class WebKit:
    has_touch = False
    """The driver of WebKitGTK has only a mouse."""

    def __init__(self, port):
        self._port, self._session = port, "/session"

    @classmethod
    @asynccontextmanager
    async def start(cls, home):
        screen = ["-displayfd", 1, "-screen", 0, "1400x1000x24", "-nolisten", "tcp"]
        with running(["Xvfb"], *screen, home=home) as log:
            display, port = await printed(log, r"^(\d+)\n"), free_port()
            environment = {
                "DISPLAY": f":{display}",
                "NO_AT_BRIDGE": "1",
                # With no graphics card, compositing costs more than all the rest.
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            with running(["WebKitWebDriver"], f"--port={port}", home=home, **environment):
                webkit = cls(port)
                await webkit._open_session()
                try:
                    yield webkit
                finally:
                    await webkit._send("DELETE", "")

    async def go(self, address):
        await self._send("POST", "/url", url=address)

    async def evaluate(self, expression):
        return await self._send("POST", "/execute/sync", script=f"return {expression}", args=[])

    async def perform(self, source):
        await self._send("POST", "/actions", actions=[source])

    async def resize(self, viewport):
        toolbar = await self.evaluate("outerHeight - innerHeight")
        width, height = viewport["width"], viewport["height"] + toolbar
        await self._send("POST", "/window/rect", width=width, height=height)

    async def screenshot(self):
        """The driver waits for the next paint, so a page that is at rest must be kept painting."""
        faint = "{ opacity: [1, 0.99] }, { duration: 1000, iterations: Infinity }"
        await self.evaluate(f"void (window.painting = document.body.animate({faint}))")
        picture = await self._send("GET", "/screenshot")
        await self.evaluate("painting.cancel()")
        return picture

    async def forget_cookies(self):
        await self._send("DELETE", "/cookie")

    async def _open_session(self):
        async with asyncio.timeout(PATIENCE_S):
            while True:
                try:
                    session = await self._send("POST", "", capabilities={})
                    break
                except ConnectionRefusedError:
                    await asyncio.sleep(0.05)
        self._session += f"/{session['sessionId']}"

    async def _send(self, method, path, **body):
        def request():
            with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_S)) as driver:
                driver.request(method, self._session + path, json.dumps(body) if body else None)
                response = driver.getresponse()
                return response.status, json.load(response)["value"]

        status, value = await asyncio.to_thread(request)
        assert status == 200, f"{path}: {value}"
        return value
