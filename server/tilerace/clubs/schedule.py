"""The days and times of a club's weekly tournament. A day is a local date's ordinal."""

import hmac
from datetime import date, datetime, time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec.structs import replace

from tilerace.clubs.club import Club, Weekly
from tilerace.domain.ids import derived_id
from tilerace.domain.refusal import Refusal
from tilerace.tournaments.state.actions import Terms

WEEK = 7
_WEEKS_SHOWN = 8
_CANCELLED_KEPT = 40


def starts_at(weekly: Weekly, day: int) -> int:
    """A time that the clocks skip moves on with them. One that comes twice is the first."""
    clock = time(*divmod(weekly.minute, 60))
    return int(datetime.combine(date.fromordinal(day), clock, ZoneInfo(weekly.zone)).timestamp())


def coming_days(weekly: Weekly, at: int) -> range:
    """The next few whose start is still ahead."""
    today = datetime.fromtimestamp(at, ZoneInfo(weekly.zone)).date()
    first = today.toordinal() + (weekly.weekday - today.weekday()) % WEEK
    if starts_at(weekly, first) <= at:
        first += WEEK
    return range(first, first + WEEK * _WEEKS_SHOWN, WEEK)


def next_to_open(weekly: Weekly, at: int) -> tuple[int, int]:
    """Its day, and when it opens: as the one before it starts. Missed weeks are passed over."""
    day = max(weekly.next_day, coming_days(weekly, at)[0])
    return day, starts_at(weekly, day - WEEK)


def tournament_id(club: Club, weekly: Weekly, day: int) -> str:
    return derived_id(f"{club.secret}:weekly:{weekly.number}:{day}".encode())


def key_proof(club: Club, hosting_key: str | None) -> str:
    return hmac.new(club.secret.encode(), f"key:{hosting_key or ''}".encode(), "sha256").hexdigest()


def repeat(
    club: Club, terms: Terms, when: tuple[int, int, str], hosting_key: str | None, at: int
) -> Club:
    """`when` is a weekday, a minute and a zone. If it stays, so does the open tournament."""
    _require_zone(when[2])
    old, proof = club.weekly, key_proof(club, hosting_key)
    if old is not None and when == (old.weekday, old.minute, old.zone):
        weekly = replace(old, terms=terms, key_proof=proof, unplayed=0, stopped=None)
        return replace(club, weekly=weekly)
    weekly = Weekly(terms, *when, number=club.schedules_ever, next_day=0, key_proof=proof)
    return replace(stop(club, at), weekly=weekly, schedules_ever=club.schedules_ever + 1)


def stop(club: Club, at: int) -> Club:
    if club.weekly is None:
        return club
    return replace(_cancel(club, club.weekly, coming_days(club.weekly, at)[0]), weekly=None)


def skip(club: Club, day: int, is_skipped: bool, at: int) -> Club:
    if (weekly := club.weekly) is None or day not in (days := coming_days(weekly, at)):
        raise Refusal("not_now", f"that is not one of the next {_WEEKS_SHOWN} weekly tournaments")
    if day == days[0] and is_skipped:
        club = _cancel(club, weekly, day)
    elif day == days[0] and day in weekly.skipped:
        raise Refusal("not_now", "the next one has been called off: host a tournament instead")
    skipped = tuple(it for it in days if (is_skipped if it == day else it in weekly.skipped))
    return replace(club, weekly=replace(weekly, skipped=skipped))


def _cancel(club: Club, weekly: Weekly, day: int) -> Club:
    """Also if it is not known to be open, since a node may be opening it just now."""
    cancelled = dict.fromkeys([*club.cancelled, tournament_id(club, weekly, day)])
    return replace(club, cancelled=tuple(cancelled)[-_CANCELLED_KEPT:])


def _require_zone(zone: str) -> None:
    try:
        ZoneInfo(zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Refusal("bad_settings", "the time zone must be named like Europe/Paris") from None
