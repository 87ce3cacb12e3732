"""What a host wants to know beforehand: the rounds, how long they take, and what would fit."""

from collections import defaultdict

from msgspec import Struct

from tilerace_engine.errors import BadInput
from tilerace_engine.game import Goal, Rules
from tilerace_engine.tournament.fixtures import Fixture, PlaceIn, Result
from tilerace_engine.tournament.formats import (
    MAX_ARENA_MINUTES,
    AnyFormat,
    Arena,
    Groups,
    Heats,
    RoundRobin,
    Single,
    Swiss,
)
from tilerace_engine.tournament.heats import HeatsTournament

SeedPair = tuple[int, int | None]
"""From 1, as people count them. None stands for a bye."""

_SECONDS_BEFORE_A_GAME = 6
_SECONDS_BEFORE_A_MATCH = 15
_SECONDS_TO_GATHER = 8
"""The longest that a heat waits for someone who is away."""
_TYPICAL_SHARE = 0.75
"""Of its time limit, what a game is taken to use if a goal or a knockout can end it sooner."""
_TYPICAL_BATTLE_SECONDS = 150
"""Attacks grow, so a longer time limit does not make a battle longer than about this."""


class Estimate(Struct, frozen=True):
    rounds: int
    """For an arena, the matches that one entrant can expect."""
    matches: int
    typical_seconds: int
    longest_seconds: int
    """With every game at its limit and every match at its full length, but no draw or no-show."""


def estimate(
    chosen: AnyFormat,
    entrants: int,
    rules: Rules,
    first_to: int = 1,
    last_first_to: int | None = None,
) -> Estimate:
    """By arithmetic alone, so it is as quick for 5,000 entrants as for two."""
    chosen.check(entrants)
    chosen.check_play(rules, max(first_to, last_first_to or 1))
    if isinstance(chosen, Heats):
        rounds, heats, *_ = chosen.size(entrants)
        # In a large field, someone needs the whole time.
        seconds = rounds * (_SECONDS_BEFORE_A_GAME + rules.seconds) + (rounds - 1) * chosen.break_s
        return Estimate(rounds, heats, seconds, seconds + rounds * _SECONDS_TO_GATHER)
    typical, longest = _match_seconds(rules, first_to)
    if isinstance(chosen, Arena):
        seconds = 60 * chosen.minutes
        return Estimate(seconds // typical, seconds // typical * (entrants // 2), seconds, seconds)
    last_typical, last_longest = _match_seconds(rules, last_first_to or first_to)
    rounds, matches, last, spare = chosen.size(entrants)
    return Estimate(
        rounds,
        matches,
        (rounds - last) * typical + last * last_typical,
        (rounds - last) * longest + (last + spare) * last_longest,
    )


def suggest(entrants: int, minutes: int, rules: Rules, first_to: int = 1) -> AnyFormat:
    """The most thorough format that typically fits, or else an arena, which always does."""
    Arena().check(entrants)
    candidates: list[tuple[AnyFormat, bool]] = [
        (RoundRobin(twice=True), entrants <= 4),
        (RoundRobin(), entrants <= 10),
        (Groups(), 6 <= entrants <= 64),
        (Swiss(), entrants >= 8),
        (Single(), True),
    ]
    for candidate, suits in candidates:
        if suits and estimate(candidate, entrants, rules, first_to).typical_seconds <= 60 * minutes:
            return candidate
    return Arena(minutes=min(minutes, MAX_ARENA_MINUTES))


def simulate(chosen: AnyFormat, entrants: int) -> list[list[Fixture]]:
    """The fixtures of each round, byes too, if the better seed always wins. It plays them all."""
    if isinstance(chosen, Arena):
        raise BadInput("an arena has no rounds: it pairs whoever is free until its time is up")
    tournament = chosen.start(entrants)
    if isinstance(tournament, HeatsTournament):
        return _simulate_heats(tournament)
    while not tournament.finished:
        if job := tournament.pairing_job():
            tournament.pair(job())
        for fixture in tournament.playable():
            first, second = fixture.entrants
            result = Result(0, (1, 0)) if first < second else Result(1, (0, 1))
            tournament.record(fixture.id, result)
    fixtures = tournament.fixtures.values()
    group_rounds = max((fixture.round for fixture in fixtures if fixture.group), default=0)
    played_in: dict[str, int] = {}
    rounds: dict[int, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        after = [
            group_rounds if isinstance(feed, PlaceIn) else played_in[feed.fixture]
            for feed in filter(None, fixture.feeds)
        ]
        played_in[fixture.id] = max(after) + 1 if after else fixture.round
        if fixture.entrants:
            rounds[played_in[fixture.id]].append(fixture)
    return [rounds[number] for number in sorted(rounds)]


def seeds_in(fixture: Fixture) -> SeedPair:
    first, *second = (entrant + 1 for entrant in fixture.entrants)
    return first, second[0] if second else None


def pairs_by_round(chosen: AnyFormat, entrants: int) -> list[list[SeedPair]]:
    """One job for a worker, which then sends back only numbers."""
    if isinstance(chosen, Heats):
        raise BadInput("heats have no pairs: everyone races at once")
    return [list(map(seeds_in, fixtures)) for fixtures in simulate(chosen, entrants)]


def _simulate_heats(tournament: HeatsTournament) -> list[list[Fixture]]:
    rounds, everyone = [], range(tournament.entrants)
    while not tournament.finished:
        draw = tournament.draw(tournament.standings(), everyone, (), ())
        assert draw is not None
        tournament.open_round(draw)
        rounds.append(tournament.playable())
        for heat in rounds[-1]:
            tournament.record_places(heat.id, tuple(seed + 1 for seed in heat.entrants))
    return rounds


def _match_seconds(rules: Rules, first_to: int) -> tuple[int, int]:
    """Typical and longest. A typical match is halfway between a sweep and its full length."""
    most_games = 2 * first_to - 1
    typical = (first_to + most_games) / 2 * (_typical_game_seconds(rules) + _SECONDS_BEFORE_A_GAME)
    longest = most_games * (rules.seconds + _SECONDS_BEFORE_A_GAME)
    return round(typical) + _SECONDS_BEFORE_A_MATCH, longest + _SECONDS_BEFORE_A_MATCH


def _typical_game_seconds(rules: Rules) -> float:
    if rules.battle:
        return min(_TYPICAL_SHARE * rules.seconds, _TYPICAL_BATTLE_SECONDS)
    return rules.seconds if rules.goal([]) == Goal() else _TYPICAL_SHARE * rules.seconds
