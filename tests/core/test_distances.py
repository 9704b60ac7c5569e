import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import knnlab
from knnlab import KNeighborsClassifier, KNeighborsRegressor, pairwise_distances

METRICS = [
    ("euclidean", 2),
    ("manhattan", 2),
    ("chebyshev", 2),
    ("minkowski", 1.5),
    ("minkowski", 3),
    ("cosine", 2),
]


def by_two_points(a, b, metric, p):
    if metric == "minkowski":
        return knnlab.minkowski(a, b, p)
    return getattr(knnlab, "cosine_distance" if metric == "cosine" else metric)(a, b)


def by_pairwise(a, b, metric, p):
    return pairwise_distances([a], [b], metric, p).item()


def by_search(a, b, metric, p):
    return KNeighborsRegressor(1, metric=metric, p=p).fit([a], [0]).kneighbors([b])[0].item()


def by_explain(a, b, metric, p):
    return KNeighborsClassifier(1, metric=metric, p=p).fit([a], [0]).explain(b).voters[0].distance


@pytest.mark.parametrize("measure", [by_two_points, by_pairwise, by_search, by_explain])
@pytest.mark.parametrize(
    "a, b, metric, p, right",
    [
        ((3, 4), (7, 1), "euclidean", 2, 5),
        ((1700000009,), (1700000000,), "euclidean", 2, 9),
        ((3000, 4000), (0, 0), "minkowski", 100, 4000),
        ((3, 4), (0, 0), "minkowski", 1000, 4),
        ((0.003, 0.004), (0, 0), "minkowski", 1000, 0.004),
        ((1, 7), (4, 2), "minkowski", math.inf, 5),
        ((3e200, 4e200), (0, 0), "euclidean", 2, 5e200),
        ((3e-200, 4e-200), (0, 0), "euclidean", 2, 5e-200),
        (np.uint8([10, 200]), np.uint8([13, 196]), "euclidean", 2, 5),
        (np.uint8([10, 200]), np.uint8([13, 196]), "manhattan", 2, 7),
        (np.uint8([10, 200]), np.uint8([13, 196]), "chebyshev", 2, 4),
        ((True, False), (False, True), "manhattan", 2, 2),
        ((3e-16, 4e-16), (4e-16, 3e-16), "cosine", 2, 0.04),
        ((3e300, 4e300), (4e-300, 3e-300), "cosine", 2, 0.04),
        ((1, 0), (1, 1e-9), "cosine", 2, 5e-19),
    ],
)
def test_right_answers_through_every_entry_point(measure, a, b, metric, p, right):
    assert measure(a, b, metric, p) == pytest.approx(right, rel=1e-13, abs=0)


@pytest.mark.parametrize("columns", [1, 2, 7, 8, 33, 200])
@pytest.mark.parametrize("metric, p", METRICS)
def test_tables_match_scipy_and_the_two_point_functions(metric, p, columns):
    A, B = np.random.default_rng(columns).normal(size=(2, 40, columns))
    table = pairwise_distances(A, B, metric, p)
    options = {"p": p} if metric == "minkowski" else {}
    expected = cdist(A, B, metric.replace("manhattan", "cityblock"), **options)
    np.testing.assert_allclose(table, expected, rtol=1e-12, atol=1e-15)
    assert by_two_points(A, B, metric, p).tolist() == table.diagonal().tolist()
    assert [by_two_points(A[3], b, metric, p) for b in B] == table[3].tolist()


@pytest.mark.parametrize("shape", [(700, 3), (301, 11), (90, 1001)])
@pytest.mark.parametrize("metric, p", METRICS)
def test_a_table_against_its_copy_is_exactly_symmetric(metric, p, shape):
    A = np.random.default_rng(0).normal(1e6, 1, shape)
    table = pairwise_distances(A, np.asfortranarray(A), metric, p)
    assert not table.diagonal().any()
    assert np.array_equal(table, table.T)
    assert np.array_equal(table, pairwise_distances(A, None, metric, p))


@pytest.mark.parametrize("p", [1, 2, 3, 50])
@pytest.mark.parametrize("size", [1e-300, 1e-160, 1, 1e155, 1e300])
def test_minkowski_matches_exact_arithmetic(p, size):
    for a, b in np.random.default_rng(p).normal(size=(5, 2, 9)) * size:
        power = sum(abs(Fraction(x) - Fraction(y)) ** p for x, y in zip(a, b, strict=True))
        assert abs(Fraction(knnlab.minkowski(a, b, p)) ** p / power - 1) < p * 1e-13


@pytest.mark.parametrize("p", [1, 1.5, 2, 7, math.inf])
def test_the_triangle_inequality_and_a_change_of_unit(p):
    X = np.random.default_rng(1).normal(size=(30, 4))
    d = pairwise_distances(X, metric="minkowski", p=p)
    assert (d[:, None] <= (d[:, :, None] + d) * (1 + 1e-14)).all()
    np.testing.assert_allclose(pairwise_distances(X * 2.54, None, "minkowski", p), d * 2.54)


def test_cosine_similarity_stays_in_range():
    V = np.random.default_rng(2).normal(size=(2000, 5))
    assert (knnlab.cosine_similarity(V, V) == 1).all()
    assert knnlab.cosine_similarity(V, 3 * V).max() <= 1
    assert knnlab.cosine_similarity(V, -3 * V).min() >= -1
    assert knnlab.cosine_similarity((3e-16, 4e-16), (4e-16, 3e-16)) == pytest.approx(0.96)


def test_angles_keep_their_digits_at_both_ends():
    assert knnlab.angle((1, 0), (1, 1e-9)) == pytest.approx(1e-9, rel=1e-12, abs=0)
    assert math.pi - knnlab.angle((1, 0), (-1, 1e-9)) == pytest.approx(1e-9, rel=1e-6, abs=0)


@pytest.mark.parametrize("kind", [tuple, list, np.array, np.float32, pd.Series])
def test_two_points_give_a_plain_float(kind):
    for name in ("euclidean", "manhattan", "chebyshev", "minkowski", "cosine_similarity", "angle"):
        assert type(getattr(knnlab, name)(kind([3, 4]), kind([7, 1]))) is float


def test_functions_work_over_the_last_axis():
    A = np.arange(1, 25).reshape(2, 4, 3)
    np.testing.assert_allclose(knnlab.euclidean(A, (0, 0, 0)), np.linalg.norm(A, axis=-1))
    np.testing.assert_allclose(
        knnlab.cosine_similarity((1, 0, 0), A), A[..., 0] / np.linalg.norm(A, axis=-1)
    )


def test_named_columns_are_matched():
    A = pd.DataFrame({"x": [3, 0], "y": [4, 9]})
    assert knnlab.euclidean(A, A[["y", "x"]]).tolist() == [0, 0]
    assert knnlab.euclidean(A.iloc[0], pd.Series({"y": 1, "x": 7})) == 5
    assert not pairwise_distances(A, A[["y", "x"]]).diagonal().any()


@pytest.mark.parametrize(
    "metric, right",
    [("l1", 7), ("cityblock", 7), ("l2", 5), (knnlab.chebyshev, 4), (lambda a, b: b[0] - a[0], 4)],
)
def test_aliases_and_functions(metric, right):
    assert pairwise_distances([(3, 4)], [(7, 1)], metric).item() == right


def test_a_metric_function_cannot_damage_the_data():
    def in_place(a, b):
        a -= b
        return np.abs(a).sum()

    X = np.array([[3.0, 4], [7, 1]])
    assert pairwise_distances(X, metric=in_place).tolist() == [[0, 7], [7, 0]]
    assert X.tolist() == [[3, 4], [7, 1]]


def test_p_below_1_by_opting_in():
    assert knnlab.minkowski((0, 0), (4, 9), 0.5, allow_p_below_1=True) == 25
