"""CPU a move and memory a player: this checkout against another version, side by side.

python -m benchmarks.compare [COMMIT_OR_CHECKOUT] [--rounds 6] [--rooms 200]

Both run at once on one core, each with this checkout's load.
To see the machine's own noise, compare with `.`.
"""

from benchmarks.peers.results import Comparison, Results, print_ratios
from benchmarks.peers.trial import GAMES, Case, Timing, Trial, run_trials
from benchmarks.support.arguments import new_parser
from benchmarks.support.cores import Cores
from benchmarks.support.releases import RELEASE_1, SOURCE_HELP, install
from benchmarks.support.rig import TILERACE, temporary_folder
from tilerace_engine.games import PRESETS

_COMPARED = ("node µs/move", "Redis µs/move", "KB/player", "idle MB")
_SHOWN = ("moves/s", *_COMPARED, "p99 ms", "node CPU %", "load CPU %", "errors")


def main() -> None:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("source", nargs="?", default=RELEASE_1, help=SOURCE_HELP)
    add("--games", nargs="+", choices=GAMES, default=list(PRESETS))
    add("--rooms", type=int, default=200, help="%(default)s")
    add("--rounds", type=int, default=6, help="%(default)s")
    add("--seconds", type=float, default=7, help="of each trial's window: %(default)s")
    add("--settle", type=float, default=4, help="seconds before it: %(default)s")
    chosen = parser.parse_args()
    timing = Timing(chosen.seconds, chosen.settle, cuts_first_matches=True)
    trials, comparisons = list[Trial](), list[Comparison]()
    with temporary_folder() as folder:
        commands = {"this checkout": TILERACE, "the other": install(chosen.source, folder)}
        cores = Cores()
        print(f"{cores.describe()}\nThe other is {chosen.source}.", flush=True)
        for game in chosen.games:
            cases = [Case(name, game, chosen.rooms) for name in commands]
            comparisons += [Comparison(figure, cases[0], cases[1]) for figure in _COMPARED]
            for number in range(chosen.rounds):
                # Each starts first in half the rounds.
                in_order = cases[::-1] if number % 2 else cases
                trials += run_trials({it: commands[it.contender] for it in in_order}, timing, cores)
    results = Results(trials)
    results.print("Moves", _SHOWN)
    print_ratios("Ratios", results.compare(comparisons))


if __name__ == "__main__":
    main()
