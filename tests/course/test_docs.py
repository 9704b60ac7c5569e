"""The docs stay true to the course."""

import doctest
import re

import pytest

from knnlab import visuals
from knnlab.practice.catalog import by_id
from tools.course import LESSONS, ROOT


def text_of(page):
    return (ROOT / page).read_text("utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/exercises.md", "docs/writing.md"])
def test_the_examples_run(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_readme_links_to_every_lesson_and_guide():
    linked = {ROOT / link for link in re.findall(r"\]\(([^)#]+)\)", text_of("README.md"))}
    assert all(path.exists() for path in linked)
    assert linked >= {*LESSONS, *(ROOT / "docs").glob("*.md")}


def test_the_teaching_guides_key_is_right():
    key = dict(re.findall(r"`([\w-]+)` \*\*([A-D])\*\*", text_of("docs/teaching.md")))
    questions = by_id("QUESTIONS").values()
    assert key == {q.id: option.letter for q in questions for option in q.options if option.right}


def test_every_widget_is_documented():
    assert set(re.findall(r"`(\w+)\(", text_of("docs/widgets.md"))) >= set(visuals.__all__)
