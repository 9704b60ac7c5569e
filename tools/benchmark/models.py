"""Fit and predict, beside scikit-learn and faiss."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np
from sklearn import neighbors
from sklearn.model_selection import GridSearchCV, StratifiedKFold

import knnlab
from knnlab.inputs import Floats, Ints
from tools.benchmark.timing import Result, duration, race
from tools.benchmark.workloads import METRICS, Workload

K = 5
# scikit-learn's matrix product loses digits, and so reports small distances loosely.
CLOSE: dict[str, Any] = {"rtol": 1e-6, "atol": 1e-9}


def _faiss_predict(X: Floats, y: Ints, queries: Floats, cosine: bool) -> Ints:
    import faiss

    points, asked = X.astype(np.float32), queries.astype(np.float32)
    if cosine:
        faiss.normalize_L2(points)
        faiss.normalize_L2(asked)
    index = (faiss.IndexFlatIP if cosine else faiss.IndexFlatL2)(X.shape[1])
    index.add(points)
    labels = y[index.search(asked, K)[1]]
    return (labels[:, :, None] == np.arange(y.max() + 1)).sum(axis=1).argmax(axis=1)


def _agree(ours: Any, peer: Any, queries: Floats, answers: dict[str, Any], method: str) -> bool:
    """The same distances on a sample, and the same answers wherever no tie rule has a say."""
    distances = ours.kneighbors(queries, K + 1)[0]
    untied = ~np.isclose(distances[:, K], distances[:, K - 1], rtol=1e-7, atol=1e-14)
    if method == "predict" and hasattr(ours, "classes_"):
        fractions = np.sort(ours.predict_proba(queries))
        untied &= fractions[:, -1] > fractions[:, -2]
    return np.allclose(distances[:10, :K], peer.kneighbors(queries[:10])[0], **CLOSE) and (
        np.allclose(answers["ours"][untied], answers["one job"][untied])
    )


def compare(
    workload: Workload,
    metric: str,
    seed: int,
    model: str = "KNeighborsClassifier",
    method: str = "predict",
) -> Result:
    X, y, queries = workload.make(seed)
    ours = getattr(knnlab, model)(K, **METRICS[metric])
    one, two = (getattr(neighbors, model)(K, n_jobs=n, **METRICS[metric]) for n in (None, 2))
    runners = {
        "ours": lambda: getattr(ours.fit(X, y), method)(queries),
        "one job": lambda: getattr(one.fit(X, y), method)(queries),
        "two jobs": lambda: getattr(two.fit(X, y), method)(queries),
    }
    classifies = (model, method) == ("KNeighborsClassifier", "predict")
    if classifies and metric in ("euclidean", "cosine") and _faiss_can_run(workload):
        runners["faiss"] = lambda: _faiss_predict(X, y, queries, metric == "cosine")
    times, answers = race(runners)
    return Result(
        f"{workload}, {metric}",
        times["ours"],
        min(times["one job"], times["two jobs"]),
        _agree(ours, one, queries, answers, method),
        f"faiss {duration(times['faiss'])}" if "faiss" in times else "",
    )


def _faiss_can_run(workload: Workload) -> bool:
    """A flat index looks at every pair, which would take too long on the largest workloads."""
    return find_spec("faiss") is not None and workload.rows * workload.queries <= 5e8


def _affordable(workload: Workload, metric: str) -> Workload:
    """Fewer queries, where scikit-learn has no tree to use and would need many seconds."""
    most = workload.queries
    if metric == "cosine":
        most = 10**8 // workload.rows
    elif metric == "p=3" and workload.columns > 15:
        most = 10**8 // (workload.rows * workload.columns)
    return workload._replace(queries=max(1, min(workload.queries, most)))


def classification(
    workloads: Iterable[Workload], metrics: list[str], seed: int
) -> Iterator[Result]:
    for workload in workloads:
        for metric in metrics:
            yield compare(_affordable(workload, metric), metric, seed)


def other_outputs(seed: int) -> Iterator[Result]:
    for workload in (
        Workload("blobs", 200, 2, 40_000),
        Workload("blobs", 10_000, 16, 1_000),
        Workload("digits", 1_347, 64, 450),
    ):
        result = compare(workload, "euclidean", seed, model="KNeighborsRegressor")
        yield result._replace(work=f"regression, {workload}")
        result = compare(workload, "euclidean", seed, method="predict_proba")
        yield result._replace(work=f"predict_proba, {workload}")


def sweep(seed: int) -> Iterator[Result]:
    digits, ks = knnlab.datasets.digits(), range(1, 51)
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    grid = GridSearchCV(
        neighbors.KNeighborsClassifier(), {"n_neighbors": ks}, cv=folds, refit=False
    )
    times, answers = race(
        {
            "ours": lambda: knnlab.sweep_k(
                knnlab.KNeighborsClassifier(), digits.X, digits.y, ks, folds
            ),
            "peer": lambda: grid.fit(digits.X, digits.y).cv_results_["mean_test_score"],
        }
    )
    # Equal distances are common among digits, and the two libraries settle them differently.
    textbook = knnlab.sweep_k(
        knnlab.KNeighborsClassifier(ties="first"), digits.X, digits.y, ks, folds
    )
    gap = np.abs(textbook.means - answers["peer"]).max()
    note = f'accuracies within {gap:.4f} under ties="first"'
    yield Result("digits, k = 1 to 50, 5 folds", times["ours"], times["peer"], gap < 0.002, note)
