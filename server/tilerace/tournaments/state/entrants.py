"""A tournament's entrants."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tilerace.domain.generated_names import generated_name
from tilerace.domain.names import comparison_key, search_key
from tilerace.domain.players import Player, Seat, StatusReason
from tilerace_engine.tournament.standings import Status


@dataclass(slots=True, eq=False)
class Entrant:
    number: int
    name: str
    guest: Player | None = None
    level: int | None = None
    """Set for a bot that the server plays."""
    signed_up: bool = False
    """Whether they entered by themselves, and not by a host's list."""
    search_key: str = ""
    checked_in: bool = False
    seed: int | None = None
    """The engine's number for this entrant. None until they are seeded."""
    status: Status = "playing"
    annulled: bool = False
    reissues: int = 0
    """How often their key has been replaced."""
    missed_last: bool = False
    """Whether they did not come to their last match, or never moved in it."""
    own_name: str | None = None
    """The name that they signed up with, unless a host has given them another."""
    member: int | None = None
    """Their number in the tournament's club."""

    @property
    def is_bot(self) -> bool:
        return self.level is not None or (self.guest is not None and self.guest.bot)

    def seat(self) -> Seat:
        player_id = self.guest.id if self.guest else f"entrant-{self.number}"
        return Seat(Player(player_id, self.name, self.is_bot), self.level, ready=True)


class Entrants:
    def __init__(self, lost_roles: list[str]) -> None:
        self.listed: list[Entrant] = []
        """In the host's order."""
        self.by_seed: list[Entrant] = []
        self.by_guest: dict[str, Entrant] = {}
        self.status_changes: dict[str, tuple[StatusReason, Entrant]] = {}
        """By guest, who may no longer be that entrant."""
        self.given_names: dict[str, str] = {}
        """By guest, the name that a host gave them, which signing up again does not change."""
        self.barred: set[str] = set()
        """The guests who may not sign up again. A personal link still lets them in."""
        self._lost_roles = lost_roles
        self._by_number: dict[int, Entrant] = {}
        self._next_number = 0
        self._names: set[str] = set()
        self._by_comparison_key: dict[str, Entrant] = {}
        self._duplicates = Counter[str]()

    def get(self, number: int) -> Entrant | None:
        return self._by_number.get(number)

    def __getitem__(self, number: int) -> Entrant:
        return self._by_number[number]

    def count_server_bots(self) -> int:
        return sum(entrant.level is not None for entrant in self.listed)

    def add(self, name: str, level: int | None = None) -> Entrant:
        entrant = Entrant(self._next_number, "", level=level, checked_in=level is not None)
        self._next_number += 1
        self.rename(entrant, name)
        self._by_number[entrant.number] = entrant
        self.listed.append(entrant)
        return entrant

    def remove(self, entrant: Entrant) -> None:
        self.set_guest(entrant, None)
        self.listed.remove(self._by_number.pop(entrant.number))
        self._release_name(entrant)

    def respelled(self, names: Iterable[str], renamed: Entrant | None = None) -> list[str]:
        """A new name that looks like a taken one gets its spelling, and so will get a number.

        `rename` cannot compare looks itself, since that would change the names in older logs.
        """
        spellings: dict[str, str] = {}
        result = []
        for name in names:
            holder = self._by_comparison_key.get(key := comparison_key(name))
            taken = spellings.setdefault(
                key, holder.name if holder and holder is not renamed else name
            )
            result.append(name if name.casefold() == taken.casefold() else taken)
        return result

    def rename(self, entrant: Entrant, name: str) -> None:
        """A name that is taken gets a number, so that a bracket tells the two apart."""
        self._release_name(entrant)
        entrant.name = name
        while entrant.name.casefold() in self._names:
            self._duplicates[name.casefold()] += 1
            entrant.name = f"{name} ({self._duplicates[name.casefold()] + 1})"
        entrant.search_key = search_key(entrant.name)
        self._names.add(entrant.name.casefold())
        self._by_comparison_key[comparison_key(entrant.name)] = entrant

    def give_name(self, entrant: Entrant, name: str) -> None:
        self.rename(entrant, name)
        entrant.own_name = None
        if entrant.guest is not None:
            self.given_names[entrant.guest.id] = name

    def generate_name(self, entrant: Entrant, tournament_id: str) -> None:
        self._release_name(entrant)
        who = entrant.guest.id if entrant.guest else str(entrant.number)
        self.rename(
            entrant, generated_name(tournament_id, who, entrant.own_name or "", self._names)
        )

    def explain(self, entrant: Entrant, reason: StatusReason) -> None:
        """Keeps the reason for the guest who plays as this entrant now."""
        if entrant.guest is not None:
            self.status_changes[entrant.guest.id] = reason, entrant

    def set_guest(self, entrant: Entrant, guest: Player | None) -> None:
        if entrant.guest is not None:
            del self.by_guest[entrant.guest.id]
            self._lost_roles.append(entrant.guest.id)
        entrant.guest = guest
        if guest is not None:
            self.by_guest[guest.id] = entrant
            self.status_changes.pop(guest.id, None)

    def seed(self, entrant: Entrant) -> None:
        entrant.seed = len(self.by_seed)
        self.by_seed.append(entrant)

    def _release_name(self, entrant: Entrant) -> None:
        self._names.discard(entrant.name.casefold())
        if self._by_comparison_key.get(key := comparison_key(entrant.name)) is entrant:
            del self._by_comparison_key[key]
