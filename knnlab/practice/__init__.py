"""Exercises that name your mistake, hints, and concept questions."""

from knnlab.practice.checker import check, hint, progress, puzzle, showcase
from knnlab.practice.questions import ask

__all__ = ["ask", "check", "hint", "progress", "puzzle", "showcase"]
