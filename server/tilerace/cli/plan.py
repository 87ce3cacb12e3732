"""`plan`: a tournament's rounds and their duration, before anyone has entered."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
import typer

from tilerace.cli.rule_options import GameOption, Preset, game_with
from tilerace.cli.terminal import AsJson, console, print_json
from tilerace_engine import games
from tilerace_engine.errors import BadInput
from tilerace_engine.race.settings import CHOICES
from tilerace_engine.tournament import FORMATS, AnyFormat, Fixture, estimate, simulate
from tilerace_engine.tournament.planning import seeds_in

_KINDS = [kind for kind in FORMATS if kind != "arena"]
_MOST_WINS = int(CHOICES["first_to"][-1])
_LABELS = {"losers": "losers' bracket", "third": "third place", "final": "final"}

Kind = Annotated[str, typer.Argument(metavar="|".join(_KINDS), show_default=False)]


def plan(
    kind: Kind,
    entrants: Annotated[int, typer.Option(metavar="N", show_default=False)],
    rounds: Annotated[int | None, typer.Option(metavar="R", help="Swiss, heats: how many.")] = None,
    twice: Annotated[
        bool, typer.Option("--twice", help="Round robin: each pair meets twice.")
    ] = False,
    groups: Annotated[int | None, typer.Option(metavar="N", help="Groups: how many.")] = None,
    advance: Annotated[
        int | None, typer.Option(metavar="K", help="Groups: how many of each go on.")
    ] = None,
    third_place: Annotated[
        bool, typer.Option("--third-place", help="Single, groups: play for it.")
    ] = False,
    knockout: Annotated[
        bool, typer.Option("--knockout", help="Heats: the slowest go out in each round.")
    ] = False,
    seats: Annotated[
        int | None, typer.Option(metavar="N", help="Heats: the most in one room.")
    ] = None,
    game: GameOption = None,
    preset: Preset = None,
    first_to: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_WINS, help="Games that win a match.")
    ] = 1,
    last_first_to: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=_MOST_WINS, help="The same, from the semifinals on."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a tournament's rounds and their duration. The better seed always wins."""
    chosen = _format(
        kind,
        rounds=rounds,
        twice=twice,
        groups=groups,
        advance=advance,
        third_place=third_place,
        knockout=knockout,
        seats=seats,
    )
    rules = games.preset(game or game_with(preset), preset)
    expected = estimate(chosen, entrants, rules, first_to, last_first_to)
    played = simulate(chosen, entrants)
    if as_json:
        seeds = [list(map(_seeds, fixtures)) for fixtures in played]
        print_json({**msgspec.structs.asdict(expected), "rounds": seeds})
        return
    lines = [f"Round {number}: {_round(fixtures)}" for number, fixtures in enumerate(played, 1)]
    if len(played) < expected.rounds:
        lines.append(f"Round {len(played) + 1} would need a rematch, so this event ends early.")
    lines.append(
        f"Rounds: {expected.rounds}. Matches: {expected.matches:,}. "
        f"Typically {_duration(expected.typical_seconds)}, "
        f"up to {_duration(expected.longest_seconds)}, with games of at most {rules.seconds} s."
    )
    console().print("\n".join(lines))


def _format(kind: str, **options: int | None) -> AnyFormat:
    if kind not in FORMATS:
        raise BadInput(f"there is no format {kind!r}: choose from {', '.join(_KINDS)}")
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    for name in given:
        if name not in FORMATS[kind].__struct_fields__:
            raise BadInput(f"{kind} has no --{name.replace('_', '-')}")
    return msgspec.structs.replace(FORMATS[kind](), **given)


def _seeds(fixture: Fixture) -> Sequence[int | None]:
    return sorted(seed + 1 for seed in fixture.entrants) if fixture.is_race else seeds_in(fixture)


def _heats(heats: list[Fixture]) -> str:
    racers, advance = sum(len(heat.sides) for heat in heats), heats[0].advance
    if heats[0].last_rounds:
        return f"a final of {racers}"
    field = f"{racers:,} race in " + (f"{len(heats)} rooms" if len(heats) > 1 else "one room")
    return f"{field}; {advance * len(heats):,} go on" if advance else field


def _round(fixtures: list[Fixture]) -> str:
    if fixtures[0].is_race:
        return _heats(fixtures)
    sections: dict[str, list[str]] = {}
    for fixture in fixtures:
        first, second = seeds_in(fixture)
        pair = f"{first} v {second}" if second else f"{first} has a bye"
        sections.setdefault(_LABELS.get(fixture.section, ""), []).append(pair)
    return "; ".join(f"{label} {', '.join(pairs)}".lstrip() for label, pairs in sections.items())


def _duration(seconds: int) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
