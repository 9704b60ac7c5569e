"""The four kinds of exercise, and how each judges an answer."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from knnlab.inputs import as_numbers
from knnlab.practice.advice import about_a_call, about_a_value
from knnlab.practice.feedback import CORRECT, INCORRECT, NOT_ATTEMPTED, Result
from knnlab.practice.running import Outcome, describe_error, is_blank, on_lists, run
from knnlab.practice.values import leaves, plain, same, show


class Mistake:
    """A known wrong answer: its diagnosis, then each value or function that shows it.

    A function exercise's `message` may be a function of the failing input. With `may_raise`,
    an exception also counts as the mistake, wherever the mistake gives a wrong value.
    """

    def __init__(self, message: Any, *symptoms: Any, may_raise: bool = False) -> None:
        self.message, self.symptoms, self.may_raise = message, symptoms, may_raise


@dataclass
class Exercise:
    id: str
    _: KW_ONLY
    hints: Sequence[str]
    builds_on: str | None = None  # an earlier exercise whose function this one is likely to call

    def judge(self, answer: Any) -> Result:
        raise NotImplementedError

    def blank(self, what_to_do: str) -> Result:
        return Result(NOT_ATTEMPTED, f'{what_to_do} For a nudge, run hint("{self.id}").')

    def unanswered(self, got: Any, wanted: str) -> Result:
        if got is None:
            return self.blank(
                f"The answer is None, which is also what print gives back. Set it to {wanted}."
            )
        return self.blank(f"Replace the ... with {wanted}.")


def _is_placeholder(value: Any) -> bool:
    return value is None or any(leaf is ... for leaf in leaves(value))


def _evaluated(value: Any) -> Any:
    return plain(value() if callable(value) else value)


def _flaw_in(flaw: Callable[..., str | None], /, *given: Any, **named: Any) -> str | None:
    """What `flaw` finds wrong. If the package refuses the answer, its reason is the flaw."""
    try:
        with np.errstate(all="ignore"):
            return flaw(*given, **named)
    except ValueError as refusal:
        return str(refusal)


@dataclass
class Value(Exercise):
    """A number, word or list, worked by hand or by experiment. Feedback never reveals it.

    The answer and the symptoms may be functions of nothing, to put off slow work.
    """

    answer: Any
    mistakes: Sequence[Mistake] = ()
    decimals: int | None = None

    @cached_property
    def expected(self) -> Any:
        return _evaluated(self.answer)

    @cached_property
    def known_errors(self) -> list[tuple[Any, str]]:
        return [
            (_evaluated(s), mistake.message) for mistake in self.mistakes for s in mistake.symptoms
        ]

    def judge(self, answer: Any) -> Result:
        got = plain(answer)
        if _is_placeholder(got):
            return self.unanswered(got, "your answer")
        tolerance = 1e-9 + (0 if self.decimals is None else 0.5 * 10**-self.decimals)
        if same(got, self.expected, tolerance, 1e-7):
            return Result(CORRECT, f"{show(got)} is right.")
        known = (message for wrong, message in self.known_errors if same(got, wrong, tolerance))
        advice = (
            next(known, None)
            or about_a_value(got, self.expected, tolerance, self.decimals)
            or f'That is not it yet. Go through the steps again, or run hint("{self.id}").'
        )
        return Result(INCORRECT, f"You answered {show(got)}. {advice}")


@dataclass
class Function(Exercise):
    """A function, run on `cases` from simplest to hardest and compared with `reference`.

    Lists and tuples in a case arrive as float arrays. `planted` is the faulty function that a
    find-the-bug exercise starts from. `picture(visuals, function)` is the reward for passing.
    """

    reference: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Sequence[Mistake]
    result: str = "the answer"
    tolerance: float = 1e-9
    planted: Callable[..., Any] | None = None
    picture: Callable[[Any, Any], Any] | None = None

    @cached_property
    def inputs(self) -> list[tuple[Any, ...]]:
        return [
            tuple(np.array(v, float) if isinstance(v, list | tuple) else v for v in case)
            for case in self.cases
        ]

    @cached_property
    def expected(self) -> list[Any]:
        return [plain(self.reference(*case)) for case in self.inputs]

    def _agrees(self, outcome: Outcome, value: Any) -> bool:
        return outcome.error is None and same(outcome.value, value, self.tolerance, 1e-6)

    def _behaves_like(self, outcomes: list[Outcome], model: Any, may_raise: bool = False) -> bool:
        """Whether the outcomes match `model` on every input, and break where it breaks."""
        evidence = False
        for case, outcome, right in zip(self.inputs, outcomes, self.expected, strict=True):
            wrong = run(model, case)
            if wrong.broke:
                if may_raise or outcome.broke:
                    continue
                return False
            if may_raise and outcome.error and not self._agrees(wrong, right):
                continue
            if not self._agrees(outcome, wrong.value):
                return False
            evidence = True
        return evidence

    def judge(self, answer: Any) -> Result:
        names = list(inspect.signature(self.reference).parameters)
        if answer is None or answer is ...:
            return self.blank("Write the function, then pass it to check.")
        if not callable(answer):
            return Result(
                INCORRECT,
                f"check was given {show(plain(answer))}, but it needs your function of ({', '.join(names)}). "
                "Pass its name alone, with no parentheses after it.",
            )
        outcomes = [run(answer, case) for case in self.inputs]
        if any(outcome.error for outcome in outcomes):  # perhaps it was written for plain lists
            retried = [run(on_lists(answer), case) for case in self.inputs]
            outcomes = outcomes if any(outcome.error for outcome in retried) else retried
        if all(is_blank(answer, outcome) for outcome in outcomes):
            return self.blank(
                "Your function is empty, or still reaches `return ...`. Replace that with your code."
            )
        failures = [
            i for i, right in enumerate(self.expected) if not self._agrees(outcomes[i], right)
        ]
        if not failures:
            return Result(CORRECT, f"Your function is right on all {len(outcomes)} test inputs.")
        first = failures[0]
        case, outcome, right = self.inputs[first], outcomes[first], self.expected[first]
        given = ", ".join(
            f"{name}={show(plain(value))}" for name, value in zip(names, case, strict=True)
        )
        if outcome.error:
            report = f"For {given} {self.result} is {show(right)}, but your code raised {describe_error(outcome.error)}\n"
        else:
            report = f"For {given} you returned {show(outcome.value)}, but {self.result} is {show(right)}. "
        if self.planted and self._behaves_like(outcomes, self.planted):
            return self.blank(f"It still behaves like the faulty version. {report.strip()}")
        return Result(INCORRECT, report + self._diagnosis(outcomes, case, outcome, right))

    def _diagnosis(
        self, outcomes: list[Outcome], case: tuple[Any, ...], outcome: Outcome, right: Any
    ) -> str:
        for mistake in self.mistakes:
            if any(
                self._behaves_like(outcomes, model, mistake.may_raise) for model in mistake.symptoms
            ):
                return mistake.message(*case) if callable(mistake.message) else mistake.message
        trace = f'Trace your code by hand on this input, or run hint("{self.id}").'
        return about_a_call(outcome, right) or trace


@dataclass
class Example(Exercise):
    """Numbers that the student invents to meet a condition. Many answers are right.

    `flaw` takes them as an array of `shape` (0 is any length) and says what is wrong, or gives
    None. `samples` holds one wrong answer for each thing that it can say.
    """

    shape: tuple[int, ...]
    form: str
    flaw: Callable[[Any], str | None]
    samples: Sequence[Any]

    def judge(self, answer: Any) -> Result:
        got = plain(answer)
        if _is_placeholder(got):
            return self.unanswered(got, self.form)
        try:
            numbers = as_numbers([got], "answer")[0]
        except ValueError:
            numbers = None
        if (
            numbers is None
            or numbers.ndim != len(self.shape)
            or any(n and n != m for n, m in zip(self.shape, numbers.shape, strict=True))
        ):
            return Result(INCORRECT, f"You answered {show(got)}, but this needs {self.form}.")
        flaw = _flaw_in(self.flaw, numbers)
        return Result(INCORRECT, flaw) if flaw else Result(CORRECT, f"{show(got)} does it.")


@dataclass
class Puzzle(Exercise):
    """A widget to be put into the right state. `flaw` takes its inputs by name.

    `build` is given the `visuals` module, and `samples` are wrong settings, as for `Example`.
    """

    build: Callable[[Any], Any]
    flaw: Callable[..., str | None]
    samples: Sequence[dict[str, Any]]

    def judge(self, answer: Any) -> Result:
        if answer is None or answer is ...:
            return self.blank(f'Make the widget with puzzle("{self.id}"), and pass it to check.')
        if getattr(answer, "puzzle_id", None) != self.id:
            return Result(INCORRECT, f'check needs the widget that puzzle("{self.id}") made.')
        state = answer.state
        moved = [name for name, now in state.items() if not np.array_equal(now, answer.start[name])]
        if not moved:
            return self.blank("Solve it in the widget above, then run this cell again.")
        if flaw := _flaw_in(self.flaw, **state):
            return Result(INCORRECT, flaw)
        small = [name for name in moved if np.size(state[name]) <= 2]
        settings = ", ".join(f"{name}={show(plain(state[name]))}" for name in small)
        keep = (
            f" A widget starts afresh each time its cell runs; .set({settings}) brings this back."
        )
        return Result(CORRECT, "You have found one." + keep * (small == moved))
