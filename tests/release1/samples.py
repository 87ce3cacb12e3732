"""Collects the real bytes of each kind of fact and envelope from a Redis in use, for record.py."""

import msgpack

_LISTENER = "recorder"


class Samples:
    def __init__(self, client):
        self._client = client
        self._found = {}
        self._mail = client.pubsub(ignore_subscribe_messages=True)
        self._mail.psubscribe("tilerace:inbox:*")

    def collect(self):
        for source in "room", "event":
            for key in self._client.keys(f"tilerace:{{{source}:*}}:entries"):
                for entry in self._client.lrange(key, 0, -1):
                    self._keep(source, msgpack.unpackb(entry, strict_map_key=False))
        while message := self._mail.get_message():
            for envelope in msgpack.unpackb(message["data"]):
                self._keep("envelope", envelope)

    def provoke_rare_envelopes(self, room):
        """`Unknown` and `NotOwner` answer a node that is out of date, so act as one."""
        owner = self._client.hget("tilerace:owners", f"room:{room}").decode()
        logs = f"room:{room}", "room:gone"
        batch = [["Command", log, _LISTENER, 0, {"type": "ready"}] for log in logs]
        self._client.publish(f"tilerace:inbox:{owner}", msgpack.packb(batch))

    def lines(self):
        return [f"{name}: {data.hex()}" for name, data in sorted(self._found.items())]

    def _keep(self, source, fields):
        if fields[0] == "Delivery":
            variants = [(output[0], [*fields[:-1], [output]]) for output in fields[-1]]
        else:
            last = fields[-1] if isinstance(fields[-1], dict) else {}
            variants = [(last.get("type") or last.get("kind") or "", fields)]
        for variant, sample in variants:
            name, data = f"{source} {fields[0]} {variant}".strip(), msgpack.packb(sample)
            self._found[name] = min(self._found.get(name, data), data, key=len)
