"""Where the course's notebooks are."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SOLUTIONS = sorted((ROOT / "exercises" / "solutions").glob("*.ipynb"))


def student_path(solution: Path) -> Path:
    return solution.parents[1] / solution.name


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)
