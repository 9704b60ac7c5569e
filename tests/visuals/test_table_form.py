"""Lesson 17's form, driven from Python."""

from io import BytesIO

import numpy as np
import openpyxl
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knnlab import datasets, visuals
from knnlab.tables import MAX_BYTES

MOONS = datasets.moons(60)
ROWS = [
    [label, float(x * 1000), float(y)]
    for label, (x, y) in zip(MOONS.y.tolist(), MOONS.X, strict=True)
]


@pytest.fixture(scope="module")
def form():
    return visuals.your_table()


def upload(form, rows, header="kind,a,b", target="kind"):
    content = "\n".join([header, *(",".join(map(str, row)) for row in rows)]).encode()
    form.load("mine.csv", len(content), content)
    if target:
        form.target.value = target


def test_a_file_leads_to_a_scaled_cross_validated_model(form):
    upload(form, ROWS)
    with pytest.raises(ValueError, match="no model yet"):
        form.model.predict([1, 2])
    form.run.click()
    k = form.model.n_neighbors
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier(k))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    assert k % 2 == 1, "with an even k the two libraries may break ties differently"
    assert f"accuracy {cross_val_score(peer, form.table.X, MOONS.y, cv=folds).mean():.3f}" in repr(
        form
    )
    assert "most common label scores 0.500" in repr(form)
    form.query.value = f"{ROWS[7][1]}, {ROWS[7][2]}"
    assert form.scene.table[1] == ("9", ROWS[7][0], "0")


def test_changing_a_choice_withdraws_the_old_result(form):
    upload(form, ROWS)
    form.run.click()
    form.features.value = ["b"]
    assert not form.scene.panels
    form.run.click()
    assert form.table.feature_names == ["b"] and len(form.scene.panels) == 2


def test_rows_are_dropped_only_on_request(form):
    upload(form, [*ROWS, ["upper", "", 1]])
    form.run.click()
    assert "line 62" in repr(form) and 'set "missing values" to' in repr(form)
    form.missing.value = "drop"
    form.run.click()
    assert "Dropped 1 of 61 rows" in repr(form)


def test_a_number_can_be_predicted(form):
    upload(form, [row[1:] for row in ROWS], "a,b", target=None)
    form.run.click()
    assert "R²" in repr(form) and "on average" in repr(form)
    assert form.model.predict([5000]).dtype == np.float64
    form.numeric.value = False
    form.run.click()
    assert "predict it as a number" in repr(form)


def test_it_starts_on_the_last_column_and_keeps_ids_out(form):
    rows = [[100 + i, f"name {i}", a, b, kind] for i, (kind, a, b) in enumerate(ROWS)]
    upload(form, rows, "id,name,a,b,kind", target=None)
    assert "Predicting kind from a, b. Not used: id, name." in repr(form)
    form.features.value = ["b"]
    form.target.value = "name"
    assert form.features.value == ("b",)


def test_it_points_out_near_twin_labels_and_far_off_points(form):
    upload(form, [*ROWS, ["Upper", 1, 1], ["Upper", 2, 1]])
    form.run.click()
    assert "'Upper' and 'upper' count as different" in repr(form) and "Take care" not in repr(form)
    form.query.value = "5000 99"
    assert "its b is outside the range" in repr(form)


def test_refusals_name_controls_and_not_arguments(form):
    upload(form, [*ROWS, ["upper", "unknown", 1]])
    form.run.click()
    assert "line 62, column 'a'" in repr(form) and "features=" not in repr(form)


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        (ROWS[:4], "at least 10"),
        ([*ROWS, ["uper", 1, 1]], "Only line 62 is labeled 'uper'"),
        ([["same", *row[1:]] for row in ROWS], "nothing to predict"),
        ([[row[0], "x", "y"] for row in ROWS], "at least one column"),
    ],
)
def test_a_table_that_cannot_be_studied_gets_a_sentence(form, rows, sentence):
    upload(form, rows)
    form.run.click()
    assert sentence in repr(form) and not form.scene.panels


@pytest.mark.parametrize("typed", ["1", "1,500 2", "nan 2", "one two"])
def test_a_mistyped_point_gets_a_sentence_and_keeps_the_model(form, typed):
    upload(form, ROWS)
    form.run.click()
    form.query.value = typed
    assert not form.scene.panels and form.model.n_features_in_ == 2


def test_a_workbook_with_two_sheets_asks_which(form):
    book, saved = openpyxl.Workbook(), BytesIO()
    for sheet, rows in ((book.active, ROWS[:20]), (book.create_sheet("later"), ROWS)):
        for row in [["kind", "a", "b"], *rows]:
            sheet.append(row)
    book.save(saved)
    form.load("mine.xlsx", saved.tell(), saved.getvalue())
    assert "several sheets" in repr(form)
    form.sheet.value = "later"
    form.target.value = "kind"
    form.run.click()
    assert repr(form).startswith("60 rows")


def test_a_file_over_the_limit_is_refused_unread(form):
    form.load("huge.csv", MAX_BYTES + 1, b"")
    assert "100 MB" in repr(form)
