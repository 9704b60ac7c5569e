"""Cross-validate many values of k for the price of one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knnlab.inputs import Floats, Ints, as_table, check_k
from knnlab.metrics import resolve
from knnlab.models import KNeighbors, KNeighborsClassifier, r_squared
from knnlab.waiting import with_progress


@dataclass(frozen=True, repr=False, eq=False)
class Sweep:
    """Scores with one row per k and one column per fold. In a notebook it plots itself."""

    ks: Ints
    scores: Floats
    score_name: str

    @property
    def means(self) -> Floats:
        return self.scores.mean(axis=1)

    @property
    def best_score(self) -> float:
        return float(self.means.max())

    @property
    def best_k(self) -> int:
        """The k with the highest mean score; of several that tie, the smallest."""
        return int(self.ks[self.means >= self.best_score - 1e-12].min())

    def plot(self, ax: Any = None, baseline: float | None = None) -> Any:
        """Draw the mean score, and its spread over folds, on matplotlib axes."""
        from knnlab.visuals.charts import plot_sweep

        return plot_sweep(self, ax, baseline)

    def _repr_png_(self) -> bytes:
        from knnlab.visuals.charts import sweep_png

        return sweep_png(self)

    def __repr__(self) -> str:
        return (
            f"Best k = {self.best_k} of {len(self.ks)} tried: mean {self.score_name} "
            f"{self.best_score:.3f} over {self.scores.shape[1]} folds"
        )


def _folds(cv: Any, X: Floats, y: NDArray[Any], stratify: bool, seed: int) -> Any:
    """A function that yields (training rows, test rows) afresh, so that no list need be held."""
    from sklearn import model_selection

    if isinstance(cv, str) and cv == "loo":
        splitter = model_selection.LeaveOneOut()
    elif isinstance(cv, Integral) and 2 <= int(cv) <= len(X):
        kind = model_selection.StratifiedKFold if stratify else model_selection.KFold
        splitter = kind(int(cv), shuffle=True, random_state=seed)
    elif hasattr(cv, "get_n_splits"):
        splitter = cv
    else:
        raise ValueError(
            f"cv={cv!r} will not work. Give a number of folds from 2 to {len(X)}, "
            "'loo' to leave one row out at a time, or a scikit-learn splitter."
        )
    return list(splitter.split(X, np.unique(y, return_inverse=True)[1] if stratify else y))


def sweep_k(model: KNeighbors, X: ArrayLike, y: ArrayLike, ks: Iterable[int], cv: Any = 5) -> Sweep:
    """Score each k on each fold, with one search per fold and scaling fitted inside it.

    >>> X, y = [[0], [1], [2], [10], [11], [12]], list("aaabbb")
    >>> sweep_k(KNeighborsClassifier(), X, y, ks=[1, 3, 5], cv="loo").means.tolist()
    [1.0, 1.0, 0.0]
    """
    if not isinstance(model, KNeighbors):
        raise ValueError(
            "model must be knnlab's KNeighborsClassifier(...) or KNeighborsRegressor(...). "
            "In place of a Pipeline with a scaler, give the model scale='standard'."
        )
    classifies = isinstance(model, KNeighborsClassifier)
    table = as_table(X, "X")
    answers = model._check_y(y, len(table))
    if model.scale is None:
        resolve(model.metric, model.p).prepare(table, "X")  # so a refusal names the caller's row
    wanted = list(ks) if isinstance(ks, Iterable) else []
    if not wanted:
        raise ValueError(f"ks={ks!r} must list the values of k to try, such as range(1, 21).")
    folds = _folds(cv, table, answers, classifies, model.random_state)
    fewest_rows = min(len(train) for train, _ in folds)
    wanted = [check_k(k, fewest_rows, "in ks, k") for k in wanted]

    columns = []
    for train, test in with_progress(folds, "folds"):
        fitted = replace(model, n_neighbors=max(wanted)).fit(table[train], answers[train])
        lines = fitted.predict_each_k(table[test], wanted)
        if classifies or len(test) > 1:
            columns.append([fitted._score(line, answers[test]) for line in lines])
        else:  # one row has no spread of its own, so R² borrows the spread of all the targets
            columns.append([r_squared(line - answers[test], answers) for line in lines])
    return Sweep(np.array(wanted), np.array(columns).T, "accuracy" if classifies else "R²")
