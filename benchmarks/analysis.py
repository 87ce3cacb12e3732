"""What an analysis says of the bots, what it costs, and whether live matches feel it.

python -m benchmarks.analysis accuracy [GAMES]
python -m benchmarks.analysis server [SECONDS]

The first exits with 1 if a level's mean accuracy is not above the level's below it.
"""

import asyncio
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from statistics import mean

import msgspec
from websockets.sync.client import connect

from benchmarks.support.arguments import new_parser
from benchmarks.support.bot_race import bots, play, replay_of
from benchmarks.support.markdown import number, print_table
from benchmarks.support.rig import Server, get, temporary_folder
from benchmarks.support.slowdown import LIVE_MATCHES, bench, slowdown_rows
from tilerace.analysis.service import MOST_EFFORT
from tilerace.client.address import Address
from tilerace.domain.levels import LEVEL
from tilerace.protocol.codec import SUBPROTOCOL
from tilerace_engine import Match3, Settings, preset
from tilerace_engine.analysis.analyse import analyse, effort
from tilerace_engine.bots.bot import LEVELS
from tilerace_engine.games import AnyRules
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Replay

_CASES = [
    ("match3", "blitz"),
    ("match3", "powers"),
    ("match3", "battle"),
    ("link", "quick"),
    ("link", "classic"),
    ("link", "battle"),
]
_PIECE_BYTES = 4096
_ROUNDS = 3


def race_of(settings: Settings, level: int, seed: str) -> Race:
    return play(settings, seed, bots(settings.rules, seed, [level] * settings.seats))


def mean_accuracy(rules: AnyRules, level: int, games: int) -> float:
    """A bot plays alone, or in a battle against its own level."""
    settings = Settings(rules, seats=2 if rules.battle else 1)
    records = [race_of(settings, level, f"accuracy {n}").record() for n in range(games)]
    seats = [seat for game in analyse(settings, records).games for seat in game.seats]
    return mean(seat.accuracy for seat in seats if seat.accuracy is not None)


def accuracy(games: int) -> int:
    means = {case: [mean_accuracy(preset(*case), it, games) for it in LEVELS] for case in _CASES}
    print_table(
        f"Mean accuracy, {games} games for each figure",
        ["preset", *(f"level {level}" for level in LEVELS)],
        ([f"{game} `{name}`", *(f"{it:.1f}" for it in row)] for (game, name), row in means.items()),
    )
    return 0 if all(a < b for row in means.values() for a, b in pairwise(row)) else 1


def upload(server: Server, replay: Replay) -> str:
    """Gives the route of its analysis."""
    file, address = msgspec.json.encode(replay), Address.parse(server.url).socket_url
    with connect(address, subprotocols=[SUBPROTOCOL]) as socket:

        def ask(kind: str, **fields: object) -> dict[str, object]:
            socket.send(msgspec.msgpack.encode({"type": kind, **fields}))
            answer: dict[str, object] = msgspec.msgpack.decode(socket.recv(decode=False))
            return answer

        ask("hello", feature_level=LEVEL)
        for offset in range(0, len(file), _PIECE_BYTES):
            ask("upload", offset=offset, data=file[offset : offset + _PIECE_BYTES])
        return f"{server.url}/api/replays/{ask('open_replay')['id']}/analysis"


def timed(route: str) -> tuple[int, float]:
    start = time.perf_counter()
    return get(route, **{"Accept-Encoding": "gzip"})[0], (time.perf_counter() - start) * 1000


def long_match(share_of_limit: float) -> Replay:
    """Eight players of default match-3, with as many moves as make this effort."""
    moves = int(share_of_limit * MOST_EFFORT / 8)
    settings = Settings(Match3(mode="moves", moves=moves, seconds=3600), seats=8)
    return replay_of(settings, race_of(settings, 3, "long"))


def answer_times(server: Server) -> Iterator[list[str]]:
    matches = {}
    for game, name in _CASES:
        settings = Settings(preset(game, name))
        matches[f"{game} `{name}`"] = replay_of(settings, race_of(settings, 4, "usual"))
    matches |= {"the longest that is taken": long_match(0.99), "one too long": long_match(1)}
    for name, replay in matches.items():
        route = upload(server, replay)
        (status, first_ms), (_, again_ms) = timed(route), timed(route)
        moves, work = len(replay.games[0].moves), effort(replay.settings, replay.games)
        yield [name, f"{moves:,}", f"{work:,.0f}", str(status), number(first_ms), number(again_ms)]


async def analyse_next(routes: list[str]) -> None:
    if (await asyncio.to_thread(timed, routes.pop()))[0] != 200:
        raise RuntimeError("an analysis failed")


def latency_rows(server: Server, seconds: int) -> Iterator[list[str]]:
    replay, rounds = long_match(0.5), []
    for turn in range(_ROUNDS):
        # Another room's name gives another id, so none is answered from the cache.
        copies = [msgspec.structs.replace(replay, room=f"{turn} {n}") for n in range(seconds + 8)]
        routes = [upload(server, copy) for copy in copies]
        idle = asyncio.run(bench(server, seconds))
        rounds.append((idle, asyncio.run(bench(server, seconds, partial(analyse_next, routes)))))
    return slowdown_rows(rounds)


def on_a_server(seconds: int) -> int:
    with temporary_folder() as folder, Server(folder / "node.log", "--data", folder) as server:
        columns = ["match", "moves", "effort", "status", "first answer, ms", "next, ms"]
        print_table("The route", columns, answer_times(server))
        print_table(
            f"A move's answer in {LIVE_MATCHES} live matches",
            ["figure", "ms, worker idle", "ms, worker always analysing", "ratio (range)"],
            latency_rows(server, seconds),
        )
    return 0


if __name__ == "__main__":
    parts = {"accuracy": (accuracy, 100), "server": (on_a_server, 10)}
    parser = new_parser(__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("size", nargs="?", type=int, help="100 games, or 10 seconds")
    chosen = parser.parse_args()
    run, default = parts[chosen.part]
    sys.exit(run(chosen.size or default))
