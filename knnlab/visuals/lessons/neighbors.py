"""Lessons 00, 09 and 10: one query and its voters, then every query at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knnlab import datasets
from knnlab.explanation import Explanation
from knnlab.inputs import Floats, as_labels, as_table
from knnlab.metrics import MetricLike, resolve
from knnlab.models import KNeighborsClassifier
from knnlab.visuals import controls
from knnlab.visuals.explorer import Explorer
from knnlab.visuals.geometry import ball, cell_centers, worked
from knnlab.visuals.regions import predict_grid, shading
from knnlab.visuals.scene import Dots, Lines, Panel, Range, Scene, Shape, class_dots, handle
from knnlab.visuals.wording import count, listed, num, point
from knnlab.voting import TIE_RULES, WEIGHTS

BOARD = (-0.5, 10.5)
MOST_CLASSES = 35  # as many as there are pairs of a color and a marker


def plane_data(
    X: Any, y: Any, default: Callable[[], datasets.Dataset]
) -> tuple[Floats, NDArray[Any], Range, Range]:
    """The reader's labeled points (or a default set), and a square that holds them."""
    if X is None and y is None:
        data = default()
        return data.X, data.y, BOARD, BOARD
    table = as_table(X, "X").copy()
    labels = as_labels(y, len(table)).copy()
    if table.shape[1] != 2:
        raise ValueError(f"X has {table.shape[1]} columns, but a picture needs 2. Try X[:, :2].")
    if len(np.unique(labels)) > MOST_CLASSES:
        raise ValueError(
            f"y has more than {MOST_CLASSES} classes, too many to tell apart in a picture."
        )
    middle, half = (
        (table.min(axis=0) + table.max(axis=0)) / 2,
        0.6 * np.ptp(table, axis=0).max() or 1,
    )
    return table, labels, (middle[0] - half, middle[0] + half), (middle[1] - half, middle[1] + half)


def drag_step(limits: Range) -> float:
    return float(10 ** np.round(np.log10((limits[1] - limits[0]) / 100)))


def spokes(query: Floats, voters: Floats, ring: float = 7) -> list[Shape]:
    """A line from the query to each voter, and a ring around the voter."""
    return [Lines([[query, at] for at in voters], "muted", 1), Dots(voters, size=ring, hollow=True)]


def votes_line(why: Explanation) -> str:
    return "votes: " + ", ".join(
        f"{num(votes, 2)} for {label}" for label, votes in why.tally.items()
    )


def too_few_points(k: int, rows: int) -> str:
    return f"k = {k} asks for more neighbors than the {count(rows, 'training point')}. Lower k to {rows} or less."


def penguin_scene(mystery: Floats, k: int, data: datasets.Dataset) -> Scene:
    why = KNeighborsClassifier(k).fit(data.X, data.y).explain(mystery)
    dots, legend = class_dots(data.X, data.y, 3.8)
    voters = data.X[[voter.row for voter in why.voters]]
    shapes = [*dots, *spokes(mystery, voters), Dots([mystery], "ink", "star", 8, drag="mystery")]
    labels = (data.feature_names[0], data.feature_names[1])
    formula = ["", f"flipper {num(mystery[0])} mm, bill {num(mystery[1])} mm", votes_line(why)]
    table = [("neighbor", "mm away"), *((v.label, num(v.distance, 1)) for v in why.voters[:7])]
    story = f"The star is the mystery penguin, and the ringed birds are its neighbors. {why.reason}"
    panel = Panel(shapes, (168, 234), (29, 63), labels, height=270)
    return Scene([panel], story, formula, table, legend=legend)


def mystery_penguin(flipper: float = 205, bill: float = 44) -> Explorer:
    """Drag an unknown penguin among 342 real ones."""
    data = datasets.penguins().select("flipper length (mm)", "bill length (mm)")
    k = controls.slider("neighbors", 5, 1, 15)
    return Explorer(partial(penguin_scene, data=data), 0.5, mystery=(flipper, bill), k=k)


def vote_scene(
    Q: Floats,
    k: int,
    metric: MetricLike,
    p: float,
    X: Floats,
    y: NDArray[Any],
    box: tuple[Range, Range],
    weights: str = "uniform",
) -> Scene:
    dots, legend = class_dots(X, y, 7 if len(X) < 30 else 4.5)
    shapes = [*dots, *handle("Q", Q, marker="star")]
    if k > len(X):
        return Scene([Panel(shapes, *box)], too_few_points(k, len(X)), legend=legend)
    settings = controls.metric_settings(metric, p)
    rule = resolve(**settings)
    rule.prepare(Q[None], "Q")
    model = KNeighborsClassifier(k, weights=weights, **settings).fit(X, y)
    why = model.explain(Q)
    (distances,), (rows,) = model.kneighbors(Q, min(len(X), 7))
    shares = {voter.row: voter.share for voter in why.voters}
    table = [("point", "label", "distance", "share")] + [
        (point(X[row].round(1)), str(y[row]), num(distance), num(shares.get(row, 0), 2))
        for row, distance in zip(rows, distances, strict=True)
    ]
    reach = ball(rule, Q, why.voters[-1].distance, *box, "sky")
    formula = [
        f"Q = {point(Q)}",
        "nearest: " + worked(rule, Q, X[rows[0]], distances[0]),
        votes_line(why),
    ]
    story = f"The outline around Q grows until it reaches {count(k, 'neighbor')}: {why.reason}"
    panel = Panel([reach, *spokes(Q, X[list(shares)], 12 if len(X) < 30 else 8), *shapes], *box)
    return Scene([panel], story, formula, table, len(shares), legend)


def vote(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    k: int = 3,
    metric: MetricLike = "euclidean",
    Q: ArrayLike | None = None,
    weights: str | None = None,
) -> Explorer:
    """Drag a query and see its ball, the ranking and the vote. `weights` adds that menu."""
    table, labels, *box = plane_data(X, y, datasets.five_points)
    inputs = {"k": controls.slider("k", k, 1, max(7, k)), **controls.metric_controls(metric)}
    if weights:
        inputs["weights"] = controls.menu("weights", weights, WEIGHTS)
    draw = partial(vote_scene, X=table, y=labels, box=(box[0], box[1]))
    return Explorer(draw, drag_step(box[0]), Q=np.mean(box, axis=1) if Q is None else Q, **inputs)


def regions_scene(
    X: Floats,
    k: int,
    y: NDArray[Any],
    box: tuple[Range, Range],
    metric: MetricLike = "euclidean",
    p: float = 2,
    **rules: Any,
) -> Scene:
    dots, legend = class_dots(X, y, 7 if len(X) < 30 else 4, drag="X")
    if k > len(X):
        return Scene([Panel(dots, *box, grid=False)], too_few_points(k, len(X)), legend=legend)
    settings = controls.metric_settings(metric, p) | rules
    winners = predict_grid(X, y, *box, "ties" in rules, n_neighbors=k, **settings)
    areas = np.bincount(winners.ravel(), minlength=2 * len(legend)).reshape(2, -1) / winners.size
    parts = [
        f"{name} {area:.1%}" for (name, _, _), area in zip(legend, areas.sum(axis=0), strict=True)
    ]
    named = f"minkowski, p = {num(p)}" if metric == "minkowski" else controls.name_of(metric)
    story = f"Each spot is tinted by the vote of its {count(k, 'nearest point')} ({named}). Share of the map: {listed(parts)}."
    if "ties" in rules:
        story += f" The vote is tied on {areas[1].sum():.1%} of it, shown hatched, and settled by the {rules['ties']} rule."
    if callable(metric):
        story += " The map is coarse because your function is called once for every pair of points."
    panel = Panel([shading(winners, y), *dots], *box, grid=False)
    return Scene(
        [panel], story, ["", f"k = {k}", f"{len(X)} training points, all draggable"], legend=legend
    )


def decision_regions(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    k: int = 5,
    metric: MetricLike = "euclidean",
    p: float = 3,
) -> Explorer:
    """Color the plane by what KNN predicts there. The training points drag."""
    table, labels, *box = plane_data(X, y, partial(datasets.moons, 40 if callable(metric) else 200))
    draw = partial(regions_scene, y=labels, box=(box[0], box[1]))
    inputs = {"k": controls.slider("k", k, 1, max(50, k)), **controls.metric_controls(metric, p)}
    return Explorer(draw, drag_step(box[0]), X=table, **inputs)


def tie_regions(k: int = 3) -> Explorer:
    """Three made-up classes, with tied votes hatched and settled by the rule you choose."""
    X = [
        (2, 2),
        (3, 5),
        (1, 7),
        (5, 3),
        (8, 2),
        (9, 5),
        (7, 4),
        (4, 1),
        (5, 8),
        (7, 9),
        (3, 9),
        (6, 6),
    ]
    draw = partial(regions_scene, y=np.repeat(["ash", "birch", "cedar"], 4), box=(BOARD, BOARD))
    return Explorer(
        draw,
        0.5,
        X=X,
        k=controls.slider("k", k, 1, 12),
        ties=controls.menu("ties", "first", TIE_RULES),
        weights=controls.menu("weights", "uniform", WEIGHTS),
    )


def your_regions_scene(X: Floats, k: int, y: NDArray[Any], predict: Callable[..., Any]) -> Scene:
    grid = cell_centers(BOARD, BOARD, 36)
    answers = [predict(X.copy(), y.copy(), query, k) for query in grid.reshape(-1, 2)]
    if strays := [answer for answer in answers if np.ndim(answer) or answer not in y]:
        raise ValueError(f"Your function returned {strays[0]!r}, which is not one of the labels.")
    winners = np.reshape(answers, grid.shape[:2]).astype(int)
    dots, legend = class_dots(X, y, 6, drag="X")
    story = f"Your function was asked about {winners.size:,} spots with k = {k}, and gave label 1 to {winners.mean():.1%} of them."
    return Scene(
        [Panel([shading(winners, y), *dots], BOARD, BOARD, grid=False)], story, legend=legend
    )


def your_regions(predict: Callable[..., Any]) -> Explorer:
    """Decision regions painted by your own `predict(X, y, query, k)`."""
    data = datasets.moons(16)
    draw = partial(your_regions_scene, y=(data.y == "upper").astype(int), predict=predict)
    return Explorer(draw, 0.1, X=data.X, k=controls.slider("k", 3, 1, 15, 2))
