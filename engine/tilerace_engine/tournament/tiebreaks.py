"""Swiss tie-breaks, with unplayed rounds treated as in FIDE's rules of March 2026."""

from collections.abc import Mapping

from tilerace_engine.tournament.schedule import Card, Outcome
from tilerace_engine.tournament.standings import TieBreak


def score(card: Card) -> float:
    return sum([outcome.points for outcome in card], 0.0)


def _is_voluntary(outcome: Outcome) -> bool:
    return outcome.kind == "absent" or (outcome.kind == "forfeit" and not outcome.points)


def adjusted_score(card: Card) -> float:
    """What an entrant is worth to their opponents."""
    adjusted = score(card)
    for outcome in reversed(card):
        if not _is_voluntary(outcome):
            break
        if outcome.kind == "absent":
            adjusted += 0.5 - outcome.points
    return adjusted


def tiebreaks(card: Card, adjusted: Mapping[int, float]) -> dict[TieBreak, float]:
    """The card has one outcome for every round so far."""
    contributions: list[float] = []
    voluntary: list[float] = []
    weighted = 0.0
    for outcome in card:
        if outcome.kind == "unfinished":
            continue
        worth = len(card) / 2 if outcome.opponent is None else adjusted[outcome.opponent]
        if outcome.kind != "played":
            worth = min(worth, score(card))
            if _is_voluntary(outcome):
                voluntary.append(worth)
        contributions.append(worth)
        weighted += worth * outcome.points
    buchholz = sum(contributions, 0.0)
    return {
        "buchholz_cut1": buchholz - min(voluntary or contributions, default=0.0),
        "buchholz": buchholz,
        "sonneborn_berger": weighted,
    }
