"""Adds the workers' metrics up to those of one server."""

from collections.abc import Iterable
from copy import copy

from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.samples import Sample

_NOT_ADDED = {
    "process_start_time_seconds": min,
    "tilerace_backup_failing": max,
    "tilerace_backup_timestamp_seconds": max,
    "tilerace_healthy": max,
    "tilerace_live_nodes": max,
    "tilerace_too_new_logs": max,
}


class MetricTotals:
    def __init__(self) -> None:
        self.latest: dict[int, list[Metric]] = {}
        """The last report of each running worker."""
        self._of_ended: list[Metric] = []
        self._exits = 0
        self._own_process = ProcessCollector(registry=None)

    def note_exit(self, worker: int) -> None:
        """Its counters stay in the totals, since Prometheus would take a fall for a restart."""
        counters = [it for it in self.latest.pop(worker, []) if it.type != "gauge"]
        self._of_ended = _combined([self._of_ended, counters])
        self._exits += 1

    def collect(self) -> list[Metric]:
        own = [
            GaugeMetricFamily("tilerace_workers", "Workers that run.", len(self.latest)),
            CounterMetricFamily("tilerace_worker_exits", "Workers that have ended.", self._exits),
            *self._own_process.collect(),
        ]
        return _combined([*self.latest.values(), self._of_ended, own])

    def page(self) -> bytes:
        registry = CollectorRegistry()
        registry.register(self)
        return generate_latest(registry)


def _combined(reports: Iterable[list[Metric]]) -> list[Metric]:
    families: dict[str, Metric] = {}
    for report in reports:
        for family in report:
            if (total := families.get(family.name)) is None:
                families[family.name] = copy(family)
            else:
                total.samples = _added([*total.samples, *family.samples])
    return list(families.values())


def _added(samples: list[Sample]) -> list[Sample]:
    alike: dict[object, list[Sample]] = {}
    for sample in samples:
        alike.setdefault((sample.name, *sample.labels.items()), []).append(sample)
    return [same[0]._replace(value=_total(same)) for same in alike.values()]


def _total(same: list[Sample]) -> float:
    name, values = same[0].name, [it.value for it in same]
    if name.endswith("_created"):
        return min(values)
    return _NOT_ADDED[name](values) if name in _NOT_ADDED else sum(values)
