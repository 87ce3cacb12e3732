"""Helpers that play the engine's tournament formats."""

from tilerace_engine.tournament import Result

DRAW = Result(None)
NO_SHOW = Result(None, forfeit=True)


def won_by(fixture, winner, games=(1, 0)):
    return Result(0, games) if fixture.sides[0] == winner else Result(1, games[::-1])


def win(tournament, *winners):
    """Each of these wins the match that they are in."""
    for winner in winners:
        fixture = tournament.playing(winner)
        tournament.record(fixture.id, won_by(fixture, winner))


def pair(tournament, free=()):
    tournament.pair(tournament.pairing_job(free)())
    return pairs(tournament)


def pairs(tournament):
    return sorted(tuple(sorted(fixture.sides)) for fixture in tournament.playable())


def play_out(tournament, decide=lambda fixture: won_by(fixture, min(fixture.sides))):
    while not tournament.finished:
        if not tournament.playable():
            pair(tournament)
        for fixture in tournament.playable():
            tournament.record(fixture.id, decide(fixture))
    return tournament


def column(tournament, name):
    """A field of the standings, by seed."""
    return [getattr(line, name) for line in sorted(tournament.standings(), key=lambda s: s.entrant)]


def ids(fixtures):
    return sorted(fixture.id for fixture in fixtures)
