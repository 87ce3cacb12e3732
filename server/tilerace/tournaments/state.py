"""A tournament's state, and the changes that both hosts and entrants can bring about.

A change that is refused raises before it has altered anything.
"""

from tilerace.protocol.event_views import EventPhase, LogRow
from tilerace.protocol.messages import Refusal
from tilerace.tournaments import facts, keys
from tilerace.tournaments.draw import Draw
from tilerace.tournaments.field import Entrant, Field
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import AnyFormat, Arena, Fixture, Result, Swiss

_CHECK_IN_S = 30 * 60


class EventState:
    def __init__(self, event_id: str, opened: facts.Opened) -> None:
        self.id = event_id
        self.terms = opened.terms
        self.invite = opened.invite
        self.secret = opened.secret
        self.founder = opened.host
        self.hosts = {opened.host}
        self.host_reissues = 0
        self.field = Field()
        self.draw: Draw | None = None
        self.log: list[LogRow] = []
        self.refs: set[tuple[str, str]] = set()
        self.announcement = ""
        self.start_asked = self.deleted = False
        self.opened_at = self.changed_at = opened.at
        self.paused_at: int | None = None
        self.ends_at: int | None = None

    @property
    def phase(self) -> EventPhase:
        if self.draw is None:
            return "signup"
        return "finished" if self.draw.tournament.finished else "running"

    def started(self) -> Draw:
        if self.draw is None:
            raise Refusal("not_now", "the event has not started")
        return self.draw

    def host_key(self) -> str:
        return keys.key_for(self.secret, keys.HOST, self.host_reissues)

    def key_of(self, entrant: Entrant) -> str:
        return keys.key_for(self.secret, str(entrant.number), entrant.reissues)

    def entrants_of(self, fixture: Fixture) -> list[Entrant]:
        return [self.field.by_seed[seed] for seed in fixture.entrants]

    def is_check_in_open(self, at: int) -> bool:
        starts_at = self.terms.starts_at
        return self.draw is not None or starts_at is None or at >= starts_at - _CHECK_IN_S

    def takes_late(self) -> bool:
        return self.draw is not None and self.draw.tournament.why_closed() is None

    def lets_people_come_late(self) -> bool:
        """Elsewhere a late entrant takes away someone's bye, which is for the host to decide."""
        return self.takes_late() and isinstance(self.terms.format, Arena | Swiss)

    def takes_sign_ups(self) -> bool:
        return self.terms.open and (self.draw is None or self.lets_people_come_late())

    def starters(self) -> list[Entrant]:
        return [it for it in self.field.listed if it.checked_in or not self.terms.check_in]

    def format_for(self, entrants: int) -> AnyFormat | None:
        """If fewer come than the rounds or groups need, the format's own choice of them."""
        for chosen in self.terms.format, type(self.terms.format)():
            try:
                chosen.check(entrants)
            except BadInput:
                continue
            return chosen
        return None

    def require_places(self, wanted: int) -> None:
        if len(self.field.listed) + wanted > (capacity := self.terms.format.capacity):
            raise Refusal("event_full", f"this format takes at most {capacity:,} entrants")
        if self.draw is not None and wanted > 1 and not self.lets_people_come_late():
            raise Refusal("entry_closed", "this format takes late entrants one at a time")
        self.require_late_place()

    def require_late_place(self) -> None:
        if self.draw is not None and (reason := self.draw.tournament.why_closed()):
            raise Refusal("entry_closed", reason)

    def enter(self, name: str, level: int | None = None) -> Entrant:
        entrant = self.field.add(name, level)
        if self.draw is not None:
            self.admit(entrant)
        return entrant

    def admit(self, entrant: Entrant) -> None:
        self.require_late_place()
        self.started().tournament.admit()
        self.field.seed(entrant)

    def withdraw(self, entrant: Entrant) -> None:
        if entrant.seed is None:
            self.field.remove(entrant)
        else:
            self.started().tournament.withdraw(entrant.seed)
            entrant.status = "withdrawn"

    def show_again(self, entrant: Entrant) -> None:
        """The rows of an entrant's matches hold their name."""
        if self.draw is not None and entrant.seed is not None:
            self.draw.renamed.add(entrant.number)

    def note(
        self,
        at: int,
        kind: str,
        names: list[str],
        *,
        by: str | None = None,
        match: str | None = None,
        result: Result | None = None,
        text: str | None = None,
        amount: int | None = None,
    ) -> None:
        self.log.append(
            LogRow(str(len(self.log)), at, by, kind, names, match, result, text, amount)
        )
