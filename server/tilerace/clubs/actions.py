"""What each of a host's actions does to a club."""

from datetime import date

from msgspec.structs import replace

from tilerace.clubs import people, schedule, seasons
from tilerace.clubs.club import Club
from tilerace.domain.names import clean_name
from tilerace.domain.refusal import Refusal
from tilerace.protocol import club_requests as requests
from tilerace.tournaments.control.commands import stored_terms
from tilerace.tournaments.state.decide import opening_terms

_LONGEST_TITLE = 80
_REFS_KEPT = 20


def clean_club_name(typed: str) -> str:
    return clean_name(typed, _LONGEST_TITLE, "a club's name")


def with_settings(club: Club, settings: requests.ClubSettings) -> Club:
    if settings.listed and club.hidden:
        raise Refusal("club_hidden", "this server's operator keeps this club off the public list")
    if settings.generated_names and not club.generated_names:
        club = people.generate_names(club)
    return replace(
        club,
        name=clean_club_name(settings.name),
        listed=settings.listed,
        open=settings.open,
        generated_names=settings.generated_names,
    )


def act(club: Club, host: str, request: requests.ManageClub, at: int) -> Club:
    """An action that the store must do more for is only checked and noted here."""
    club.require_host(host)
    if (ref := f"{host}:{request.ref}") in club.refs:
        return club
    club = replace(club, refs=(*club.refs, ref)[-_REFS_KEPT:])
    match action := request.action:
        case requests.EditClub():
            return with_settings(club, action.settings)
        case requests.RevokeClubHosts():
            return people.revoke_hosts(club, host)
        case requests.ReplaceCode() | requests.DeleteClub():
            return club
    if isinstance(action, requests.MemberAction):
        return _act_on_members(club, action)
    if isinstance(action, requests.WeeklyAction):
        return _act_on_weekly(club, action, at)
    return _act_on_seasons(club, action)


def _act_on_members(club: Club, action: requests.MemberAction) -> Club:
    match action:
        case requests.AddMembers():
            return people.add(club, action.names)
        case requests.RenameMember():
            return people.rename(club, action.member, action.name)
        case requests.ReissueMember():
            return people.reissue(club, action.member)
    return people.remove(club, action.member)


def _act_on_weekly(club: Club, action: requests.WeeklyAction, at: int) -> Club:
    match action:
        case requests.SkipWeek():
            return schedule.skip(club, _day_of(action.date), action.skip, at)
        case requests.StopWeekly():
            return schedule.stop(club, at)
    terms = opening_terms(replace(stored_terms(action.terms), starts_at=None), at)
    when = action.weekday, action.minute, action.zone
    return schedule.repeat(club, terms, when, (action.hosting_key or "").strip(), at)


def _act_on_seasons(club: Club, action: requests.SeasonAction) -> Club:
    match action:
        case requests.StartSeason():
            return seasons.start(club, action.name)
        case requests.EditSeason():
            return seasons.edit(club, action.season, action.name, action.points, action.best)
        case requests.CountTournament():
            return seasons.count(club, action.season, action.event, action.counts)
    return seasons.delete(club, action.season)


def _day_of(typed: str) -> int:
    try:
        return date.fromisoformat(typed).toordinal()
    except ValueError:
        raise Refusal("bad_message", "a date is written as YYYY-MM-DD") from None
