"""What a worker and its supervisor say on the pipe between them."""

from dataclasses import dataclass

from prometheus_client import Metric


@dataclass(frozen=True)
class Started:
    node: str
    port: int
    invite_origin: str | None
    store_name: str
    is_new_store: bool
    risks: list[str]


@dataclass(frozen=True)
class CannotStart:
    reason: str


class AskForTotals:
    """From the worker that got a request for `/metrics`."""


class AskForReport:
    """From the supervisor to each worker, before it answers `AskForTotals`."""


@dataclass(frozen=True)
class Report:
    metrics: list[Metric]


@dataclass(frozen=True)
class Totals:
    page: bytes
