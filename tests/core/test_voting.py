from math import inf

import numpy as np
import pytest
from core_oracles import exact_election, exact_rank, exact_shares, exact_weighted

import knnlab
from knnlab import KNeighborsClassifier as Classifier
from knnlab import KNeighborsRegressor as Regressor

METRICS = [("minkowski", p) for p in (1, 2, 3, inf)] + [("cosine", 2)]


def crowded(seed, rows=30, queries=25):
    """Small whole numbers, so that most queries meet a tie of some kind."""
    rng = np.random.default_rng(seed)
    X = rng.integers(1, 6, (rows + queries, 2))
    return X[:rows], rng.integers(0, 3, rows), X[rows:]


@pytest.mark.parametrize("k", [1, 2, 4, 7, 30])
@pytest.mark.parametrize(
    "metric, p, ties, weights",
    [(*metric, "fair", "uniform") for metric in METRICS]
    + [("minkowski", p, "first", "uniform") for p in (1, 2, inf)]
    + [("minkowski", p, ties, "distance") for p in (1, inf) for ties in ("fair", "first")],
)
def test_votes_match_exact_arithmetic(metric, p, ties, weights, k):
    X, y, queries = crowded(k)
    settings = {"metric": metric, "p": p, "ties": ties, "weights": weights}
    classifier, regressor = (model(k, **settings).fit(X, y) for model in (Classifier, Regressor))
    answers = classifier.predict(queries), classifier.predict_proba(queries)
    for query, label, fractions, mean in zip(
        queries.tolist(), *answers, regressor.predict(queries), strict=True
    ):
        ranks = [exact_rank(query, row, metric, p) for row in X.tolist()]
        votes = exact_shares(ranks, k, ties)
        votes = exact_weighted(votes, ranks) if weights == "distance" else votes
        winner, totals = exact_election(votes, ranks, y.tolist(), ties)
        explanation = classifier.explain(query)
        assert label == explanation.prediction == winner
        assert {voter.row for voter in explanation.voters} == set(votes)
        assert fractions == pytest.approx([float(totals[c]) for c in range(3)])
        assert mean == pytest.approx(float(sum(c * part for c, part in totals.items())))


@pytest.mark.parametrize("scale", [None, "standard"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric, p", METRICS)
def test_neither_row_order_nor_unit_changes_a_prediction(metric, p, weights, scale):
    X, y, queries = crowded(0, rows=61, queries=100)
    model = Classifier(4, metric=metric, p=p, weights=weights, scale=scale)
    expected = model.fit(X, y).predict(queries)
    for seed, unit in enumerate([1, 0.1, 2.54, 1e-200, 1e200]):
        order = np.random.default_rng(seed).permutation(len(X))
        assert np.array_equal(
            model.fit(X[order] * unit, y[order]).predict(queries * unit), expected
        )


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(
    "X, query, metric",
    [
        ([[0.1], [0.3]], [0.2], "euclidean"),
        ([(1, 3), (0.7, 2.1)], (0.1, 0.3), "cosine"),
        ([(1, 3), (0.7, 2.1)], (0.1, 0.3), knnlab.cosine_distance),
        ([(1, 3), (0.7, 2.1)], (1, 3 + 1e-9), "cosine"),
    ],
)
def test_rounding_does_not_break_a_tie(X, query, metric, weights):
    model = Classifier(1, metric=metric, weights=weights).fit(X, ["a", "b"])
    assert [voter.share for voter in model.explain(query).voters] == [0.5, 0.5]
    assert model.predict_proba(query)[0] == pytest.approx([0.5, 0.5], rel=1e-5)
    assert Regressor(1, metric=metric).fit(X, [10, 20]).predict(query) == [15]


@pytest.mark.parametrize("columns", [3, 100, 5000])
def test_stretched_copies_of_a_long_vector_all_tie_under_cosine(columns):
    rng = np.random.default_rng(columns)
    vector = rng.random(columns)
    model = Classifier(1, metric="cosine").fit(np.outer(rng.random(50), vector), range(50))
    assert len(model.explain(vector).voters) == 50


def test_the_tolerance_is_one_part_in_a_billion():
    model = Classifier(1).fit([[1], [1 + 0.9e-9], [1 + 1.1e-9]], list("abc"))
    assert model.predict_proba([0]).tolist() == [[0.5, 0.5, 0]]


@pytest.mark.parametrize(
    "ties, query, winner, reason",
    [
        ("fair", 1.5, "zebra", "because it has the nearest member"),
        ("fair", 3, "ant", "the nearest members tie too"),
        ("first", 1.5, "ant", "because it is the smallest label"),
    ],
)
def test_a_tied_vote(ties, query, winner, reason):
    model = Classifier(2, ties=ties).fit([[1], [5]], ["zebra", "ant"])
    assert model.predict([query]).tolist() == [winner]
    assert reason in model.explain([query]).reason


def test_coin_flips_are_seeded_even_and_only_among_the_tied():
    queries = np.linspace(0, 1, 1000)[:, None]

    def model(seed):
        return Classifier(2, ties="random", random_state=seed).fit([[0], [1], [9]], list("bca"))

    flips = model(0).predict(queries)
    assert set(flips) == {"b", "c"} and 430 < (flips == "b").sum() < 570
    assert np.array_equal(flips, model(0).predict(queries[::-1])[::-1])
    assert not np.array_equal(flips, model(1).predict(queries))
    assert model(0).explain(queries[7]).prediction == flips[7]
    assert "coin flip" in model(0).explain(queries[7]).reason


def test_distance_weights_survive_extreme_sizes():
    model = Regressor(2, weights="distance").fit([[1e-320], [3e-320]], [1.6e308, 0.8e308])
    assert model.predict([0])[0] == pytest.approx(1.4e308, rel=1e-3)


def test_an_explanation_matches_a_tally_by_hand():
    model = Classifier(2, weights="distance").fit([[1], [4], [-4], [9]], list("abac"))
    assert repr(model.explain([0])).splitlines() == [
        "row  label  distance  share  weight",
        "  0      a         1      1   80.0%",
        "  1      b         4    0.5   10.0%",
        "  2      a         4    0.5   10.0%",
        "Tally: a 1.125, b 0.125",
        "a wins with 90% of the vote.",
    ]
    assert model.explain([2]).tally == {"a": 1, "b": 0.5}


def test_a_long_explanation_is_cut_short_only_in_print():
    explanation = Regressor(1).fit([[0]] * 40, range(40)).explain([1])
    assert len(explanation.voters) == 40
    assert "10 more" in repr(explanation)
    assert "19.5 is the average of these 40" in explanation.reason
