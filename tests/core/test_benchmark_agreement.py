"""The benchmark's check on answers, with no regard to its timings."""

import pytest

from knnlab import KNeighborsClassifier
from tools.benchmark import models, timing
from tools.benchmark.workloads import METRICS, Workload

SMALL = Workload("blobs", 200, 3, 50)


@pytest.fixture(autouse=True)
def run_once(monkeypatch):
    def race(runners):
        return dict.fromkeys(runners, 1.0), {name: run() for name, run in runners.items()}

    monkeypatch.setattr(models, "race", race)
    monkeypatch.setattr(models, "_faiss_can_run", lambda _: False)


@pytest.mark.parametrize("metric", METRICS)
def test_right_answers_agree(metric):
    assert models.compare(SMALL, metric, seed=0).agree


def test_wrong_answers_are_reported(monkeypatch, capsys):
    predict = KNeighborsClassifier.predict
    monkeypatch.setattr(KNeighborsClassifier, "predict", lambda self, X: predict(self, X)[::-1])
    assert not timing.report("peer", [models.compare(SMALL, "euclidean", seed=0)])
    assert "| NO |" in capsys.readouterr().out
