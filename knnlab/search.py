"""Exact nearest neighbors. A shortlist may propose candidates; the definition ranks them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knnlab.inputs import Floats, Ints
from knnlab.metrics import Metric, blocks, check_finite


class Neighbors(NamedTuple):
    """For some of the queries: training rows in order of distance, then of row number.

    Each line holds the k nearest rows and every row tied with the k-th. Farther rows may follow.
    """

    queries: Ints
    distances: Floats
    rows: Ints


class Index:
    """Training points, ready to be searched."""

    def __init__(self, points: Floats, metric: Metric) -> None:
        self.points = points
        self.metric = metric

    def search(self, queries: Floats, k: int) -> Iterator[Neighbors]:
        """Answer every query once, a block at a time, in no promised order."""
        for block in blocks(len(queries), self.points.size):
            distances = self.metric.measure(queries[block, None], self.points)
            rows = np.argsort(distances, axis=1, kind="stable")
            distances = np.take_along_axis(distances, rows, axis=1)
            radius = check_finite(distances[:, k - 1 : k])
            width = (distances <= radius + self.metric.slack(radius)).sum(axis=1).max()
            yield Neighbors(np.arange(len(queries))[block], distances[:, :width], rows[:, :width])

    def nearest(self, queries: Floats, k: int) -> tuple[Floats, Ints]:
        """Exactly k rows for each query."""
        distances, rows = np.empty((len(queries), k)), np.empty((len(queries), k), np.intp)
        for found in self.search(queries, k):
            distances[found.queries] = found.distances[:, :k]
            rows[found.queries] = found.rows[:, :k]
        return distances, rows

    def nearest_others(self, k: int) -> tuple[Floats, Ints]:
        """The k nearest rows to each training row, leaving out the row itself."""
        distances, rows = self.nearest(self.points, k + 1)
        other = rows != np.arange(len(rows))[:, None]
        other[other.all(axis=1), -1] = False  # earlier duplicates crowded the row itself out
        return distances[other].reshape(-1, k), rows[other].reshape(-1, k)
