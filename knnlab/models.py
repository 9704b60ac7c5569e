"""K-nearest neighbors: remember the training rows, then let the closest ones decide."""

from dataclasses import KW_ONLY, dataclass, replace
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knnlab import voting
from knnlab.estimator import Estimator
from knnlab.explanation import Explanation, Voter
from knnlab.formulas import norm
from knnlab.inputs import Floats, Ints, as_labels, as_table, as_targets, check_k, check_option
from knnlab.metrics import MetricLike, resolve
from knnlab.scaling import SCALERS
from knnlab.search import Index, Neighbors


@dataclass(eq=False, repr=False)
class KNeighbors(Estimator):
    """What the classifier and the regressor share: everything but the final decision."""

    n_neighbors: int = 5
    _: KW_ONLY
    metric: MetricLike = "minkowski"
    p: float = 2
    weights: str = "uniform"
    ties: str = "fair"
    scale: str | None = None
    random_state: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Check the settings and keep a private copy of the training rows."""
        metric = resolve(self.metric, self.p)
        check_option("weights", self.weights, voting.WEIGHTS)
        check_option("ties", self.ties, voting.TIE_RULES)
        check_option("scale", self.scale, SCALERS)
        if not isinstance(self.random_state, Integral):
            raise ValueError(f"random_state={self.random_state!r} must be a whole number, like 0.")
        table = as_table(X, "X")
        answers = self._check_y(y, len(table))
        check_k(self.n_neighbors, len(table))
        make_scaler = SCALERS[self.scale]
        scaler = make_scaler().fit(table) if make_scaler else None
        points = scaler.transform(table) if scaler else table.copy()
        index = Index(metric.prepare(points, "X after scaling" if scaler else "X"), metric)
        # Nothing is stored until nothing can fail, so a refused fit leaves the old one whole.
        self.scaler_ = scaler
        self._index = index
        self._settings: KNeighbors = replace(self)
        self._remember_y(answers)
        self._remember_columns(X, table)
        return self

    def kneighbors(
        self, X: ArrayLike | None = None, n_neighbors: int | None = None
    ) -> tuple[Floats, Ints]:
        """Distances to the k nearest training rows, and their row numbers, nearest first.

        Without X, each training row is a query and is left out of its own answer.
        """
        self._require_fit()
        k = self._settings.n_neighbors if n_neighbors is None else n_neighbors
        rows = len(self._index.points)
        if X is None:
            return self._index.nearest_others(check_k(k, rows - 1))
        return self._index.nearest(self._queries(X), check_k(k, rows))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """One prediction for each row of X."""
        self._require_fit()
        return self.predict_each_k(X, [self._settings.n_neighbors])[0]

    def predict_each_k(self, X: ArrayLike, ks: Any) -> NDArray[Any]:
        """One line of predictions for each k in `ks`, from a single search."""
        queries = self._queries(X)
        ks = [check_k(k, len(self._index.points), "k") for k in ks]
        decisions = np.empty((len(ks), len(queries)), self._y.dtype)
        for found in self._index.search(queries, max(ks)):
            for line, k in zip(decisions, ks, strict=True):
                line[found.queries] = self._decide(found, self._votes(found, k), queries)
        return self._as_answers(decisions)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Accuracy for a classifier, R² for a regressor."""
        predicted = self.predict(X)
        return self._score(predicted, self._check_y(y, len(predicted)))

    def explain(self, x: ArrayLike) -> Explanation:
        """The working behind one prediction: every voter, the tally, and the reason."""
        query = self._queries(x)
        if len(query) != 1:
            raise ValueError(f"x holds {len(query)} points. explain takes one point at a time.")
        k, ties = self._settings.n_neighbors, self._settings.ties
        found = next(self._index.search(query, k))
        shares, votes = (
            voting.shares(found.distances, k, ties, self._index.metric),
            self._votes(found, k),
        )
        labels = self._as_answers(self._y[found.rows[0]])
        columns = found.rows[0], labels, found.distances[0], shares[0], votes[0] / votes.sum()
        voters = [Voter(*line) for line in zip(*(c.tolist() for c in columns), strict=True)]
        prediction = self._as_answers(self._decide(found, votes, query)).tolist()[0]
        tally, reason = self._justify(found, votes, prediction)
        return Explanation(prediction, [v for v in voters if v.weight > 0], tally, reason)

    def _queries(self, X: ArrayLike) -> Floats:
        rows = self._like_training_rows(X)
        if self.scaler_:
            return self._index.metric.prepare(self.scaler_.transform(rows), "X after scaling")
        return self._index.metric.prepare(rows, "X")

    def _votes(self, found: Neighbors, k: int) -> Floats:
        shares = voting.shares(found.distances, k, self._settings.ties, self._index.metric)
        if self._settings.weights == "distance":
            return voting.by_closeness(shares, found.distances, self._index.metric)
        return shares

    def _check_y(self, y: Any, rows: int) -> NDArray[Any]:
        raise NotImplementedError

    def _remember_y(self, y: NDArray[Any]) -> None:
        self._y = y.copy()

    def _as_answers(self, decisions: NDArray[Any]) -> NDArray[Any]:
        return decisions

    def _decide(self, found: Neighbors, votes: Floats, queries: Floats) -> NDArray[Any]:
        raise NotImplementedError

    def _justify(self, found: Neighbors, votes: Floats, prediction: Any) -> tuple[dict, str]:
        raise NotImplementedError

    def _score(self, predicted: NDArray[Any], actual: NDArray[Any]) -> float:
        raise NotImplementedError


class KNeighborsClassifier(KNeighbors):
    """Predict a label by a vote among the nearest training rows.

    >>> model = KNeighborsClassifier(2).fit([[1], [5]], ["zebra", "ant"])
    >>> model.predict([[1.5], [4]]).tolist()
    ['zebra', 'ant']
    >>> model.explain([1.5]).reason
    'ant and zebra tie on votes. zebra wins because it has the nearest member.'
    """

    _role = "classifier"

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's fraction of the vote, in the order of `classes_`."""
        queries = self._queries(X)
        k = self._settings.n_neighbors
        totals = np.empty((len(queries), len(self.classes_)))
        for found in self._index.search(queries, k):
            totals[found.queries] = self._tally(found, self._votes(found, k))
        return totals / totals.sum(axis=1, keepdims=True)

    def _check_y(self, y: Any, rows: int) -> NDArray[Any]:
        return as_labels(y, rows)

    def _remember_y(self, y: NDArray[Any]) -> None:
        self.classes_, self._y = np.unique(y, return_inverse=True)

    def _as_answers(self, decisions: NDArray[Any]) -> NDArray[Any]:
        return self.classes_[decisions]

    def _tally(self, found: Neighbors, votes: Floats) -> Floats:
        return voting.tally(votes, self._y[found.rows], len(self.classes_))

    def _finalists(self, leaders: voting.Flags, found: Neighbors, which: Any) -> voting.Flags:
        classes, distances = self._y[found.rows[which]], found.distances[which]
        return voting.with_nearest_member(leaders[which], classes, distances, self._index.metric)

    def _decide(self, found: Neighbors, votes: Floats, queries: Floats) -> Ints:
        leaders = voting.leaders(self._tally(found, votes))
        winners = leaders.argmax(axis=1)  # classes are sorted, so this is the smallest label
        tied = np.flatnonzero(leaders.sum(axis=1) > 1)
        if tied.size and self._settings.ties == "fair":
            winners[tied] = self._finalists(leaders, found, tied).argmax(axis=1)
        elif tied.size and self._settings.ties == "random":
            seed = self._settings.random_state
            winners[tied] = voting.flip_coins(leaders[tied], queries[found.queries[tied]], seed)
        return winners

    def _justify(self, found: Neighbors, votes: Floats, prediction: Any) -> tuple[dict, str]:
        totals = self._tally(found, votes)
        if self._settings.weights == "distance" and found.distances[
            0, 0
        ] > self._index.metric.slack(0.0):
            unit = found.distances[0, 0].item()  # undo the rescaling, to match a tally by hand
        else:
            unit = 1.0
        pairs = zip(self.classes_.tolist(), totals[0].tolist(), strict=True)
        tally = {label: total / unit for label, total in pairs if total > 0}
        leaders = voting.leaders(totals)
        if leaders.sum() == 1:
            return tally, f"{prediction} wins with {totals.max() / totals.sum():.0%} of the vote."
        if self._settings.ties == "random":
            why = "a seeded coin flip"
        elif self._settings.ties == "first":
            why = "because it is the smallest label"
        elif self._finalists(leaders, found, [0]).sum() == 1:
            why = "because it has the nearest member"
        else:
            why = "because the nearest members tie too, and it is the smallest label of those"
        names = " and ".join(map(str, self.classes_[leaders[0]]))
        return tally, f"{names} tie on votes. {prediction} wins {why}."

    def _score(self, predicted: NDArray[Any], actual: NDArray[Any]) -> float:
        if (predicted.dtype.kind == "U") != (actual.dtype.kind == "U"):
            raise ValueError(
                f"y holds labels like {actual.tolist()[0]!r}, but the model learned labels like "
                f"{predicted.tolist()[0]!r}. Use text in both places or numbers in both."
            )
        return float(np.mean(predicted == actual))


class KNeighborsRegressor(KNeighbors):
    """Predict a number by averaging the nearest training rows.

    >>> KNeighborsRegressor(2).fit([[1], [2], [9]], [10, 20, 90]).predict([[0]]).tolist()
    [15.0]
    """

    _role = "regressor"

    def _check_y(self, y: Any, rows: int) -> Floats:
        return as_targets(y, rows)

    def _decide(self, found: Neighbors, votes: Floats, queries: Floats) -> Floats:
        # A running sum is unmoved by trailing zeros, so the width of the block cannot matter.
        return (votes * self._y[found.rows]).cumsum(axis=1)[:, -1] / votes.cumsum(axis=1)[:, -1]

    def _justify(self, found: Neighbors, votes: Floats, prediction: Any) -> tuple[dict, str]:
        voters = np.count_nonzero(votes)
        return {}, f"{prediction:.6g} is the average of these {voters} target(s), by weight."

    def _score(self, predicted: Floats, actual: Floats) -> float:
        if len(actual) < 2:
            raise ValueError("y has one value, but R² compares with the spread of at least two.")
        return r_squared(predicted - actual, actual)


def r_squared(errors: Floats, targets: Floats) -> float:
    """1 for no error; 0 for the error made by always guessing the mean of `targets`."""
    rise = targets - targets.min()
    miss, spread = (norm(v[None], 2).item() / len(v) ** 0.5 for v in (errors, rise - rise.mean()))
    return 1 - (miss / spread) * (miss / spread) if spread else float(miss == 0)
