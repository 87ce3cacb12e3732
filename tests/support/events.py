"""Short ways to play a tournament of the engine."""

from tilerace_engine.tournament import Result

DRAW = Result(None)
NO_SHOW = Result(None, forfeit=True)


def won_by(fixture, winner, games=(1, 0)):
    return Result(0, games) if fixture.sides[0] == winner else Result(1, games[::-1])


def win(event, *winners):
    """Each of these wins the match that they are in."""
    for winner in winners:
        fixture = event.playing(winner)
        event.record(fixture.id, won_by(fixture, winner))


def pair(event, free=()):
    event.pair(event.pairing_job(free)())
    return pairs(event)


def pairs(event):
    return sorted(tuple(sorted(fixture.sides)) for fixture in event.playable())


def play_out(event, decide=lambda fixture: won_by(fixture, min(fixture.sides))):
    while not event.finished:
        if not event.playable():
            pair(event)
        for fixture in event.playable():
            event.record(fixture.id, decide(fixture))
    return event


def column(event, name):
    """A field of the standings, by seed."""
    return [getattr(line, name) for line in sorted(event.standings(), key=lambda s: s.entrant)]


def ids(fixtures):
    return sorted(fixture.id for fixture in fixtures)
