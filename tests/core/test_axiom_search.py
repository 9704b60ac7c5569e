import math

import numpy as np
import pytest
from numpy.linalg import norm

import knnlab
from knnlab import test_axioms  # pytest would fail this file if it collected the import


def cosine(a, b):
    return a @ b / (norm(a) * norm(b))


def expanded_euclidean(a, b):
    a, b = a / 3 + 0.1, b / 3 + 0.1
    return (
        math.sqrt(abs(norm(a) ** 2 - 2 * a @ b + norm(b) ** 2)) if norm(a) < 2 > norm(b) else np.nan
    )


@pytest.mark.parametrize(
    "distance, broken",
    [
        ("euclidean", []),
        (knnlab.manhattan, []),
        (lambda a, b: 1e-30 * norm(a - b), []),
        (lambda a, b: 1e30 * norm(a - b, 3), []),
        (lambda a, b: (a != b).any(), []),
        (expanded_euclidean, []),
        (lambda a, b: norm(a - b) ** 2, ["triangle inequality"]),
        (lambda a, b: norm(a - b) ** 12, ["triangle inequality"]),
        (lambda a, b: norm(a - b, 0.99), ["triangle inequality"]),
        (lambda a, b: abs(a[0] - b[0]), ["identity"]),
        (lambda a, b: norm(a - b) + 1, ["identity"]),
        (lambda a, b: norm(a - b) + max(b[0] - a[0], 0), ["symmetry"]),
        (lambda a, b: (a - b).sum(), ["non-negativity", "identity", "symmetry"]),
        ("cosine", ["identity", "triangle inequality"]),
        (lambda a, b: 1 - cosine(a, b), ["identity", "triangle inequality"]),
        (knnlab.angle, ["identity"]),
        (lambda a, b: np.arccos(np.clip(cosine(a, b), -1, 1)), ["identity"]),
    ],
)
def test_verdicts(distance, broken):
    report = test_axioms(distance)
    assert [verdict.axiom for verdict in report if not verdict.holds] == broken
    assert report.is_metric == (not broken)


def test_counterexamples_are_small_and_real():
    report = test_axioms(lambda a, b: 1 - cosine(a, b))
    a, b, c = report.triangle_inequality.counterexample
    d = knnlab.cosine_distance
    assert d(a, b) > d(a, c) + d(c, b) + 0.01 and np.abs([a, b, c]).max() <= 2
    a, b = report.identity.counterexample
    assert a != b and d(a, b) == 0
    assert report.undefined_at == ((0, 0),)


def test_a_pair_with_no_answer_is_reported_as_such():
    report = test_axioms(lambda a, b: math.sqrt((a - b).sum()))
    assert report.non_negativity.detail.endswith("= nan")


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([lambda a, b: a - b], "one number"),
        ([lambda a, b: None], "one number"),
        ([lambda a, b: 1 / 0], "division by zero"),
        (["euclid"], "unknown"),
        (["euclidean", 0], "dimensions=0"),
    ],
)
def test_refusals(arguments, words):
    with pytest.raises(ValueError, match=words):
        test_axioms(*arguments)
