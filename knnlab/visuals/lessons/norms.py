"""Lessons 03 to 06: arrows, streets, the p slider and the chessboard."""

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations, islice
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from knnlab.distances import chebyshev, euclidean, manhattan, minkowski
from knnlab.inputs import Floats, as_table
from knnlab.metrics import MetricLike, resolve
from knnlab.visuals import controls
from knnlab.visuals.explorer import Explorer
from knnlab.visuals.geometry import ORIGIN, arc, ball, worked
from knnlab.visuals.scene import (
    Dots,
    Lines,
    Panel,
    Raster,
    Scene,
    Shape,
    Text,
    handle,
    line,
    rectangle,
)
from knnlab.visuals.wording import count, listed, num, point, signed


def vectors_scene(A: Floats, B: Floats) -> Scene:
    C = B - A
    length = euclidean(A, B)
    shapes = [
        line(ORIGIN, A, color="blue", width=3, arrow=True),
        line(ORIGIN, B, color="orange", width=3, arrow=True),
        line(A, B, color="green", width=3, arrow=True),
        line(ORIGIN, C, color="green", dashed=True, arrow=True),
        Text((A + B) / 2, "C", "green", (10, 12)),
        *handle("A", A, "blue"),
        *handle("B", B, "orange", "square"),
    ]
    formula = [
        f"A = {point(A)},  B = {point(B)}",
        f"C = B − A = {point(C)}",
        "",
        f"‖C‖ = √({signed(C[0])}² + {signed(C[1])}²)",
        f"= √{num(C @ C)} = {num(length)}",
    ]
    story = (
        f"The arrow C runs from the tip of A to the tip of B and is {num(length)} long. "
        "The dashed arrow is the same C, started at the origin."
        if length
        else "A and B are the same, so C is the zero vector: an arrow of length 0."
    )
    return Scene([Panel(shapes, (-6, 10), (-6, 8))], story, formula)


def vectors(A: ArrayLike = (3, 4), B: ArrayLike = (7, 1)) -> Explorer:
    """Drag two vectors and watch their difference."""
    return Explorer(vectors_scene, A=A, B=B)


def _staircase(A: Floats, B: Floats, number: int) -> Floats:
    """One of the shortest street routes from A to B; each number gives another."""
    across, up = np.abs(B - A).astype(int)
    steps = np.tile([0.0, np.sign(B[1] - A[1])], (across + up, 1))
    sideways = next(islice(combinations(range(across + up), across), number, None))
    steps[list(sideways)] = (np.sign(B[0] - A[0]), 0)
    return np.vstack([A, A + steps.cumsum(axis=0)])


def streets_scene(A: Floats, B: Floats, route: int) -> Scene:
    across, up = np.abs(B - A).astype(int).tolist()
    routes = comb(across + up, across)
    number = (route - 1) % routes if routes <= 35 else (route - 1) * (routes - 1) // 34
    path = _staircase(A, B, number)
    shapes = [
        line(A, B, color="blue", dashed=True),
        line(*path, color="orange", width=5),
        Dots(path, "ink", size=2),
        *handle("A", A, away_from=B),
        *handle("B", B, away_from=A),
    ]
    formula = [
        f"A = {point(A)},  B = {point(B)}",
        "",
        f"taxi: |{num(A[0])} − {num(B[0])}| + |{num(A[1])} − {num(B[1])}|",
        "= " + worked(resolve("manhattan"), A, B, manhattan(A, B)),
        "",
        "crow: " + worked(resolve("euclidean"), A, B, euclidean(A, B)),
    ]
    story = (
        f"Shortest route {number + 1:,} of {routes:,} takes {count(across, 'block')} across and "
        f"{num(up)} up or down: {num(across + up)} in all. The dashed line is the crow's."
        if across + up
        else "A and B are the same corner, so the taxi has nowhere to go. Drag them apart."
    )
    panel = Panel(shapes, (-0.5, 10.5), (-0.5, 10.5), ("blocks east", "blocks north"), tick_step=1)
    return Scene([panel], story, formula)


def streets(A: ArrayLike = (3, 4), B: ArrayLike = (7, 1)) -> Explorer:
    """Step through the shortest routes on a street grid."""
    return Explorer(streets_scene, A=A, B=B, route=controls.slider("route", 17, 1, 35))


RIVALS = {"B": (7, 1), "E": (3, 9.5), "F": (-0.8, 7.8), "G": (-1.6, 2.4)}


def p_dial_scene(A: Floats, B: Floats, p: float) -> Scene:
    metric, near, wide = resolve("minkowski", p), (-1.3, 1.3), ((-4, 10), (-3, 11))
    names, points = list(RIVALS), np.array([B, *list(RIVALS.values())[1:]])
    distances = minkowski(points, A, p)
    order = np.argsort(distances.round(9), kind="stable")
    unit = [
        line(*arc(), color="muted", width=1, dashed=True),
        ball(metric, ORIGIN, 1, near, near, "blue"),
    ]
    shapes: list[Shape] = [
        ball(metric, A, distances[0], *wide, "blue"),
        Dots(points[1:], "pink", "triangle"),
        *(Text(at, name, "pink", (14, 12)) for name, at in zip(names[1:], points[1:], strict=True)),
        *handle("A", A),
        *handle("B", B, "orange", "square"),
    ]
    table = [("nearest first", "gaps", "distance")]
    table += [(names[i], point(np.abs(points[i] - A)), num(distances[i])) for i in order]
    return Scene(
        [
            Panel(unit, near, near, title="unit ball", height=150),
            Panel(shapes, *wide, title="the same shape, grown to reach B", height=290),
        ],
        f"At p = {num(p)}, B is {num(distances[0])} from A. From nearest to farthest, "
        f"A's neighbors are {listed(names[i] for i in order)}.",
        ["d(A, B) = " + worked(metric, A, B, distances[0])],
        table,
        bold_rows=1,
    )


def p_dial(p: float = 2) -> Explorer:
    """One slider for the unit ball, d(A, B) and a ranking of neighbors."""
    return Explorer(p_dial_scene, A=(3, 4), B=RIVALS["B"], p=controls.p_slider(p))


def unit_ball_scene(
    P: Floats, metric: MetricLike, p: float, outline: Callable[..., Lines]
) -> Scene:
    rule, limits = resolve(**controls.metric_settings(metric, p)), (-1.6, 1.6)
    distance = rule.measure(rule.prepare(ORIGIN[None], "The center"), P[None]).item()
    where = "on" if np.isclose(distance, 1) else "inside" if distance < 1 else "outside"
    shapes = [
        line(*arc(), color="muted", width=1, dashed=True),
        outline(rule, limits),
        Dots([ORIGIN], size=3),
        *handle("P", P, "orange"),
    ]
    return Scene(
        [Panel(shapes, limits, limits)],
        f"The solid curve is every point at distance 1 from (0, 0) under {controls.name_of(metric)}. "
        f"P is {where} it. The dashed curve is an ordinary circle.",
        [f"P = {point(P)}", "d(origin, P) = " + worked(rule, ORIGIN, P, distance)],
    )


def unit_ball(
    metric: MetricLike = "euclidean", p: float = 3, P: ArrayLike = (1.2, 0.9)
) -> Explorer:
    """Every point at distance 1 from the origin, under a named metric or your own function."""
    outline = cache(lambda rule, limits: ball(rule, ORIGIN, 1, limits, limits, "blue"))
    draw = partial(unit_ball_scene, outline=outline)
    return Explorer(draw, 0.05, P=P, **controls.metric_controls(metric, p))


def chessboard_scene(A: Floats, B: Floats, diagonals: bool) -> Scene:
    distance = chebyshev if diagonals else manhattan
    squares = np.array([(x, y) for y in range(8, 0, -1) for x in range(1, 9)], float)
    moves = distance(squares, A).astype(int)
    walk = [A]
    while (walk[-1] != B).any():
        step = np.sign(B - walk[-1])
        walk.append(walk[-1] + (step if diagonals or not step.all() else step * (1, 0)))
    shapes = [
        Raster((moves % 2).reshape(8, 8).astype(np.uint8), [("sky", 0.08), ("sky", 0.35)]),
        Lines([rectangle((x - 0.5, x + 0.5), (y - 0.5, y + 0.5)) for x, y in squares], "grid", 1),
        line(*walk, color="orange", width=4),
        *(
            Text(at, str(n), "muted", (-11, -11), 13)
            for at, n in zip(squares, moves, strict=True)
            if n
        ),
        *handle("A", A, marker="star"),
        *handle("B", B, "orange", "square"),
    ]
    rule = resolve("chebyshev" if diagonals else "manhattan")
    formula = [f"A = {point(A)},  B = {point(B)}", "moves = " + worked(rule, A, B, distance(A, B))]
    story = (
        f"The king at A needs {count(len(walk) - 1, 'move')} to reach B. Squares with the same "
        f"count form {'square' if diagonals else 'diamond-shaped'} rings around him."
        if len(walk) > 1
        else "The king is already on B, so he needs no moves. Drag B to another square."
    )
    panel = Panel(shapes, (0.5, 8.5), (0.5, 8.5), ("column", "row"), tick_step=1, grid=False)
    return Scene([panel], story, formula)


def chessboard(A: ArrayLike = (3, 4), B: ArrayLike = (7, 1)) -> Explorer:
    """Count a king's moves to every square."""
    rules = controls.menu("diagonal steps", True, [("allowed", True), ("forbidden", False)])
    return Explorer(chessboard_scene, A=A, B=B, diagonals=rules)


def second_opinion_scene(Q: Floats, points: Floats, metrics: tuple[MetricLike, ...]) -> Scene:
    names, limits = "ABEFGH"[: len(points)], (-0.5, 10.5)
    shapes: list[Shape] = []
    columns, verdicts, legend = [], [], []
    for metric, color in zip(metrics, ("blue", "orange", "pink"), strict=False):
        rule, name = resolve(metric), controls.name_of(metric)
        distances = rule.measure(rule.prepare(Q[None], "Q"), rule.prepare(points, "points"))
        least = distances.min()
        nearest = [
            n for n, d in zip(names, distances, strict=True) if d <= least + rule.slack(least)
        ]
        shapes.append(ball(rule, Q, least, limits, limits, color))
        columns.append([name, *map(num, distances)])
        verdicts.append(
            f"By {name}, "
            + (f"{listed(nearest)} tie." if nearest[1:] else f"{nearest[0]} is nearest to Q.")
        )
        legend.append((name, color, "square"))
    shapes += [
        Dots(points),
        *(Text(at, n, offset=(13, 13)) for n, at in zip(names, points, strict=True)),
    ]
    panel = Panel([*shapes, *handle("Q", Q, "red", "star")], limits, limits, tick_step=1)
    table = list(zip(["to", *names], *columns, strict=True))
    return Scene([panel], " ".join(verdicts), [f"Q = {point(Q)}"], table, legend=legend)


def second_opinion(
    *metrics: MetricLike, points: ArrayLike = ((3, 4), (7, 1)), Q: ArrayLike = (5, 6)
) -> Explorer:
    """Ask up to three metrics which of up to six points is nearest to Q."""
    table = as_table(points, "points")
    if not 1 <= len(metrics) <= 3 or len(table) > 6 or table.shape[1] != 2:
        raise ValueError("Give one to three metrics, and up to six points of two coordinates.")
    return Explorer(partial(second_opinion_scene, points=table, metrics=metrics), 0.5, Q=Q)
