"""The course's widgets and pictures. Call one as the last line of a notebook cell."""

from knnlab.visuals.charts import curves, digit_rows, scatter
from knnlab.visuals.lessons.angles import arrows, shadow_triangles
from knnlab.visuals.lessons.balls import p_dial, unit_ball
from knnlab.visuals.lessons.chessboard import chessboard
from knnlab.visuals.lessons.choosing_k import choose_k
from knnlab.visuals.lessons.detours import detour, five_measures
from knnlab.visuals.lessons.digits import draw_a_digit
from knnlab.visuals.lessons.dimensions import dimensions
from knnlab.visuals.lessons.neighbors import (
    decision_regions,
    mystery_penguin,
    tie_regions,
    vote,
    your_regions,
)
from knnlab.visuals.lessons.powers import power_and_root
from knnlab.visuals.lessons.pythagoras import proof, right_triangle, three_routes
from knnlab.visuals.lessons.regression import regression_curve
from knnlab.visuals.lessons.second_opinion import second_opinion
from knnlab.visuals.lessons.streets import streets
from knnlab.visuals.lessons.text_search import text_search
from knnlab.visuals.lessons.tree import tree_search
from knnlab.visuals.lessons.units import stretch
from knnlab.visuals.lessons.unlabeled import k_means, projection
from knnlab.visuals.lessons.upload import your_table
from knnlab.visuals.lessons.vectors import vectors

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
