"""One node's figures, for Prometheus."""

from collections.abc import Callable

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)

_COMMIT_BUCKETS = (0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 5)
_COMMITS_AT_ONCE = 50


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._facts = self._counter("facts", "Log entries written, most of them moves.")
        self.takeovers = self._counter("takeovers", "Logs that this node has claimed.")
        self.refused_writes = self._counter("refused_writes", "Appends by a replaced owner.")
        self.relayed_requests = self._counter("relayed_requests", "Passed on to another node.")
        self.faults = self._counter("faults", "Rooms that a bug has ended.")
        self.errors = self._counter("errors", "Requests that the gateway refused.", "code")
        self._commit_seconds = Histogram(
            "tilerace_commit_seconds",
            "How long a batch waited for the store.",
            buckets=_COMMIT_BUCKETS,
            registry=self._registry,
        )
        self._commits: list[tuple[float, int]] = []

    def note_commit(self, seconds: float, facts: int) -> None:
        """They are counted many at a time, and before any read, which costs far less."""
        self._commits.append((seconds, facts))
        if len(self._commits) == _COMMITS_AT_ONCE:
            self._count_commits()

    def watch(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"tilerace_{name}", meaning, registry=self._registry).set_function(read)

    def read(self, name: str) -> float:
        """One figure, without working out all the others."""
        self._count_commits()
        name = f"tilerace_{name}"
        found = self._registry.restricted_registry([name]).collect()
        return sum(sample.value for metric in found for sample in metric.samples)

    def collect(self) -> list[Metric]:
        self._count_commits()
        return list(self._registry.collect())

    def page(self) -> bytes:
        self._count_commits()
        return generate_latest(self._registry)

    def _count_commits(self) -> None:
        commits, self._commits = self._commits, []
        self._facts.inc(sum(facts for _, facts in commits))
        for seconds, _ in commits:
            self._commit_seconds.observe(seconds)

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"tilerace_{name}", meaning, labels, registry=self._registry)
