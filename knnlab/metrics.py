"""What a `metric=` argument means, and tables of distances under it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knnlab import formulas
from knnlab.blocks import blocks, for_each, map_rows
from knnlab.inputs import (
    NUMBER_TYPES,
    Floats,
    as_queries,
    as_table,
    check_option,
    check_p,
    names_of,
)

MetricLike = str | Callable[[Any, Any], Any]

FIXED_P = {"euclidean": 2, "l2": 2, "manhattan": 1, "l1": 1, "cityblock": 1, "chebyshev": np.inf}
METRIC_NAMES = (*FIXED_P, "minkowski", "cosine")

TIE_TOLERANCE = 1e-9
# How far rounding alone can move the tip of a unit vector.
DIRECTION_NOISE = 8 * np.finfo(float).eps.item()


def directions(vectors: Floats, name: str) -> Floats:
    """Unit vectors, or a refusal if one of them points nowhere."""
    zero = ~vectors.any(axis=-1)
    if zero.any():
        where = name if zero.size == 1 else f"{name}, row {np.argwhere(zero)[0][0]}"
        raise ValueError(
            f"{where} is the zero vector, which has no direction, so it has no cosine or angle. "
            "Leave it out, or use another metric such as 'euclidean'."
        )
    return map_rows(formulas.direction, np.atleast_2d(vectors)).reshape(vectors.shape)


def check_finite(distances: Floats) -> Floats:
    if distances.max() == np.inf:
        raise ValueError("A distance is too large for a float (over 1e308). Use larger units.")
    return distances


@dataclass(frozen=True)
class Metric:
    """A checked way to measure: "minkowski" with its p, "cosine", or a "custom" function."""

    kind: str
    p: float = 2
    function: Any = None

    def prepare(self, points: Floats, name: str) -> Floats:
        """The points as `measure` wants them. Cosine looks only at their directions."""
        return directions(points, name) if self.kind == "cosine" else points

    def measure(self, A: Floats, B: Floats) -> Floats:
        """Distances between prepared points, paired by broadcasting."""
        if self.kind == "minkowski":
            with np.errstate(over="ignore"):
                return formulas.norm(formulas.difference(A, B), self.p)
        if self.kind == "cosine":
            return formulas.one_minus_cosine(A, B)
        A, B = np.broadcast_arrays(A, B)
        pairs = np.ndindex(A.shape[:-1])
        return np.reshape([self._call(A[i], B[i]) for i in pairs], A.shape[:-1])

    def table(self, A: Floats, B: Floats) -> Floats:
        """The distance from every prepared row of A to every prepared row of B."""
        if self.kind == "custom":  # the caller's function may not be safe on threads
            return self.measure(A[:, None], B)
        table = np.empty((len(A), len(B)))

        def fill(tile: tuple[slice, slice]) -> None:
            a, b = A[tile[0]], B[tile[1]]
            # With few columns NumPy's inner loop runs down the first axis, so make that long.
            table[tile] = (
                self.measure(a[:, None], b) if len(a) > len(b) else self.measure(a, b[:, None]).T
            )

        for_each(fill, list(product(blocks(len(A), B.size), blocks(len(B), B.shape[1]))))
        return table

    def _call(self, a: Floats, b: Floats) -> float:
        value: Any = self.function(a.copy(), b.copy())
        if isinstance(value, np.ndarray) and value.ndim == 0:
            value = value.item()
        # 1 - cos often rounds to a hair below zero; that is a zero, not a mistake.
        if isinstance(value, NUMBER_TYPES) and -DIRECTION_NOISE <= float(value) < np.inf:
            return max(float(value), 0.0)
        raise ValueError(
            f"The metric function returned {value!r} for a={a.tolist()}, b={b.tolist()}. "
            "It must return one finite number that is not negative."
        )

    def slack(self, distance: Any) -> Any:
        """How far another distance may be from this one and still tie with it."""
        slack = TIE_TOLERANCE * distance
        if self.kind == "cosine":
            slack = slack + DIRECTION_NOISE * (np.sqrt(2 * distance) + DIRECTION_NOISE)
        return slack

    def reach(self, distance: Any) -> Any:
        """The largest distance that still ties with this one."""
        return distance + self.slack(distance)


def _name_if_ours(function: MetricLike) -> MetricLike:
    """Our own distance functions get the speed and the tie rule that their names get."""
    from knnlab import distances

    if function is distances.cosine_similarity:
        raise ValueError(
            "metric=cosine_similarity would pick the least similar rows, because neighbors are "
            "those with the smallest value. Use metric='cosine'."
        )
    for name in ("euclidean", "manhattan", "chebyshev", "minkowski", "cosine_distance"):
        if function is getattr(distances, name):
            return name.removesuffix("_distance")
    return function


def resolve(metric: MetricLike, p: Any = 2) -> Metric:
    """Check a user's `metric` and `p` together."""
    if callable(metric):
        metric = _name_if_ours(metric)
    else:
        check_option("metric", metric, METRIC_NAMES)
    if metric == "minkowski":
        return Metric("minkowski", check_p(p))
    if check_p(p, allow_p_below_1=True) != 2:
        raise ValueError(
            f"p={p} would be ignored, because metric={getattr(metric, '__name__', metric)!r} "
            "has no p. Use metric='minkowski', or leave p out."
        )
    if callable(metric):
        return Metric("custom", function=metric)
    return Metric("cosine") if metric == "cosine" else Metric("minkowski", FIXED_P[metric])


def pairwise_distances(
    A: ArrayLike, B: ArrayLike | None = None, metric: MetricLike = "euclidean", p: float = 2
) -> Floats:
    """A table whose entry [i, j] is the distance from row i of A to row j of B (or of A).

    >>> pairwise_distances([(3, 4), (7, 1)], metric="manhattan").tolist()
    [[0.0, 7.0], [7.0, 0.0]]
    """
    rule = resolve(metric, p)
    left = right = rule.prepare(as_table(A, "A"), "A")
    if B is not None:
        right = rule.prepare(as_queries(B, left.shape[1], names_of(A), "B"), "B")
    return check_finite(rule.table(left, right))
