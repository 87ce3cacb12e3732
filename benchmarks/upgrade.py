"""Upgrades from release 1 and rolls back, during play. It exits with 1 if a check fails.

python -m benchmarks.upgrade [COMMIT_OR_CHECKOUT] [--matches 10]

First a lone node is upgraded by the documented steps, on each store. Then two nodes share a Redis.
Each match has a player on either node, so they relay to each other.
"""

import asyncio
import json
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from random import Random
from signal import SIGKILL, SIGTERM, Signals

from benchmarks.soak.audit import Damage, audit_room
from benchmarks.soak.fault import hold_writes
from benchmarks.soak.parties import Party
from benchmarks.soak.players import Player, PlayerRecord, by_room
from benchmarks.support.arguments import new_parser
from benchmarks.support.releases import RELEASE_1, SOURCE_HELP, install
from benchmarks.support.rig import (
    PATIENCE_S,
    TILERACE,
    RedisServer,
    Server,
    clean_environment,
    get,
    temporary_folder,
)
from tilerace.client import Client, Refusal
from tilerace_engine import Link, Settings
from tilerace_engine.race.replay import read_replay

_SOLO = Settings(Link(), seats=1)
_TOURNAMENT_RULES = Link(rows=8, columns=10, patterns=12)
_TOURNAMENT_S = 600


def check(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE_S):
        while not condition():  # noqa: ASYNC110 - it watches other processes
            await asyncio.sleep(0.05)


async def stop(node: Server, signal: Signals = SIGTERM) -> None:
    node.process.send_signal(signal)
    await asyncio.to_thread(node.process.wait)


async def start(node: Server, command: Sequence[str]) -> None:
    node.command = command
    await asyncio.to_thread(node.start)


def _records(players: Iterable[Player]) -> list[PlayerRecord]:
    return [record for player in players for record in player.records]


def _moves(players: Iterable[Player]) -> int:
    return sum(record.acknowledged_moves() for record in _records(players))


class Traffic:
    """Matches and a tournament, whose players record what was acknowledged."""

    def __init__(self, nodes: Sequence[Server]) -> None:
        self._nodes = nodes
        self._parties: list[Party] = []
        self._entrants: list[Player] = []
        self._stopping = asyncio.Event()

    async def start(self, matches: int, tasks: asyncio.TaskGroup, stack: AsyncExitStack) -> None:
        """The first node owns the tournament."""
        urls = [node.url for node in self._nodes]
        self._host = await stack.enter_async_context(Client(urls[0], patience_s=120))
        self._tournament = await self._host.host_event(
            "Upgrade", _TOURNAMENT_RULES, "round-robin", twice=True, wait_s=3600
        )
        for number in range(4):
            entrant = Player(urls[number % 2], Random(number), f"Entrant {number}")
            self._entrants.append(entrant)
            await stack.enter_async_context(entrant.client)
            await entrant.client.join(self._tournament.invite_link or "")
            tasks.create_task(entrant.play_tournament())
        await self._tournament.manage("start")
        for number in range(matches):
            places = urls[number % 2], urls[1 - number % 2]
            tasks.create_task(self._keep_racing(places, Random(number)))

    async def restart(self, node: Server, command: Sequence[str], what: str) -> None:
        """For a lone node, whose matches wait until it is back."""
        await self.until_all_play()
        await stop(node)
        epochs = [(it, it.epoch) for it in _records(self._players()) if it.epoch]
        await start(node, command)
        await self.until_all_play()
        resumed = {it.room for it, epoch in epochs if it.epoch > epoch}
        in_tournament = resumed & {it.room for it in _records(self._entrants)}
        check(
            in_tournament and resumed > in_tournament,
            f"{what}: {len(resumed)} matches went on, {len(in_tournament)} in the tournament",
        )

    async def hand_over(
        self, redis: RedisServer, leaving: Server, signal: Signals, what: str
    ) -> None:
        [staying] = (node for node in self._nodes if node is not leaving)
        await self.until_all_play()
        owners = redis.owners()
        rooms = {room for room, owner in owners.items() if owner == leaving.node}
        affected = [record for record in _records(self._players()) if record.room in rooms]
        in_flight = len(await hold_writes([redis], lambda: affected))
        await stop(leaving, signal)
        await until(lambda: set(redis.owners().values()) == {staying.node})
        epochs = [(it, it.epoch) for it in affected if it.epoch]
        await until(lambda: any(it.epoch > epoch for it, epoch in epochs))
        tournament = f"event:{self._tournament.id}"
        check(
            in_flight and owners.get(tournament) == leaving.node,
            f"{what}, by {signal.name}: the tournament and {len(rooms - {tournament})} rooms "
            f"passed, with {in_flight} moves in flight",
        )

    async def until_all_play(self) -> None:
        """Until matches and the tournament's matches have gone on through the running nodes."""
        matches, tournament = _moves(self._racers()), _moves(self._entrants)
        await until(lambda: _moves(self._racers()) >= matches + 10)
        await until(lambda: _moves(self._entrants) >= tournament + 10)

    async def finish(self) -> None:
        await self._host.until(lambda: self._tournament.state.phase == "finished")
        self._stopping.set()

    def audit(self) -> None:
        url, records = self._nodes[0].url, _records(self._players())
        moves, damage = _moves(self._players()), Damage()
        for room, theirs in by_room(records).items():
            status, body = get(f"{url}/api/replays/{room}")
            audit_room(theirs, read_replay(body.decode()) if status == 200 else None, damage)
        found = {name: count for name, count in asdict(damage).items() if count} or "no damage"
        check(not damage.total(), f"{len(records) // 2} matches, {moves:,} moves: {found}")
        results = json.loads(get(f"{url}/api/events/{self._tournament.id}")[1])
        counted = sorted(match["room"] or "" for match in results["matches"])
        played = {record.room for record in _records(self._entrants)}
        check(
            len(counted) == 12 and played.issuperset(counted),
            "the tournament reached its podium, with each of its 12 matches played",
        )

    async def _keep_racing(self, urls: Sequence[str], random: Random) -> None:
        while not self._stopping.is_set():
            self._parties.append(party := Party(urls, random, self._stopping))
            await party.play(Party.race)

    def _racers(self) -> list[Player]:
        return [player for party in self._parties for player in party.players]

    def _players(self) -> list[Player]:
        return self._racers() + self._entrants


@asynccontextmanager
async def playing(first: Server, second: Server, matches: int) -> AsyncIterator[Traffic]:
    """After the block, the matches and the tournament are played to their ends and audited."""
    traffic = Traffic([first, second])
    async with (
        AsyncExitStack() as stack,
        asyncio.timeout(_TOURNAMENT_S),
        asyncio.TaskGroup() as tasks,
    ):
        await traffic.start(matches, tasks, stack)
        yield traffic
        await traffic.finish()
    traffic.audit()


async def upgrade_alone(node: Server, store: Sequence[str], matches: int) -> None:
    """The steps of docs/deploying.md: an export, and a restart as the new release."""
    backup = node.log_file.with_suffix(".jsonl")
    async with playing(node, node, matches) as traffic:
        await traffic.until_all_play()
        export = await asyncio.create_subprocess_exec(
            *node.command, "export", backup, *store, env=clean_environment()
        )
        check(await export.wait() == 0, "release 1 is exported during play")
        await traffic.restart(node, TILERACE, f"a lone node with {store[0]} is upgraded")
    await stop(node)


async def upgrade_and_roll_back(
    redis: RedisServer, first: Server, second: Server, old: Sequence[str], matches: int
) -> None:
    async with playing(first, second, matches) as traffic:
        for signal in SIGTERM, SIGKILL:
            await traffic.hand_over(redis, first, signal, "release 1 to this one")
            await start(first, old)
            await traffic.hand_over(redis, second, signal, "this one to release 1")
            await start(second, TILERACE)
        await traffic.hand_over(redis, first, SIGTERM, "the upgrade's last node")
        await start(first, TILERACE)
        await traffic.until_all_play()
        await asyncio.gather(stop(first), stop(second))
        await asyncio.gather(start(first, old), start(second, old))
        await traffic.until_all_play()
        print("ok: after a rollback of both nodes, play goes on", flush=True)


async def play_solo(node: Server) -> str:
    """Gives the outcome of a solo game that is resigned, or the error that refused it."""
    async with Client(node.url) as client:
        try:
            await client.create(_SOLO)
        except Refusal as refusal:
            return refusal.code
        await client.ready()
        await client.until(lambda: client.racing)
        await client.resign()
        await client.until(lambda: client.room.result)
        return client.room.games[0].outcome


def check_refused(
    old: Sequence[str], store: Sequence[str], contents: Callable[[], Mapping[object, object]]
) -> None:
    before = contents()
    done = subprocess.run(
        [*old, "serve", "--port", "0", *store],
        capture_output=True,
        text=True,
        env=clean_environment(),
        timeout=PATIENCE_S,
    )
    check(
        done.returncode == 2 and "format 2" in done.stderr,
        f"release 1 refuses: {done.stderr.strip()}",
    )
    check(before and contents() == before, "release 1 left the store untouched")


async def raise_format_on_redis(
    redis: RedisServer, first: Server, second: Server, old: Sequence[str]
) -> None:
    await stop(second)
    await start(second, TILERACE)
    check(await play_solo(second) == "upgrading", "beside release 1, a solo room gets `upgrading`")
    await stop(first)
    check(await play_solo(second) == "ended", "once release 1 has stopped, it is played")
    await stop(second)
    # A key that expired in the meantime would look like a change.
    for key in redis.client.scan_iter():
        redis.client.persist(key)

    def contents() -> dict[object, object]:
        return {
            key: (redis.client.dump(key), redis.client.ttl(key)) for key in redis.client.scan_iter()
        }

    check_refused(old, ["--redis", redis.url], contents)


async def raise_format_on_embedded(node: Server, data: Path, old: Sequence[str]) -> None:
    async with Client(node.url) as host:
        await host.create(Settings(Link()))
        await stop(node)
        await start(node, old)
        async with Client(node.url) as guest:
            await guest.join(host.invite_link or "")
            check(guest.seat == 1, "after a rollback of the embedded store, its lobby is open")
    await stop(node)
    await start(node, TILERACE)
    check(await play_solo(node) == "ended", "on the embedded store, a solo room is played")
    await stop(node)
    check_refused(
        old, ["--data", str(data)], lambda: {it: it.read_bytes() for it in data.glob("*.sqlite3*")}
    )


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("source", nargs="?", default=RELEASE_1, help=SOURCE_HELP)
    parser.add_argument("--matches", type=int, default=10, help="at a time: %(default)s")
    options = parser.parse_args()
    with temporary_folder() as folder, ExitStack() as stack:
        old, nodes = install(options.source, folder), list[Server]()
        redis = stack.enter_context(RedisServer(folder, "--appendfsync", "always"))

        def new_node(command: Sequence[str], *store: object) -> Server:
            log_file = folder / f"node-{len(nodes)}.log"
            nodes.append(node := Server(log_file, *store, "--limit", "cpu=100", command=command))
            return stack.enter_context(node)

        try:
            for store in ("--data", str(folder / "alone")), ("--redis", f"{redis.url}/1"):
                asyncio.run(upgrade_alone(new_node(old, *store), store, options.matches))
            first, second = (new_node(command, "--redis", redis.url) for command in (old, TILERACE))
            asyncio.run(upgrade_and_roll_back(redis, first, second, old, options.matches))
            asyncio.run(raise_format_on_redis(redis, first, second, old))
            embedded = new_node(TILERACE, "--data", folder / "data")
            asyncio.run(raise_format_on_embedded(embedded, folder / "data", old))
        finally:
            crashes = [line for node in nodes for line in node.logged() if "traceback" in line]
            for crash in crashes[:5]:
                print(crash["message"], crash["traceback"], sep="\n", file=sys.stderr)
        check(not crashes, "no node logged an exception")


if __name__ == "__main__":
    main()
