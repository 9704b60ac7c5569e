import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import base, model_selection, neighbors, pipeline, preprocessing

from knnlab import KNeighborsClassifier as Classifier
from knnlab import KNeighborsRegressor as Regressor
from knnlab import StandardScaler

rng = np.random.default_rng(0)
X, QUERIES = rng.normal(size=(2, 300, 6)) * [1, 2, 3, 4, 5, 60]
Y = (X[:, 0] > 0) + (X[:, 1] > 0) * 1


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(
    "metric", [{"p": 1}, {"p": 2}, {"p": 3}, {"metric": "chebyshev"}, {"metric": "cosine"}]
)
def test_same_as_scikit_learn_where_no_distances_tie(metric, weights):
    for model, methods in (Classifier, ["predict", "predict_proba"]), (Regressor, ["predict"]):
        ours = model(4, weights=weights, ties="first", **metric).fit(X, Y)
        peer = getattr(neighbors, model.__name__)(4, weights=weights, **metric).fit(X, Y)
        for method in [*methods, "kneighbors"]:
            np.testing.assert_allclose(*(getattr(m, method)(QUERIES) for m in (ours, peer)))
        np.testing.assert_allclose(ours.kneighbors(), peer.kneighbors())
        assert ours.score(QUERIES, Y) == pytest.approx(peer.score(QUERIES, Y))


@pytest.mark.parametrize("model", [Classifier, Regressor])
def test_scale_is_a_pipeline_with_a_scaler(model):
    peer = getattr(neighbors, model.__name__)(1)
    scores = [
        model_selection.cross_val_score(estimator, X, Y, error_score="raise")
        for estimator in (
            model(1, scale="standard"),
            pipeline.make_pipeline(StandardScaler(), model(1)),
            pipeline.make_pipeline(preprocessing.StandardScaler(), peer),
        )
    ]
    np.testing.assert_allclose(scores[:2], [scores[2]] * 2)


def test_grid_search():
    grid = {"n_neighbors": [1, 5, 9], "p": [1, 2]}
    ours, peer = (
        model_selection.GridSearchCV(model, grid, scoring="roc_auc_ovr", cv=3).fit(X, Y)
        for model in (Classifier(), neighbors.KNeighborsClassifier())
    )
    assert ours.best_params_ == peer.best_params_
    assert ours.best_score_ == pytest.approx(peer.best_score_)


def test_clone_keeps_settings_and_forgets_the_fit():
    model = Classifier(3, metric="cosine", scale="minmax").fit(X, Y)
    copy = base.clone(model)
    assert repr(copy) == "KNeighborsClassifier(n_neighbors=3, metric='cosine', scale='minmax')"
    assert not hasattr(copy, "classes_")
    assert base.is_classifier(copy) and base.is_regressor(Regressor())


@pytest.mark.parametrize("columns, p", [(2, 2), (6, 2), (6, 1)])
def test_pickle_after_searching(columns, p):
    model = Classifier(p=p, scale="standard").fit(X[:, :columns], Y)
    expected = model.predict(QUERIES[:, :columns])
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(QUERIES[:, :columns]), expected)


@pytest.mark.parametrize("model", [Classifier, Regressor])
@pytest.mark.parametrize("table", [np.array, pd.DataFrame])
def test_editing_the_data_after_fit_has_no_effect(model, table):
    mine, answers = table(X.copy()), Y.astype(float)
    fitted = model().fit(mine, answers)
    mine[:], answers[:] = 0, 0
    assert np.array_equal(fitted.predict(QUERIES), model().fit(X, Y).predict(QUERIES))


@pytest.mark.parametrize("scale", [None, "minmax"])
def test_columns_are_matched_by_name(scale):
    frame = pd.DataFrame(X, columns=list("abcdef"))
    model, shuffled = Classifier(1, scale=scale).fit(frame, Y), frame[list("fabdce")]
    assert model.score(shuffled, Y) == 1
    assert model.explain(shuffled.iloc[4]).voters[0].row == 4
    assert model.feature_names_in_.tolist() == list("abcdef")


@pytest.mark.parametrize(
    "labels", [["b", "a"], [True, False], [2.5, -1.0], [2**62 + 1, 2**62], ["01", "1"]]
)
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical, pd.DataFrame])
def test_labels_come_back_as_given(labels, container):
    model = Classifier(1).fit([[0], [1]], container(labels))
    assert repr(model.predict([[0], [1]]).tolist()) == repr(labels)
    assert model.classes_.tolist() == sorted(labels)


def test_a_refused_fit_and_new_settings_leave_the_old_fit_whole():
    model = Classifier(3).fit(X, Y)
    expected = model.predict(QUERIES)
    with pytest.raises(ValueError, match="zero vector"):
        model.set_params(n_neighbors=1, metric="cosine").fit([[0, 0]], ["a"])
    assert np.array_equal(model.predict(QUERIES), expected)


def test_repeated_queries_get_the_answers_they_get_alone():
    model = Classifier(4, ties="random").fit(X, Y)
    picks = np.random.default_rng(1).integers(20, size=600)
    for method in (model.predict, model.predict_proba, lambda q: np.hstack(model.kneighbors(q))):
        assert np.array_equal(method(QUERIES[picks]), method(QUERIES[:20])[picks])


def test_queries_that_differ_only_in_a_tiny_column_stay_distinct():
    points = np.column_stack([np.full(300, 1e30), np.arange(300)])
    assert Classifier(1).fit(points, range(300)).predict(points).tolist() == list(range(300))
