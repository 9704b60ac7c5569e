"""The data that the benchmark runs on."""

from typing import Any, NamedTuple

import numpy as np

from knnlab import datasets
from knnlab.inputs import Floats, Ints

METRICS: dict[str, dict[str, Any]] = {
    "euclidean": {"metric": "euclidean"},
    "manhattan": {"metric": "manhattan"},
    "chebyshev": {"metric": "chebyshev"},
    "p=3": {"metric": "minkowski", "p": 3},
    "cosine": {"metric": "cosine"},
}
CLASSES = 3


class Workload(NamedTuple):
    kind: str
    rows: int
    columns: int
    queries: int

    def __str__(self) -> str:
        return f"{self.kind} {self.rows:,} × {self.columns}, {self.queries:,} q"

    def make(self, seed: int) -> tuple[Floats, Ints, Floats]:
        """Training rows, their labels, and queries."""
        rng = np.random.default_rng(seed)
        shape = self.rows + self.queries, self.columns
        y = rng.integers(CLASSES, size=shape[0])
        if self.kind == "digits":
            digits, order = datasets.digits(), rng.permutation(shape[0])
            X, y = digits.X[order], digits.y[order]
        elif self.kind == "ratings":  # whole numbers from 1 to 5, so ties are everywhere
            X = rng.integers(1, 6, shape).astype(float)
        elif self.kind == "repeats":  # each training row about 20 times, and no query twice
            X = rng.normal(size=shape)
            X[: self.rows] = X[rng.integers(self.rows // 20, size=self.rows)]
        elif self.kind == "sheet":  # many columns that depend on only three hidden ones
            X = rng.normal(size=(shape[0], 3)) @ rng.normal(size=(3, self.columns))
        elif self.kind == "skewed":  # long tails, and columns in different units
            X = rng.lognormal(size=shape) * rng.lognormal(size=self.columns)
        else:
            X = rng.normal(size=shape)
            X += rng.normal(size=(CLASSES, self.columns))[y]
        return X[: self.rows], y[: self.rows], X[self.rows :]


USUAL = [
    Workload("blobs", 100, 2, 1),
    Workload("blobs", 100, 4, 100),
    Workload("blobs", 200, 2, 40_000),
    Workload("blobs", 1_000, 8, 1_000),
    Workload("blobs", 10_000, 3, 10_000),
    Workload("blobs", 10_000, 16, 1_000),
    Workload("blobs", 2_000, 784, 100),
    Workload("blobs", 100_000, 2, 40_000),
    Workload("blobs", 100_000, 8, 1_000),
    Workload("blobs", 100_000, 64, 1),
    Workload("blobs", 100_000, 64, 200),
    Workload("digits", 1_347, 64, 450),
]
AWKWARD = [
    Workload("ratings", 10_000, 3, 5_000),
    Workload("ratings", 10_000, 20, 1_000),
    Workload("repeats", 10_000, 3, 5_000),
    Workload("repeats", 10_000, 32, 500),
    Workload("sheet", 50_000, 12, 2_000),
    Workload("skewed", 10_000, 24, 500),
]
LARGE = [
    Workload("blobs", 1_000_000, 3, 100_000),
    Workload("blobs", 1_000_000, 32, 100),
    Workload("blobs", 2_000, 2, 400_000),
    Workload("blobs", 100_000, 784, 1),
]


def drawn(seed: int, count: int = 8) -> list[Workload]:
    """Shapes picked at random, as a check on sizes that nobody tuned for."""
    rng = np.random.default_rng(seed)
    found: list[Workload] = []
    while len(found) < count:
        sizes = np.exp(rng.uniform(np.log([100, 2, 1]), np.log([100_000, 784, 40_000])))
        if sizes.prod() < 2e8:
            kind = rng.choice(["blobs", "ratings", "skewed"])
            found.append(Workload(str(kind), *(int(size) for size in sizes)))
    return found
