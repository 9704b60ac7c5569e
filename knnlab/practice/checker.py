"""What a student calls: check, hint, puzzle, showcase and progress."""

import os
from collections import Counter
from typing import Any

from knnlab.inputs import check_option
from knnlab.practice.catalog import by_lesson, find
from knnlab.practice.feedback import CORRECT, INCORRECT, LOOKS, NOT_ATTEMPTED, Note, Result
from knnlab.practice.kinds import Puzzle
from knnlab.practice.running import on_lists, run

# These last as long as the kernel does.
_latest_status: dict[str, str] = {}
_hints_seen: Counter[str] = Counter()


def check(exercise_id: str, answer: Any) -> Result:
    """Judge an answer, and name the mistake if it is a known one.

    >>> check("manhattan", lambda a, b: sum(abs(a - b))).status
    'correct'
    >>> print(check("manhattan", lambda a, b: sum(a - b)).message)  # doctest: +ELLIPSIS
    For a=(3, 4), b=(7, 1) you returned -1, but the distance is 7. Your steps of -4 and +3 ...
    """
    exercise = find("EXERCISES", exercise_id)
    result = exercise.judge(answer)
    _latest_status[exercise_id] = result.status
    earlier = exercise.builds_on
    if result.status == INCORRECT and earlier and _latest_status.get(earlier) != CORRECT:
        reminder = f' If you use your answer to "{earlier}" here, note that it has not passed yet.'
        result = Result(INCORRECT, result.message + reminder)
    # nbgrader takes marks away only for an exception. A re-run resets widgets, so they have none.
    if not result and os.environ.get("NBGRADER_EXECUTION") and not isinstance(exercise, Puzzle):
        raise AssertionError(repr(result))
    return result


def hint(exercise_id: str) -> Note:
    """One more hint than last time, from a nudge to nearly the answer."""
    hints = find("EXERCISES", exercise_id).hints
    _hints_seen[exercise_id] += 1
    shown = hints[: _hints_seen[exercise_id]]
    lines = [f"Hint {n} of {len(hints)}: {text}" for n, text in enumerate(shown, start=1)]
    return Note("\n".join(lines + ["Run this again for the next one."] * (len(shown) < len(hints))))


def puzzle(exercise_id: str) -> Any:
    """The widget in which an exercise is solved."""
    from knnlab import visuals

    exercise = find("EXERCISES", exercise_id)
    if not isinstance(exercise, Puzzle):
        raise ValueError(f"{exercise_id!r} is not solved in a widget. Pass your answer to check.")
    widget = exercise.build(visuals)
    widget.puzzle_id = exercise_id
    return widget


def showcase(exercise_id: str, function: Any) -> Any:
    """A picture drawn by the student's own function, once that function is right."""
    exercise = find("EXERCISES", exercise_id)
    if not getattr(exercise, "picture", None):
        raise ValueError(f"{exercise_id!r} has no picture. Pass your answer to check.")
    if not exercise.judge(function):
        return Note(
            "Run this cell again once your function passes its check, and it will draw a picture."
        )
    from knnlab import visuals

    if any(run(function, case).error for case in exercise.inputs):
        function = on_lists(function)
    return exercise.picture(visuals, function)


def progress(lesson: int) -> Note:
    """How each of a lesson's exercises fared when it was last checked."""
    lessons = by_lesson("EXERCISES")
    number = f"{lesson!s:0>2}"
    check_option("lesson", number, lessons)
    statuses = {e.id: _latest_status.get(e.id, NOT_ATTEMPTED) for e in lessons[number]}
    solved = list(statuses.values()).count(CORRECT)
    lines = [f"{LOOKS[status][0]} {name}: {status}" for name, status in statuses.items()]
    return Note("\n".join([f"Solved {solved} of {len(statuses)}.", *lines]))
