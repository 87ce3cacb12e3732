import asyncio
from contextlib import closing
from html.parser import HTMLParser
from http.client import HTTPConnection
from urllib.parse import urlsplit

from msgspec.structs import replace

from tests.support.patience import PATIENCE_S

HOSTILE = '"><script>a()</script>&amp; {game} {build}, A;B \\n 杯'


async def edit(cup, **changes):
    await cup.manage("edit", terms=replace(cup.state.terms, **changes))


async def fetch(address, **headers):
    """The reply, with its `body`."""

    def ask():
        parts = urlsplit(address)
        with closing(HTTPConnection(parts.netloc, timeout=PATIENCE_S)) as connection:
            path = address.removeprefix(f"http://{parts.netloc}")
            sent = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("GET", path, headers=sent)
            reply = connection.getresponse()
            reply.body = reply.read()
            return reply

    return await asyncio.to_thread(ask)


class Head(HTMLParser):
    """A page as a chat app reads it."""

    def __init__(self, body):
        super().__init__()
        self.tags, self.elements = {}, []
        self.feed(body.decode())

    def handle_starttag(self, tag, attrs):
        self.elements.append(tag)
        fields = dict(attrs)
        if "content" in fields:
            self.tags[fields.get("property") or fields["name"]] = fields["content"]

    def handle_data(self, data):
        if self.elements[-1:] == ["title"]:
            self.tags.setdefault("title", data)


async def tags_of(address, **headers):
    reply = await fetch(address, **headers)
    assert reply.status == 200
    return Head(reply.body).tags
