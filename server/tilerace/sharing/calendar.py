"""A tournament as an iCalendar file."""

from datetime import UTC, datetime, timedelta

from tilerace.tournaments.state.formats import nearest_playable
from tilerace.tournaments.state.tournament import TournamentState
from tilerace.tournaments.views.export import ResultsExport
from tilerace_engine.tournament import estimate

_EXPECTED_ENTRANTS = 8
"""Before the start. People add a tournament to their calendars while few have signed up."""
_STEP_S = 15 * 60


def calendar_file(export: ResultsExport, origin: str) -> bytes | None:
    """None if the tournament has no set start. It reads the whole log, so run it as a job."""
    # Here, because it takes a tenth of a second to import and only the job process needs it.
    import icalendar

    state = export.state()
    terms, link = state.terms, f"{origin}/event/{state.id}"
    if terms.starts_at is None:
        return None
    edits = [line.at for line in state.activity if line.kind == "edit"]
    start = datetime.fromtimestamp(terms.starts_at, UTC)
    event = icalendar.Event()
    event.add("uid", f"{state.id}@tilerace")
    event.add("sequence", len(edits))
    event.add("dtstamp", datetime.fromtimestamp(max([state.opened_at, *edits]), UTC))
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(seconds=_length_s(state)))
    event.add("summary", _as_text(terms.name))
    event.add("description", _as_text(f"{terms.description}\n\n{link}".strip()))
    event.add("url", link)
    calendar = icalendar.Calendar(version="2.0", prodid="-//tilerace//tilerace//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _length_s(state: TournamentState) -> int:
    """The estimate of the host's form, rounded up to a quarter of an hour."""
    terms = state.terms
    if state.matches is None:
        entrants = min(max(len(state.entrants.listed), _EXPECTED_ENTRANTS), terms.format.capacity)
    else:
        entrants = len(state.entrants.by_seed)
    if (playable := nearest_playable(terms.format, entrants)) is None:
        return _STEP_S
    figures = estimate(playable, entrants, terms.rules, terms.first_to, terms.last_first_to)
    return -(-figures.typical_seconds // _STEP_S) * _STEP_S


def _as_text(typed: str) -> str:
    """`icalendar` takes a backslash and N for a line break, so a word joiner goes between them."""
    return typed.replace("\\N", "\\\u2060N")
