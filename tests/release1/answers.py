"""What a node says about the recorded store, and whether a later node still says it."""

import json

from tests.support.processes import get
from tests.support.sockets import wire

# These depend on the moment, on who is connected, or on the build.
_PASSING = set("epoch seq version now deadline expected_by here presence client_build".split())


async def ask_about_store(url, ids):
    """By question. Nothing here changes the store."""
    answers = {}
    for name, room in ids["rooms"].items():
        async with wire(url, token=room["tokens"][0]) as socket:
            snapshot = await socket.ask("join", "snapshot", room=room["id"])
            if snapshot["game"] is not None:
                del snapshot["game"]["ms"]
            answers[f"room {name}"] = snapshot
    for name, tournament in ids["tournaments"].items():
        async with wire(url, token=tournament["host"]) as socket:
            for view in ("entrants", "standings", "done", "log"):
                page = await socket.ask("follow_event", "event", event=tournament["id"], view=view)
                answers[f"tournament {name}, {view}"] = page["rows"]
            answers[f"tournament {name}"] = page["event"]
            answers[f"tournament {name}, host"] = await socket.next("you")
            answers[f"tournament {name}, links"] = await socket.ask("list_links", "links")
    # A later client is offered more seats.
    async with wire(url, token=ids["device_key"], level=1) as socket:
        answers["welcome"] = socket.welcome
    finished = ids["tournaments"]["finished"]["id"]
    for path in (
        "leaderboards/link",
        f"players/{socket.welcome['player']['id']}",
        f"streams/{ids['stream_key']}",
        f"replays/{ids['replays']['link-series']}/playback",
        f"replays/{ids['uploaded_replay']}",
        f"events/{finished}",
    ):
        answers[f"/api/{path}"] = json.loads(get(f"{url}/api/{path}")[1])
    for sheet in ("standings.csv", "matches.csv"):
        text = get(f"{url}/api/events/{finished}/{sheet}")[1].decode()
        answers[sheet] = [line.split(",") for line in text.splitlines()]
    return _lasting(answers)


def differences(old, new, path="", lists_grow=False):
    """Where `new` lacks or changes a part of `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, old[key], new.get(key, "(missing)")) for key in old]
    elif isinstance(old, list) and isinstance(new, list):
        if len(new) < len(old) or (len(new) > len(old) and not lists_grow):
            return [f"{path}: had {len(old)} items, has {len(new)}"]
        pairs = list(zip(range(len(old)), old, new, strict=False))
    else:
        return [] if (type(old), old) == (type(new), new) else [f"{path}: was {old!r}, is {new!r}"]
    return [
        found
        for key, before, after in pairs
        for found in differences(before, after, f"{path}/{key}", lists_grow or _may_grow(key))
    ]


def _may_grow(key):
    return key == "choices" or str(key).endswith(".csv")


def _lasting(value):
    if isinstance(value, dict):
        return {key: _lasting(item) for key, item in value.items() if key not in _PASSING}
    return list(map(_lasting, value)) if isinstance(value, list) else value
