"""A set number of rounds, each paired from the scores so far."""

from collections.abc import Collection
from functools import partial

import msgspec

from tilerace_engine.errors import BadInput
from tilerace_engine.tournament.fixtures import NOBODY, Fixture, Pairing, PairingJob, Result, Side
from tilerace_engine.tournament.schedule import Card, Outcome, Schedule, direct_points
from tilerace_engine.tournament.standings import RankKey, Tabulation, ranked, tally
from tilerace_engine.tournament.swiss_pairing import Contender, pair_round
from tilerace_engine.tournament.tiebreaks import adjusted_score, score, tiebreaks
from tilerace_engine.tournament.tournament import Ending, Tournament


class SwissTournament(Tournament):
    def __init__(self, entrants: int, rounds: int) -> None:
        super().__init__(entrants)
        self._schedule = Schedule(self._fixture_table)
        self._rounds = rounds
        self._paired = 0
        self._stuck = False
        self._joined_in: dict[int, int] = {}
        """The last round that each late entrant missed, which gives them their half point."""

    def pairing_job(self, free: Collection[int] = ()) -> PairingJob | None:
        if self._fixture_table.open or self.finished:
            return None
        # Encoded, since pickling them would hold up the caller ten times as long.
        cards = msgspec.msgpack.encode({it: self._card(it) for it in self._active()})
        return partial(_pair_by_cards, cards, self._rounds - self._paired)

    def _tabulate(self) -> Tabulation:
        cards, adjusted = [], {}
        for entrant in range(self.entrants):
            cards.append(self._card(entrant))
            adjusted[entrant] = adjusted_score(cards[entrant])
            yield
        lines, tied_on = [], dict[int, RankKey]()
        for entrant, card in enumerate(cards):
            scores = [it.points for it in card if it.kind not in ("absent", "unfinished")]
            lines.append(line := tally(entrant, scores, self._status(entrant)))
            line.points, line.tiebreaks = score(card), tiebreaks(card, adjusted)
            tied_on[entrant] = (line.points, *line.tiebreaks.values())
            yield
        rank_keys = {}
        for entrant, card in enumerate(cards):
            direct = lines[entrant].tiebreaks["direct"] = direct_points(entrant, card, tied_on)
            rank_keys[entrant] = (*tied_on[entrant], direct, -entrant)
            yield
        return ranked(lines, rank_keys)

    def _pair(self, pairing: Pairing) -> None:
        if self._fixture_table.open:
            raise BadInput(f"round {self._paired} is not over")
        if not pairing.pairs:
            self._stuck = True
            return
        sides: list[tuple[Side, Side]] = [*pairing.pairs]
        if pairing.bye is not None:
            sides.append((pairing.bye, NOBODY))
        number = self._paired + 1
        fixtures = [
            Fixture(f"S{number}-{position}", "swiss", number, position, pair, "ready")
            for position, pair in enumerate(sides, 1)
        ]
        seated = [who for pair in sides for who in pair if isinstance(who, int)]
        if sorted(seated) != self._active():
            raise BadInput("the pairing does not seat each entrant once")
        self._paired = number
        self._schedule.add(fixtures)

    def _unpair_after(self, fixture: Fixture) -> None:
        if self._fixture_table.stopped:
            raise BadInput("the event was stopped, so no round can be paired again")
        self._schedule.remove(
            [each for each in self.fixtures.values() if each.round > fixture.round]
        )
        self._paired, self._stuck = fixture.round, False
        self._joined_in = {late: min(last, self._paired) for late, last in self._joined_in.items()}

    def _ending_when_idle(self) -> Ending | None:
        if self._paired == self._rounds:
            return "played_out"
        if self.entrants - len(self._fixture_table.left) < 2:
            return "too_few"
        return "no_pairing" if self._stuck else None

    def _decide(self, fixture: Fixture, result: Result | None) -> None:
        self._schedule.decide(fixture, result)

    def _walk_over(self, entrant: int) -> None:
        self._schedule.walk_over(entrant)

    def _undo_walkovers(self, entrant: int) -> None:
        """A later round was paired from the earlier walkovers, so those stand."""
        walkovers = self._schedule.walkovers(entrant)
        self._schedule.reopen(it for it in walkovers if it.round == self._paired)
        self._stuck = False

    def _late_entry_refusal(self) -> str | None:
        return "the last round has been paired" if self._paired == self._rounds else None

    def _seat(self, entrant: int) -> None:
        self._joined_in[entrant], self._stuck = self._paired, False

    def _active(self) -> list[int]:
        return [
            entrant for entrant in range(self.entrants) if entrant not in self._fixture_table.left
        ]

    def _card(self, entrant: int) -> Card:
        card = self._schedule.card(entrant)
        if len(card) == self._paired:
            return card
        by_round = {outcome.round: outcome for outcome in card}
        return [
            by_round.get(number)
            or Outcome("absent", points=0.5 * (number == self._joined_in.get(entrant)))
            for number in range(1, self._paired + 1)
        ]


def _pair_by_cards(encoded: bytes, rounds_left: int) -> Pairing:
    cards = msgspec.msgpack.decode(encoded, type=dict[int, list[Outcome]])
    return pair_round([_contender(*it) for it in cards.items()], rounds_left)


def _contender(entrant: int, card: Card) -> Contender:
    met = frozenset(outcome.opponent for outcome in card if outcome.opponent is not None)
    had_bye = any(outcome.kind == "bye" for outcome in card)
    return Contender(entrant, int(2 * score(card)), met, had_bye)
