"""Lessons 11 to 14: units, the choice of k, regression and many dimensions."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from knnlab import datasets
from knnlab.evaluation import sweep_k
from knnlab.inputs import Floats
from knnlab.metrics import MetricLike, pairwise_distances
from knnlab.models import KNeighborsClassifier, KNeighborsRegressor
from knnlab.visuals import controls
from knnlab.visuals.explorer import Explorer
from knnlab.visuals.geometry import arc
from knnlab.visuals.lessons.neighbors import BOARD, spokes, votes_line
from knnlab.visuals.regions import predict_grid, shading
from knnlab.visuals.scene import (
    Dots,
    Lines,
    Panel,
    Scene,
    Shape,
    class_dots,
    handle,
    line,
    polygon,
    rectangle,
)
from knnlab.visuals.wording import count, num
from knnlab.voting import WEIGHTS

GRAMS_PER_UNIT = (1, 3, 10, 30, 100, 150, 300, 1000, 3000, 10000)


def stretch_scene(unit: float, data: datasets.Dataset) -> Scene:
    X, bird = data.X / (unit, 1), np.array([4300 / unit, 45.0])
    why = KNeighborsClassifier().fit(X, data.y).explain(bird)
    rows = [voter.row for voter in why.voters]
    half = 0.6 * np.ptp(X, axis=0).max()
    x, y = ((middle - half, middle + half) for middle in (X.min(axis=0) + X.max(axis=0)) / 2)
    stretched, legend = class_dots(X, data.y, 3)
    reach = polygon((bird + why.voters[-1].distance * arc()) * (unit, 1), "gray", 0.15, width=1)
    star = Dots([bird * (unit, 1)], "ink", "star", 7)
    readable = [
        reach,
        *class_dots(data.X, data.y, 3)[0],
        *spokes(star.points[0], data.X[rows]),
        star,
    ]
    panels = [
        Panel(
            stretched,
            x,
            y,
            (f"mass (units of {num(unit)} g)", "bill (mm)"),
            "as KNN sees it",
            height=235,
        ),
        Panel(
            readable,
            (2500, 6500),
            (30, 62),
            ("mass (g)", "bill (mm)"),
            "the neighbors it picks",
            235,
            235,
        ),
    ]
    mass, bill = X.var(axis=0)
    formula = [
        "",
        f"d = √((grams / {num(unit)})² + mm²)",
        f"mass: {mass / (mass + bill):.1%} of d²",
        votes_line(why),
    ]
    story = (
        f"With mass counted in units of {num(unit)} g, mass supplies {mass / (mass + bill):.1%} of the "
        f"squared distance between penguins. For the starred bird: {why.reason}"
    )
    return Scene(panels, story, formula, legend=legend)


def stretch(unit: float = 1) -> Explorer:
    """Change the unit of one axis, and watch the neighbors change."""
    data = datasets.penguins().select("body mass (g)", "bill length (mm)")
    return Explorer(
        partial(stretch_scene, data=data),
        unit=controls.stepped("grams per unit", unit, GRAMS_PER_UNIT),
    )


K_VALUES = (1, 3, 5, 9, 15, 21, 31, 45, 61, 81, 101, 125, 151)


@cache
def noisy_moons() -> tuple[Floats, Any, tuple[Floats, Floats]]:
    """Lesson 12's training set, with its training and cross-validated error at each of K_VALUES."""
    X, _, y, _ = datasets.moons(400, noise=0.4).split(0.5)
    model = KNeighborsClassifier()
    training = (model.fit(X, y).predict_each_k(X, K_VALUES) != y).mean(axis=1)
    return X, y, (100 * training, 100 * (1 - sweep_k(model, X, y, K_VALUES).means))


def choose_k_scene(
    k: int, X: Floats, y: Any, errors: tuple[Floats, Floats], regions: Callable[[int], Any]
) -> Scene:
    dots, legend = class_dots(X, y, 3.5)
    at = K_VALUES.index(k)
    curves: list[Shape] = [line((k, -1), (k, 45), color="muted", width=1)]
    for error, color, marker in zip(errors, ("green", "red"), ("diamond", "square"), strict=True):
        curves += [
            line(*np.c_[K_VALUES, error], color=color, dashed=color == "green"),
            Dots([(k, error[at])], color, marker),
        ]
    panels = [
        Panel([regions(k), *dots], BOARD, BOARD, height=260, grid=False),
        Panel(curves, (-4, 155), (-2, 42), ("k", "error (%)"), width=270, height=260),
    ]
    training, held_out = errors[0][at], errors[1][at]
    legend += [("training error", "green", "diamond"), ("cross-validated error", "red", "square")]
    story = f"At k = {k} the model gets {training:.1f}% of its own training rows wrong, and {held_out:.1f}% of the rows held out from it."
    return Scene(panels, story, legend=legend)


def choose_k(k: int = 1) -> Explorer:
    """One k slider for the decision regions and both error curves."""
    X, y, errors = noisy_moons()
    regions = cache(lambda k: shading(predict_grid(X, y, BOARD, BOARD, n_neighbors=k), y))
    draw = partial(choose_k_scene, X=X, y=y, errors=errors, regions=regions)
    return Explorer(draw, k=controls.stepped("k", k, K_VALUES))


def regression_scene(Q: Floats, k: int, weights: str, X: Floats, y: Floats) -> Scene:
    model = KNeighborsRegressor(k, weights=weights).fit(X, y)
    across = np.union1d(np.linspace(-2, 14, 321), X)
    why = model.explain(Q[:1])
    voters = np.array([(X[v.row, 0], v.label) for v in why.voters])
    shapes: list[Shape] = [
        line(*np.c_[across[::4], growth(across[::4])], color="muted", width=1, dashed=True),
        line(*np.c_[across, model.predict(across[:, None])], color="orange", width=3),
        Dots(np.c_[X, y], "blue", size=4),
        line((Q[0], -4), (Q[0], 20), color="muted", width=1),
        Dots(voters, size=8, hollow=True),
        Dots([(Q[0], why.prediction)], "red", "diamond"),
        *handle("Q", Q, marker="star"),
    ]
    terms = [f"{num(v.weight)} × {num(v.label, 1)}" for v in why.voters]
    formula = [
        "",
        f"at x = {num(Q[0])}:",
        " + ".join(terms[:5] + ["…"] * (len(terms) > 5)),
        f"= {num(why.prediction, 2)}",
    ]
    story = f"At x = {num(Q[0])} the model averages {count(len(voters), 'ringed point')} and predicts {num(why.prediction, 2)}. The dashed curve is the truth."
    if not X.min() <= Q[0] <= X.max():
        story += " Q is beyond the training data, where the prediction cannot follow the trend."
    legend = [("training point", "blue", "circle"), ("prediction", "red", "diamond")]
    return Scene(
        [Panel(shapes, (-2, 14), (-4, 20), ("x", "target y"), width=460, height=300)],
        story,
        formula,
        legend=legend,
    )


def growth(x: Floats) -> Floats:
    return 1 + x + 2 * np.sin(x)


def growth_sample() -> tuple[Floats, Floats]:
    rng = np.random.default_rng(3)
    x = np.sort(rng.uniform(0, 10, 30)).round(2)
    return x[:, None], (growth(x) + rng.normal(0, 0.9, 30)).round(1)


def regression_curve(k: int = 3) -> Explorer:
    """The curve that KNN fits through 30 made-up points. Drag Q sideways to see the working."""
    X, y = growth_sample()
    draw = partial(regression_scene, X=X, y=y)
    return Explorer(
        draw,
        0.1,
        Q=(5, -2.5),
        k=controls.slider("k", k, 1, 30),
        weights=controls.menu("weights", "uniform", WEIGHTS),
    )


DIMENSIONS = (2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)


@cache
def random_cloud() -> Floats:
    """A query and 500 other points, centered on the origin so that cosine has a fair chance."""
    return np.random.default_rng(0).uniform(-0.5, 0.5, (501, max(DIMENSIONS)))


def dimensions_scene(d: int, metric: MetricLike, p: float) -> Scene:
    cloud = random_cloud()
    distances = pairwise_distances(
        cloud[:1, :d], cloud[1:, :d], **controls.metric_settings(metric, p)
    )[0]
    nearest, farthest = distances.min(), distances.max()
    if not farthest:
        raise ValueError("Every distance came out as 0.")
    heights, edges = np.histogram(distances / farthest, 40, (0, 1))
    bars = [
        rectangle((edges[i], edges[i + 1]), (0, 100 * n / len(distances)))
        for i, n in enumerate(heights)
        if n
    ]
    shapes: list[Shape] = [
        Lines(bars, "blue", 0, fill=0.7),
        Dots([(nearest / farthest, 1.5)], "red", "wedge"),
    ]
    labels = ("distance, as a fraction of the farthest", "points (%)")
    formula = [
        "",
        f"nearest / farthest = {num(nearest)} / {num(farthest)} = {nearest / farthest:.2f}",
        "",
        "edge of a cube holding 1% of the data:",
        f"0.01^{{1/{d}}} = {num(0.01 ** (1 / d))}",
    ]
    story = f"Among {len(distances)} random points in {d} dimensions, the query's nearest neighbor is {nearest / farthest:.0%} as far away as the very farthest point."
    return Scene(
        [Panel(shapes, (0, 1), (0, 45), labels, width=430, height=270)],
        story,
        formula,
        legend=[("nearest neighbor", "red", "wedge")],
    )


def dimensions(metric: MetricLike = "euclidean") -> Explorer:
    """Distances from one random point to 500 others, as dimensions are added."""
    return Explorer(
        dimensions_scene,
        d=controls.stepped("dimensions", 2, DIMENSIONS),
        **controls.metric_controls(metric),
    )
