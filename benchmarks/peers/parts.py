"""What is compared with what."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from benchmarks.peers.contenders import GUARDED, PEERS, VARIANTS
from benchmarks.peers.results import Comparison
from benchmarks.peers.trial import GAMES, Case
from tilerace.load.plan import PACE

_ROUNDS = 5
_CPU, _P99 = "node µs/move", "p99 ms"
_HEALTH = ("node CPU %", "load CPU %", "errors")
OF_MOVES = ("moves/s", _CPU, "Redis µs/move", "p50 ms", _P99)
_OF_SIZE = ("KB/player", "bytes in/move", "bytes out/move")


class Choices(NamedTuple):
    """Each part has its own default for whatever is not chosen."""

    games: Sequence[str] | None
    rooms: Sequence[int] | None
    spectators: int
    pace: float | None
    contenders: Sequence[str] | None


class Part(NamedTuple):
    title: str
    groups: list[list[Case]]
    """The cases of a group take turns."""
    figures: Sequence[str]
    comparisons: list[Comparison]
    rounds: int = 1


def moves(choices: Choices) -> Part:
    groups, comparisons = [], list[Comparison]()
    for game in choices.games or GAMES:
        for rooms in choices.rooms or ((500,) if GAMES[game].battle else (500, 1200)):
            ours = Case("tilerace", game, rooms, pace=choices.pace or PACE)
            # The other peers would differ from their link runs only by the size of a string.
            names = choices.contenders or ("tilerace", *(PEERS if game == "link" else PEERS[:1]))
            groups.append([ours._replace(contender=name) for name in names])
            comparisons += _targets_of_moves(ours)
    return Part("Moves", groups, (*OF_MOVES, *_OF_SIZE, *_HEALTH), comparisons, _ROUNDS)


def _targets_of_moves(ours: Case) -> Iterator[Comparison]:
    relay, with_write, plain = (ours._replace(contender=name) for name in PEERS)
    # Near a full core each side's fixed costs are spread thin, so only the p99 has a target there.
    is_usual = ours.rooms <= 500
    most_cpu = 1.25 if GAMES[ours.game].battle else 1
    yield Comparison(_CPU, ours, relay, most_cpu if is_usual else None)
    yield Comparison(_CPU, ours, with_write)
    yield Comparison(_CPU, ours, plain)
    yield Comparison(_P99, ours, relay, 0.75)
    yield Comparison("KB/player", ours, relay, 0.25 if is_usual else None)


def spectators(choices: Choices) -> Part:
    groups = [
        [Case(name, game, 1, choices.spectators) for name in ("tilerace", "colyseus")]
        for game in choices.games or ("link",)
    ]
    comparisons = [Comparison("node µs/update", ours, relay, 0.25) for ours, relay in groups]
    figures = ("updates/s", "node µs/update", *_HEALTH)
    return Part("Spectators", groups, figures, comparisons, _ROUNDS)


def scale(choices: Choices) -> Part:
    """The pace is low, because the figures of a saturated core would not be comparable."""
    sizes = sorted(choices.rooms or (200, 2000))
    groups = [
        [Case("tilerace", game, rooms, pace=choices.pace or 1) for rooms in sizes]
        for game in choices.games or ("link",)
    ]
    comparisons = [
        Comparison(figure, larger, smallest, 1)
        for smallest, *others in groups
        for larger, figure in product(others, (_CPU, "KB/room"))
    ]
    return Part("Scale", groups, (*OF_MOVES, "KB/room", *_HEALTH), comparisons)


def variants(choices: Choices) -> Part:
    """A relayed move's two nodes share the server's core, and their CPU is added up."""
    groups = [
        [Case(name, game, rooms, pace=choices.pace or PACE) for name in ("tilerace", *VARIANTS)]
        for game, rooms in product(choices.games or ("link",), choices.rooms or (300,))
    ]
    comparisons = [
        Comparison(figure, variant, usual)
        for usual, *others in groups
        for variant, figure in product(others, (_CPU, "Redis µs/move", _P99))
    ]
    return Part("Relay and stores", groups, (*OF_MOVES, *_HEALTH), comparisons)


def overload(choices: Choices) -> Part:
    """More rooms arrive than a core holds. Each plays at once, or asks again every few seconds."""
    groups = [
        [Case(GUARDED, game, rooms, pace=choices.pace or PACE)]
        for game, rooms in product(choices.games or ("link",), choices.rooms or (2500,))
    ]
    figures = ("rooms held", "refusals", "moves/s", "p50 ms", _P99, *_HEALTH)
    return Part("Overload", groups, figures, [])


PARTS = {part.__name__: part for part in (moves, spectators, scale, variants, overload)}
