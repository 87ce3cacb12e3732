"""A tournament's entrants."""

from collections import Counter
from dataclasses import dataclass

from tilerace.protocol.messages import Refusal
from tilerace.protocol.views import Player, Seat
from tilerace_engine.tournament.standings import Status


@dataclass(slots=True, eq=False)
class Entrant:
    number: int
    name: str
    guest: Player | None = None
    level: int | None = None
    """Set for a bot that the server plays."""
    checked_in: bool = False
    seed: int | None = None
    """The engine's name for this entrant, from the start on."""
    status: Status = "playing"
    reissues: int = 0
    missed_last: bool = False

    @property
    def is_bot(self) -> bool:
        return self.level is not None or (self.guest is not None and self.guest.bot)

    def seat(self) -> Seat:
        player_id = self.guest.id if self.guest else f"entrant-{self.number}"
        return Seat(Player(player_id, self.name, self.is_bot), self.level, ready=True)


class Field:
    def __init__(self) -> None:
        self.listed: list[Entrant] = []
        """In the host's order."""
        self.by_seed: list[Entrant] = []
        self.by_guest: dict[str, Entrant] = {}
        self._by_number: dict[int, Entrant] = {}
        self._next_number = 0
        self._names: set[str] = set()
        self._namesakes = Counter[str]()

    def get(self, number: int) -> Entrant | None:
        return self._by_number.get(number)

    def __getitem__(self, number: int) -> Entrant:
        if number not in self._by_number:
            raise Refusal("not_now", "there is no such entrant")
        return self._by_number[number]

    def add(self, name: str, level: int | None = None) -> Entrant:
        entrant = Entrant(self._next_number, "", level=level, checked_in=level is not None)
        self._next_number += 1
        self.rename(entrant, name)
        self._by_number[entrant.number] = entrant
        self.listed.append(entrant)
        return entrant

    def remove(self, entrant: Entrant) -> None:
        self.hand_to(entrant, None)
        self.listed.remove(self._by_number.pop(entrant.number))
        self._names.discard(entrant.name.casefold())

    def rename(self, entrant: Entrant, name: str) -> None:
        """A name that is taken gets a number, so that a bracket tells the two apart."""
        self._names.discard(entrant.name.casefold())
        entrant.name = name
        while entrant.name.casefold() in self._names:
            self._namesakes[name.casefold()] += 1
            entrant.name = f"{name} ({self._namesakes[name.casefold()] + 1})"
        self._names.add(entrant.name.casefold())

    def hand_to(self, entrant: Entrant, guest: Player | None) -> None:
        if entrant.guest is not None:
            del self.by_guest[entrant.guest.id]
        entrant.guest = guest
        if guest is not None:
            self.by_guest[guest.id] = entrant

    def seed(self, entrant: Entrant) -> None:
        entrant.seed = len(self.by_seed)
        self.by_seed.append(entrant)
