"""The course's widgets and pictures. Call one as the last line of a notebook cell."""

from knnlab.visuals.charts import curves, digit_rows, scatter
from knnlab.visuals.lessons.angles import arrows, shadow_triangles
from knnlab.visuals.lessons.applications import k_means, projection, text_search
from knnlab.visuals.lessons.detours import detour, five_measures
from knnlab.visuals.lessons.digits import draw_a_digit
from knnlab.visuals.lessons.neighbors import (
    decision_regions,
    mystery_penguin,
    tie_regions,
    vote,
    your_regions,
)
from knnlab.visuals.lessons.norms import (
    chessboard,
    p_dial,
    second_opinion,
    streets,
    unit_ball,
    vectors,
)
from knnlab.visuals.lessons.pythagoras import power_and_root, proof, right_triangle, three_routes
from knnlab.visuals.lessons.tree import tree_search
from knnlab.visuals.lessons.tuning import choose_k, dimensions, regression_curve, stretch
from knnlab.visuals.lessons.upload import your_table

__all__ = [
    "arrows",
    "chessboard",
    "choose_k",
    "curves",
    "decision_regions",
    "detour",
    "digit_rows",
    "dimensions",
    "draw_a_digit",
    "five_measures",
    "k_means",
    "mystery_penguin",
    "p_dial",
    "power_and_root",
    "projection",
    "proof",
    "regression_curve",
    "right_triangle",
    "scatter",
    "second_opinion",
    "shadow_triangles",
    "streets",
    "stretch",
    "text_search",
    "three_routes",
    "tie_regions",
    "tree_search",
    "unit_ball",
    "vectors",
    "vote",
    "your_regions",
    "your_table",
]
