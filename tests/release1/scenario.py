"""Fills a store with one of everything, through two nodes, for record.py."""

import asyncio
from itertools import cycle

from msgspec.structs import replace

from tests.release1.playing import finished, go_to_match, move, play_to_goal, win_next_match
from tests.support.processes import get, tilerace
from tests.support.sockets import wire
from tilerace.client import Client
from tilerace_engine import Link, Match3, Settings

# The limit is an hour, so that a slow test does not run out of time.
RULES = {
    "link": Link(rows=2, columns=4, patterns=3, gravity="down", seconds=3600),
    "match3": Match3(mode="moves", moves=3, rows=5, columns=6, seconds=3600),
}


class Scenario:
    def __init__(self, urls, store_options, stack):
        self.ids = {"rooms": {}, "tournaments": {}, "replays": {}}
        self._url, self._urls = urls[0], cycle(urls)
        self._store_options = store_options
        self._stack = stack

    async def play(self):
        ada, wei = await self._guests("Ada", "郑伟")
        await asyncio.gather(
            *map(self._finished_matches, RULES),
            self._ratings(ada, wei),
            self._finished_tournament(),
            self._arena(),
            self._deleted_tournament(),
            self._stopped_tournament(),
        )
        await asyncio.gather(self._lobby(), self._live_match3(), self._running_tournament())
        await self._keys_and_upload(ada)
        # Last, since a rated match has a short limit.
        await asyncio.gather(ada.seek("link", "quick"), wei.seek("link", "quick"))
        await ada.until(lambda: ada.racing)
        await wei.until(lambda: wei.racing)
        await asyncio.gather(move(ada, 12), move(wei, 5))
        self._note_room("rated link", ada, wei)

    async def _finished_matches(self, game):
        rules, replays = RULES[game], self.ids["replays"]
        host, guest = await self._guests("Cy", "Di")
        await _start(Settings(rules, first_to=2, hints=1, paced=False), host, guest, seed="连 é")
        for leader, other in (host, guest), (guest, host), (host, guest):
            await other.until(lambda c=other: c.racing)
            await move(other)
            await play_to_goal(leader)
            if game == "match3":
                await other.resign()
            await other.until(lambda c=other: not c.racing)
        replays[f"{game}-series"] = series = await finished(host)

        await _start(Settings(rules, seats=3), host, guest, bot_level=1)
        await move(host)
        await asyncio.gather(host.resign(), guest.resign())
        replays[f"{game}-resignation"] = await finished(host)

        await host.race_ghost(series, seat=0)
        await host.ready()
        await play_to_goal(host)
        replays[f"{game}-ghost"] = await finished(host)

        await _start(Settings(rules, seats=1), host)
        await move(host)
        await host.resign()
        replays[f"{game}-solo-resignation"] = await finished(host)

        await _start(Settings(replace(rules, seconds=2), seats=1), host)
        await move(host)
        replays[f"{game}-solo-time-out"] = await finished(host)
        await asyncio.gather(host.leave(), guest.leave())

    async def _ratings(self, winner, loser):
        """Ten matches put a player on the leaderboard."""
        for _ in range(10):
            await asyncio.gather(winner.seek("link", "quick"), loser.seek("link", "quick"))
            await loser.until(lambda: loser.racing)
            await loser.resign()
            await winner.until(lambda: winner.room.new_ratings)
        self.ids["replays"]["link-rated"] = winner.room.id
        await asyncio.gather(winner.rematch(), loser.rematch())
        await loser.until(lambda: loser.racing)
        await loser.resign()

    async def _keys_and_upload(self, client):
        async with wire(self._url, token=client.token) as socket:
            self.ids["guest"] = client.player.id
            self.ids["device_key"] = (await socket.ask("share_guest", "guest_key"))["key"]
            self.ids["stream_key"] = (await socket.ask("share_stream", "stream_key"))["key"]
            await socket.upload(
                get(f"{self._url}/api/replays/{self.ids['replays']['match3-ghost']}")[1]
            )
            self.ids["uploaded_replay"] = (await socket.ask("open_replay", "replay_opened"))["id"]
        [banned] = await self._guests("Rude")
        self.ids["banned"] = banned.token
        await self._admin("ban", banned.player.id)

    async def _lobby(self):
        host, removed = await self._guests("Eve", "Fay")
        await host.create(Settings(RULES["link"], seats=3))
        await removed.join(host.invite_link)
        self._note_room("lobby", host)
        self.ids["lobby_invite"] = host.invite_link.rpartition("/")[2]
        self.ids["removed"] = removed.token
        rules = {"game": "link", "rows": 3, "columns": 3, "map": "#.#\n###\n.#."}
        async with wire(next(self._urls), token=host.token) as socket:
            await socket.ask("rename", "welcome", name="Eva")
            await socket.ask("join", "snapshot", room=self.ids["rooms"]["lobby"]["id"])
            await socket.ask("remove", "room", player=removed.player.id)
            await socket.ask("configure", "room", settings={"rules": rules, "seats": 3})
            await socket.ask("choose_seed", "room", seed="lobby")
            await socket.ask("set_access", "room", access={"public": True, "delay_s": 5})
            await socket.ask("add_bot", "room", level=1)
            await socket.ask("ready", "room")

    async def _live_match3(self):
        """In the second game of a series, with a hint used and a move refused."""
        host, guest = await self._guests("Gus", "Hal")
        settings = Settings(RULES["match3"], first_to=2, hints=2)
        await _start(settings, host, guest, public=True, delay_s=120)
        await guest.resign()
        for client in host, guest:
            await client.until(lambda c=client: c.racing and c.game.number == 1)
        await move(host, 2)
        async with wire(next(self._urls), token=guest.token) as socket:
            await socket.ask("join", "snapshot", room=host.room.id)
            await socket.ask("hint", "hint", game=1)
            await socket.ask("move", "refused", game=1, n=0, tiles=[0, 0])
        self._note_room("match3", host, guest)

    async def _running_tournament(self):
        """A Swiss of two rounds. Of the first, one match is over and one is in mid-game."""
        _, event = await self._host("running", "swiss", rounds=2, public=True)
        await event.add(names := ["Ida", "Jo", "Kit", "李娜"])
        links, entrants = await event.personal_links(), await self._guests(*names)
        for name, client in zip(names, entrants, strict=True):
            await client.join(links[name])
        await event.manage("announce", text="Good luck")
        await event.manage("start")
        ida, jo, kit, li = entrants
        await asyncio.gather(go_to_match(jo), go_to_match(li), win_next_match(ida, kit))
        await jo.until(lambda: jo.racing)
        await move(jo)
        self._note_room("tournament match", jo, li)
        self.ids["tournaments"]["running"]["tokens"] = [client.token for client in entrants]

    async def _finished_tournament(self):
        """A round robin in which nearly every action of a host is used."""
        host, event = await self._host("finished", "round-robin", check_in=True)
        manage = event.manage
        mo, ned, quitter, cohost = await self._guests("Mo", "Ned", "Oz", "Pam")
        for client in mo, ned, quitter:
            await client.join(event.invite_link)
        await cohost.join(f"{event.link}#{event.you.host_key}")
        await ned.event.check_in(False)
        await ned.event.check_in()
        async with wire(next(self._urls), token=quitter.token) as socket:
            await socket.ask("follow_event", "you", event=event.id)
            await socket.ask("drop_out", "you")
        await event.add(["Late", "Gone"])
        await manage("add_bots", count=1, level=2)
        await event.look("entrants")
        await host.until(lambda: "Bot 1" in [row.name for row in event.rows])
        numbers = {row.name: row.entrant for row in event.rows}
        await manage("withdraw", entrant=numbers["Gone"])
        await manage("substitute", entrant=numbers["Bot 1"], name="=Sub")
        await manage("reissue", entrant=numbers["Late"])
        await manage("rename", entrant=numbers["Late"], name="Later")
        await manage("reorder", entrant=numbers["Ned"], to=0)
        await manage("revoke_hosts")
        await manage("edit", terms=replace(event.state.terms, name="Winter 杯"))
        await manage("start")

        await mo.until(lambda: mo.event.room_link)
        match, room = mo.event.you.match.key, mo.event.you.match.room
        await self._admin("close", room)
        await mo.until(lambda: room not in (mo.event.room_link or room))
        await manage("pause")
        await manage("replay", match=match)
        await manage("extend", match=match, seconds=60)
        await manage("resume")
        await manage("forfeit", match=match, winner=1)
        await manage("correct", match=match, result={"winner": 0, "games": [1, 0]})
        await host.until(lambda: event.state.phase == "finished")
        await self._admin("rename", mo.player.id, "Moira")

    async def _arena(self):
        host, event = await self._host("arena", "arena", minutes=1)
        await event.add(["Ray", "Sam", "Tom"])
        await event.manage("start")
        await host.until(lambda: event.state.phase == "running")
        await event.manage("disqualify", entrant=2)
        await host.until(lambda: event.state.phase == "finished")

    async def _stopped_tournament(self):
        host, event = await self._host("stopped", "swiss", rounds=2, check_in=True)
        await event.add(["Uma"])
        await event.manage("add_bots", count=4)
        await event.manage("start")
        await host.until(lambda: event.state.phase == "running")
        await event.manage("admit", entrant=0)
        await event.manage("end")

    async def _deleted_tournament(self):
        host, event = await self._host("deleted", "single", wait_s=1)
        await event.add(["Val", "Wes"])
        await event.manage("start")
        await host.until(lambda: event.state.phase == "finished")
        await event.manage("delete")
        del self.ids["tournaments"]["deleted"]

    async def _host(self, name, kind, **terms):
        [host] = await self._guests("Host")
        terms = {"seeding": "listed", "wait_s": 3600, **terms}
        event = await host.host_event("Cup", RULES["link"], kind, **terms)
        self.ids["tournaments"][name] = {"id": event.id, "host": host.token}
        return host, event

    async def _guests(self, *names):
        clients = [Client(next(self._urls), name=name) for name in names]
        return [await self._stack.enter_async_context(client) for client in clients]

    async def _admin(self, *arguments):
        done = await asyncio.to_thread(tilerace, "admin", *arguments, *self._store_options)
        assert done.returncode == 0, done.stderr

    def _note_room(self, name, *clients):
        self.ids["rooms"][name] = {"id": clients[0].room.id, "tokens": [c.token for c in clients]}


async def _start(settings, host, *guests, bot_level=None, **options):
    await host.create(settings, **options)
    for guest in guests:
        await guest.join(host.invite_link)
    if bot_level is not None:
        await host.add_bot(bot_level)
    await asyncio.gather(*(client.ready() for client in (host, *guests)))
    for client in host, *guests:
        await client.until(lambda c=client: c.racing)
