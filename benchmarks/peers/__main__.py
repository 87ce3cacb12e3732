"""Runs tilerace beside its peers, and prints Markdown. Each trial's figures go to standard error.

python -m benchmarks.peers
python -m benchmarks.peers moves --contenders tilerace --games link --rooms 500 --rounds 1
"""

import json
import platform
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

from benchmarks.peers import capacity, engine
from benchmarks.peers.contenders import CONTENDERS, HERE
from benchmarks.peers.parts import PARTS, Choices, Part
from benchmarks.peers.results import Results, print_ratios
from benchmarks.peers.trial import GAMES, Case, Timing, Trial, run_trial
from benchmarks.support.arguments import new_parser
from benchmarks.support.cores import Cores
from tilerace.load.plan import PACE

_PARTS = ("engine", *PARTS, "capacity")
_COLYSEUS = HERE / "node_modules" / "@colyseus" / "core" / "package.json"


def arguments() -> Namespace:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("parts", nargs="*", help=f"of {', '.join(_PARTS)}; all by default")
    add("--contenders", nargs="+", choices=CONTENDERS)
    add("--games", nargs="+", choices=GAMES)
    add(
        "--rooms",
        nargs="+",
        type=int,
        help="the sizes; the search for capacity starts at the first",
    )
    add("--spectators", type=int, default=2000)
    add("--pace", type=float, help="moves a second for each player: 3, and 1 in scale")
    add("--rounds", type=int, help="5 for moves and spectators, 7 for engine, and else 1")
    add("--seconds", type=float, default=7, help="of each trial's window: %(default)s")
    add("--settle", type=float, default=4, help="seconds before it: %(default)s")
    add("--arrival", type=float, default=25, help="seconds in which overload builds: %(default)s")
    add("--steps", type=int, default=4, help="of the search for capacity: %(default)s")
    add(
        "--whole-matches",
        action="store_true",
        help="warm up for a match's whole life, and cut no first match short",
    )
    chosen = parser.parse_args()
    if unknown := set(chosen.parts) - set(_PARTS):
        parser.error(f"there is no part {unknown.pop()!r}: choose from {', '.join(_PARTS)}")
    return chosen


def versions() -> str:
    def output_of(*command: str) -> str:
        return subprocess.check_output(command, text=True).strip()

    redis = output_of("redis-server", "--version").partition("v=")[2].split()[0]
    found = [f"Python {platform.python_version()}", f"Redis {redis}"]
    found += [f"{name} {version(name)}" for name in ("websockets", "uvloop")]
    if _COLYSEUS.exists():
        found += [f"Node {output_of('node', '--version')}"]
        found += [f"Colyseus {json.loads(_COLYSEUS.read_bytes())['version']}"]
    return ", ".join(found)


def run_part(part: Part, chosen: Namespace, run: Callable[[Case], Trial]) -> list[list[str]]:
    trials = list[Trial]()
    for group in part.groups:
        cases = [case for case in group if case.contender in (chosen.contenders or CONTENDERS)]
        for number in range(chosen.rounds or part.rounds):
            # Nobody is always first, or always after the same one.
            trials += map(run, cases[::-1] if number % 2 else cases)
    results = Results(trials)
    results.print(part.title, part.figures)
    ratios = list(results.compare(part.comparisons))
    print_ratios(f"{part.title}: ratios", ratios)
    return ratios


def main() -> None:
    chosen, cores = arguments(), Cores()
    if not _COLYSEUS.exists() and "colyseus" in " ".join(chosen.contenders or CONTENDERS):
        sys.exit(f"Colyseus is missing: run `npm ci` in {HERE}")
    timing = Timing(chosen.seconds, chosen.settle, not chosen.whole_matches)
    run = partial(run_trial, timing=timing, cores=cores)
    choices = Choices(chosen.games, chosen.rooms, chosen.spectators, chosen.pace, chosen.contenders)
    print(f"{cores.describe()}\n{versions()}.\nEach window lasts {timing.seconds:g} s.", flush=True)
    names, ratios = chosen.parts or _PARTS, list[list[str]]()
    for name in names:
        if name == "overload":
            gradual = timing._replace(cuts_first_matches=False, spread_s=chosen.arrival)
            run_part(PARTS[name](choices), chosen, partial(run, timing=gradual))
        elif name in PARTS:
            ratios += run_part(PARTS[name](choices), chosen, run)
        elif name == "engine":
            ratios.append(engine.compare(chosen.rounds or engine.ROUNDS))
            print_ratios("Engine", ratios[-1:])
        else:
            for game in chosen.games or ("link",):
                first = Case("tilerace", game, (chosen.rooms or [800])[0], 0, chosen.pace or PACE)
                capacity.search(first, chosen.steps, run)
    if len(names) > 1:
        print_ratios("Targets", [row for row in ratios if row[-1]])


if __name__ == "__main__":
    main()
