"""Touch, keyboard, themes, decks, exercises and uploads, in real JupyterLab."""

from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from knnlab import datasets
from knnlab.tables import MAX_BYTES
from tools.lab import command, screen_position, select_cell, slides

from .gestures import choose, drag, shows, slide, widget


def test_touch_keyboard_and_a_fast_drag(lab):
    with lab.open("notebooks/03_euclidean.ipynb") as page:
        cell = widget(page, "visuals.vectors(")
        finger = page.context.new_cdp_session(page)
        for kind, at in (
            ("touchStart", (3, 4)),
            ("touchMove", (1, 5)),
            ("touchMove", (-1, 6)),
            ("touchEnd", None),
        ):
            spots = (
                [dict(zip("xy", screen_position(cell.locator(".knn-panel"), *at), strict=True))]
                if at
                else []
            )
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": spots})
        shows(cell, "A = (−1, 6)")

        for key in ("ArrowDown", "ArrowDown", "Space", "ArrowLeft"):
            page.keyboard.press(key)
        shows(cell, "A = (−1, 4), B = (6, 1)")

        # Three hundred moves arrive before the kernel can answer even one.
        before = int(cell.locator(".knn-scene").get_attribute("data-serial"))
        start, end = (screen_position(cell.locator(".knn-panel"), *at) for at in ((6, 1), (-4, -4)))
        page.mouse.move(*start)
        page.mouse.down()
        cell.locator("svg[tabindex]").evaluate(
            """(svg, [clientX, clientY]) => { for (let i = 300; i >= 0; i--)
                svg.dispatchEvent(new PointerEvent('pointermove', {clientX: clientX + i / 2, clientY})) }""",
            end,
        )
        shows(cell, "B = (−4, −4)")
        assert int(cell.locator(".knn-scene").get_attribute("data-serial")) - before <= 3


def test_a_slider_step_is_drawn_even_while_the_kernel_is_paused(lab):
    with lab.open("notebooks/05_minkowski.ipynb") as page:
        cell = widget(page, "visuals.p_dial(")
        slide(cell, "p", "ArrowRight")
        page.wait_for_timeout(2000)  # for the neighboring frames to follow
        # Hold back everything that the browser sends, so that only a frame sent ahead can show.
        page.evaluate(
            "() => { window.held = []; window.send = WebSocket.prototype.send; WebSocket.prototype.send = function (m) { held.push([this, m]) } }"
        )
        page.keyboard.press("ArrowRight")
        shows(cell, "At p = 3,")
        for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
            page.keyboard.press(key)
        page.evaluate(
            "() => { WebSocket.prototype.send = send; held.forEach(([socket, m]) => socket.send(m)) }"
        )
        shows(cell, "At p = 5,")
        drag(cell, (7, 1), (3, 2))
        shows(cell, "At p = 5, B is 2 from A")
        slide(cell, "p", "ArrowLeft")
        shows(cell, "At p = 4, B is 2 from A")


def test_text_stands_out_in_both_themes(lab):
    with lab.open("notebooks/06_chebyshev.ipynb") as page:
        description = widget(page, "visuals.chessboard(").locator(".knn-description")
        for theme, dark in (("JupyterLab Light", False), ("JupyterLab Dark", True)):
            command(page, "apputils:change-theme", {"theme": theme})
            expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
            page.locator("#jupyterlab-splash").wait_for(state="detached")
            pixels = np.asarray(Image.open(BytesIO(description.screenshot())).convert("L"))
            assert (np.median(pixels) < 128) == dark and np.ptp(pixels) > 180


def test_without_running_it_shows_stills_and_questions(lab):
    with lab.open("notebooks/00_start_here.ipynb", run=False) as page:
        expect(select_cell(page, "mystery_penguin").locator("img")).to_be_visible()
        expect(select_cell(page, "00-how").locator("blockquote")).to_contain_text("(A)")
        expect(page.locator(".jp-Notebook")).not_to_contain_text("model not found")


def test_a_widget_and_a_question_work_inside_a_deck(lab):
    with lab.open("notebooks/01_pythagoras.ipynb", size=(1280, 720)) as page:
        deck = slides(page)
        assert any("right_triangle" in slide["text"] for slide in deck)
        cell = page.locator(".jp-deck-mod-onscreen")
        drag(cell, (9, 9), (5, 4))
        page.keyboard.press("ArrowRight")
        shows(cell, "base = 5, height = 3")

        assert any("01-double" in slide["text"] for slide in deck)
        assert (
            float(
                cell.locator(".knn-quiz").evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
            )
            >= 20
        )
        cell.get_by_role("button", name="four times").click()
        expect(cell.get_by_role("status")).to_contain_text(
            "Not quite. That is what happens to the areas"
        )
        cell.get_by_role("button", name="It doubles").click()
        expect(cell.get_by_role("status")).to_contain_text("Yes.")


def test_a_student_solves_a_widget_exercise(lab):
    with lab.open("exercises/04_manhattan.ipynb") as page:

        def run(source):
            cell = select_cell(page, source)
            command(page, "notebook:run-cell")
            return cell.locator(".jp-OutputArea")

        city = widget(page, 'puzzle("two_cafes")')
        expect(run('check("two_cafes"')).to_contain_text("not attempted")
        for start, end, verdict in (
            ((2, 5), (9, 9), "✗ incorrect: Both choose B"),
            ((9, 9), (2, 8), "✓ correct"),
        ):
            drag(city, start, end)
            shows(city, f"Q = {end}")
            expect(run('check("two_cafes"')).to_contain_text(verdict)
        expect(run("progress(4)")).to_contain_text("Solved 1 of 6")


def test_a_reader_uploads_a_spreadsheet(lab, tmp_path):
    moons = datasets.moons(400)
    labels = np.where(moons.y == "upper", "<b>x</b>", "$5 or $6")
    # The long notes take the file past the 10 MB that Jupyter allows in one message.
    rows = [
        f"{x:.2f};{y:.2f};{label};{'note ' * 6000}".replace(".", ",")
        for (x, y), label in zip(moons.X, labels, strict=True)
    ]
    mine, huge = tmp_path / "mine.csv", tmp_path / "huge.csv"
    mine.write_text("\n".join(["My survey", "", "<i>größe</i>;$a$;kind;notes", *rows]), "cp1252")
    with huge.open("wb") as file:
        file.truncate(MAX_BYTES + 1)

    with lab.open("notebooks/17_your_own_data.ipynb") as page:
        form = widget(page, "visuals.your_table(")
        form.locator("input[type=file]").set_input_files(huge)
        shows(form, "100 MB")
        form.locator("input[type=file]").set_input_files(mine)
        shows(form, "Predicting notes")
        choose(form, "predict", "kind")
        shows(form, "Predicting kind from <i>größe</i>, $a$")
        choose(form, "missing values", "drop those rows")
        form.get_by_role("button", name="Find the best k").click()
        shows(form, "400 rows")
        form.locator(".widget-text input").fill("2 6")
        form.locator(".widget-text input").press("Enter")
        shows(form, "<b>x</b> wins with 100%")
        expect(form.locator(".knn-legend")).to_contain_text("$5 or $6")
        expect(form.locator(".jp-OutputArea :is(b, i:not(.fa), mjx-container)")).to_have_count(0)
