"""Every lesson in real JupyterLab: each widget answers, and each slide fits the screen."""

import re

import pytest
from playwright.sync_api import expect

from knnlab import datasets
from tools.course import LESSONS
from tools.lab import slides

from .gestures import choose, drag, shows, slide, widget

RIGHT, LEFT = "ArrowRight", "ArrowLeft"
MOON = tuple(datasets.moons().X[datasets.moons().X[:, 1].argmax()])


def type_query(cell, text):
    cell.locator(".widget-text input").fill(text)


def draw_a_one(cell):
    cell.get_by_role("button", name="Clear").click()
    shows(cell, "The pad is blank")
    drag(cell, (4, 7.5), (4, 0.5))
    drag(cell, (4.75, 7.5), (4.75, 0.5))


def explain_a_gentoo(cell):
    type_query(cell, "50 15 225 5600")
    cell.locator(".widget-text input").press("Enter")


# For each lesson: the widget, a gesture with its arguments, and what must appear as a result.
MOVES = {
    "00": [("mystery_penguin", drag, [(205, 44), (185, 37)], "5 for Adelie")],
    "01": [
        ("right_triangle", drag, [(9, 9), (5, 4)], "distance = √25 = 5"),
        ("proof", slide, ["base", RIGHT], "empty = 64 − 30 = 34"),
        ("proof", slide, ["slide", "End"], "two squares empty: 25 + 9 = 34"),
    ],
    "02": [("power_and_root", slide, ["p", RIGHT, 2], "The power takes 2 to 8")],
    "03": [("vectors", drag, [(7, 1), (-2, -1)], "C = B − A = (−5, −5)")],
    "04": [
        ("streets", slide, ["route", RIGHT], "route 18 of 35"),
        ("second_opinion", drag, [(5, 6), (7, 5.5)], "By manhattan, B is nearest to Q. By euclidean, A"),
    ],
    "05": [
        ("p_dial", slide, ["p", RIGHT, 2], "B is 4.498 from A"),
        ("unit_ball", drag, [(1.2, 0.9), (0.2, 0.2)], "P is on it"),
    ],
    "06": [("chessboard", drag, [(7, 1), (8, 8)], "needs 5 moves")],
    "07": [
        ("arrows", drag, [(7, 1), (0, 0)], "B is the zero vector"),
        ("arrows", drag, [(0, 0), (4, -3)], "θ = 90°"),
    ],
    "08": [
        ("detour", drag, [(8, 7), (5, 2)], "C = (5, 2)"),
        ("detour", choose, ["measure", "squared euclidean"], "saves 12"),
        ("unit_ball", drag, [(0.5, 0.5), (0.25, 0.25)], "P is on it"),
    ],
    "09": [
        ("vote", drag, [(5, 5), (3, 3)], "2 for green, 1 for red"),
        ("vote", slide, ["k", RIGHT, 3], "Lower k to 5"),
        ("decision_regions", slide, ["k", "Home"], "its 1 nearest point ("),
        ("decision_regions", drag, [MOON, (9, 1)], "lower 44."),
        ("decision_regions", choose, ["metric", "minkowski"], "minkowski, p = 3"),
        ("decision_regions", slide, ["minkowski p", RIGHT], "minkowski, p = 4"),
    ],
    "10": [
        ("tie_regions", choose, ["weights", "distance"], "tied on 0.0%"),
        ("vote", drag, [(5, 5), (4.5, 4.5)], "1.41 for green"),
    ],
    "11": [("stretch", slide, ["grams per unit", RIGHT, 5], "supplies 49.0%")],
    "12": [("choose_k", slide, ["k", RIGHT], "At k = 3 the model gets 13.5%")],
    "13": [("regression_curve", drag, [(5, -2.5), (13, 0)], "beyond the training data")],
    "14": [("dimensions", slide, ["dimensions", "End"], "is 89% as far away")],
    "15": [
        ("text_search", type_query, ["bread"], "the nearest note is Sourdough"),
        ("k_means", slide, ["step", "End"], "151, 127 and 64 penguins"),
        ("projection", slide, ["angle", RIGHT, 9], "loses 6.4%"),
    ],
    "16": [("tree_search", slide, ["open at most", RIGHT], "112 points are ruled out")],
    "17": [
        ("draw_a_digit", draw_a_one, [], "The digit 1 wins"),
        ("your_table", explain_a_gentoo, [], "Gentoo wins with 100%"),
    ],
}  # fmt: skip


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_widgets_answer_and_slides_fit(lab, lesson):
    moves = MOVES[lesson.name[:2]]
    with lab.open(f"notebooks/{lesson.name}", size=(1280, 720)) as page:
        for name, gesture, arguments, expected in moves:
            cell = widget(page, f"visuals.{name}(")
            expect(cell.locator(".knn-scene")).not_to_contain_text(expected)
            gesture(cell, *arguments)
            shows(cell, expected)
        expect(page.locator(".knn-scene")).to_have_count(len({name for name, *_ in moves}))
        expect(page.locator("[data-mime-type$='stderr'], mjx-merror")).to_have_count(0)
        assert not re.search(
            r"\$[^$]+\$", " ".join(page.locator(".jp-MarkdownOutput").all_inner_texts())
        )

        deck = list(slides(page))
        assert len(deck) >= 8
        assert [s for s in deck if s["top"] < 0 or s["bottom"] > 720 or s["clipped"] > 2] == []
