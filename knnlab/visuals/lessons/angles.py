"""Lesson 07: two arrows, and their shadows on the unit circle."""

import numpy as np
from numpy.typing import ArrayLike

from knnlab.distances import angle, cosine_distance, cosine_similarity, euclidean
from knnlab.inputs import Floats
from knnlab.visuals.explorer import Explorer
from knnlab.visuals.geometry import ORIGIN, arc
from knnlab.visuals.scene import Dots, Panel, Scene, Shape, Text, handle, line, polygon
from knnlab.visuals.wording import num, point, signed


def arrows_scene(A: Floats, B: Floats) -> Scene:
    arrows: list[Shape] = [
        line(*arc(), color="muted", width=1),
        line(ORIGIN, A, color="blue", width=3, arrow=True),
        line(ORIGIN, B, color="orange", width=3, arrow=True),
        *handle("A", A, "blue", away_from=B),
        *handle("B", B, "orange", "square", A),
    ]
    circle: list[Shape] = [line(*arc(), color="muted", width=1.5)]
    formula = [f"A = {point(A)},  B = {point(B)}"]
    if A.any() and B.any():
        length_a, length_b = euclidean(A, ORIGIN), euclidean(B, ORIGIN)
        u, v, theta = A / length_a, B / length_b, angle(A, B)
        similarity, heading = cosine_similarity(A, B), np.arctan2(B[1], B[0])
        turn = theta if B[0] * A[1] >= B[1] * A[0] else -theta
        circle += [
            polygon([ORIGIN, *0.3 * arc(heading, heading + turn, 20)], "pink", 0.3, width=1),
            line(ORIGIN, u, color="blue"),
            line(ORIGIN, v, color="orange"),
            line(u, similarity * v, color="muted", width=1, dashed=True),
            line(ORIGIN, similarity * v, color="green", width=6),
            Dots([u], "blue"),
            Dots([v], "orange", "square"),
            Text(1.2 * u, "u", "blue"),
            Text(1.2 * v, "v", "orange"),
        ]
        formula += [
            f"A · B = {signed(A[0])}×{signed(B[0])} + {signed(A[1])}×{signed(B[1])} = {num(A @ B)}",
            f"cos θ = {num(A @ B)} / ({num(length_a)} × {num(length_b)})",
            f"= {num(similarity, 4)}",
            f"θ = {num(np.degrees(theta), 2)}°",
            f"cosine distance = {num(cosine_distance(A, B), 4)}",
        ]
        story = (
            f"The arrows are {num(np.degrees(theta), 2)}° apart. The thick bar is the shadow of u "
            f"on the line of v, and it measures the cosine: {num(similarity, 4)}."
        )
    else:
        story = (
            f"{'B' if A.any() else 'A'} is the zero vector. It points nowhere, so there is no "
            "angle and no cosine. Drag it away from the origin."
        )
    panels = [
        Panel(arrows, (-8.5, 8.5), (-8.5, 8.5), title="the arrows", height=250),
        Panel(circle, (-1.4, 1.4), (-1.4, 1.4), title="shrunk to length 1", height=200),
    ]
    return Scene(panels, story, formula)


def arrows(A: ArrayLike = (3, 4), B: ArrayLike = (7, 1)) -> Explorer:
    """Drag two arrows and read off the angle and its cosine."""
    return Explorer(arrows_scene, A=A, B=B)
