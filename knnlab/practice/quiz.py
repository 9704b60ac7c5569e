"""The clickable form of a concept question."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from knnlab.practice.questions import Question

HERE = Path(__file__).parent


class Quiz(anywidget.AnyWidget):
    """Without a kernel it shows the question and its options, and nothing of the answer."""

    _esm = (HERE / "quiz.js").read_text("utf-8")
    _css = (HERE / "quiz.css").read_text("utf-8")
    prompt = traitlets.Unicode().tag(sync=True)
    options: Any = traitlets.List().tag(sync=True)

    def __init__(self, question: Question) -> None:
        super().__init__(prompt=question.prompt, options=[o._asdict() for o in question.options])

    def _lines(self) -> list[str]:
        return [f"({option['letter']}) {option['text']}" for option in self.options]

    def __repr__(self) -> str:
        return "\n".join([self.prompt, *self._lines()])

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        markdown = "\n>\n> ".join([f"> **Question.** {self.prompt}", *self._lines()])
        return data | {"text/plain": repr(self), "text/markdown": markdown}, metadata
