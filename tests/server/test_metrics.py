from tilerace.process.metrics import Metrics


def test_every_commit_is_counted_once_whichever_way_the_figures_are_read():
    metrics = Metrics()

    def commit_often():
        for _ in range(70):
            metrics.note_commit(0.25, facts=2)

    commit_often()
    assert metrics.read("facts_total") == 140
    commit_often()
    assert b"tilerace_commit_seconds_count 140.0" in metrics.page()
    commit_often()
    totals = {it.name: it.value for metric in metrics.collect() for it in metric.samples}
    assert (totals["tilerace_facts_total"], totals["tilerace_commit_seconds_sum"]) == (420, 52.5)
