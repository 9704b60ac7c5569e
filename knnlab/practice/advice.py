"""Plain words for the slips that can happen in any exercise."""

import re
from typing import Any

from knnlab.practice.running import Outcome
from knnlab.practice.values import is_unreal, leaves, same

# Patterns in an error's type and text. The first match wins.
ERRORS = {
    r"for \^|bitwise_xor": "In Python ^ is not a power. Write x ** 2, with two stars.",
    r"name '(sqrt|dist|hypot)' is not": "That function lives in a module: write math.sqrt or np.sqrt.",
    r"NameError": "Python does not know that name. Check its spelling, and run the cell that imports or defines it.",
    r"truth value of an array": "Comparing arrays gives one answer for each coordinate, and if needs just one. Test a single number, or use np.all(...).",
    r"IndexError.*(out of bounds|out of range)": "You asked for a position that does not exist. Positions start at 0, so the last is len(...) - 1.",
    r"only integers, slices|indices must be integers|used as indices": "Square brackets need a position, and you gave them a value. for x in a gives the values themselves; np.argmin gives a position.",
    r"arrays can be converted to Python scalars": "The math module takes one number at a time. Add up first, or use the NumPy function of the same name.",
    r"'float' object cannot be interpreted as an integer": "A whole number is needed there. If you wrote np.min(x, y) or np.max(x, y), use Python's own min(x, y) or max(x, y).",
    r"positional arguments? but|missing \d+ required positional": "Keep the def line as the exercise gave it, and check the arguments of each call.",
    r"ellipsis": "Something that you call still returns its ... placeholder. Finish that function first.",
}


def about_a_call(outcome: Outcome, right: Any) -> str | None:
    """Advice on a failed call that matched none of the exercise's own mistakes."""
    got = outcome.value
    if outcome.error:
        text = f"{type(outcome.error).__name__}: {outcome.error}"
        return next((words for sign, words in ERRORS.items() if re.search(sign, text)), None)
    if got is None and outcome.printed:
        return "You printed the answer. print only shows it on the screen; return hands it back."
    if got is None:
        return "None is what a function gives when it ends without reaching a return statement."
    if callable(got):
        return "That is a function that was never called. Add () after its name."
    if isinstance(got, str):
        return "That is text. Return the value itself, without quotes."
    if is_unreal(got):
        return "That is not a real number. Look for a root of a negative number, or a division by zero."
    if isinstance(got, list) and type(right) is not list:
        if len(got) == 1:
            return "Your value is inside a list or array. Take it out with [0]."
        return "You returned several values where one is needed. Look for the step that should reduce them to one."
    if isinstance(right, float) and any(same(got, round(right, n), 1e-12) for n in range(1, 6)):
        return "It looks rounded. Return the full value, and round only when you print it."
    return _about_percent(got, right, 1e-6)


def about_a_value(got: Any, right: Any, tolerance: float, decimals: int | None) -> str | None:
    """Advice on a wrong value that matched none of the exercise's own mistakes."""
    several = isinstance(right, list)
    if several and not (isinstance(got, list) and len(got) == len(right)):
        return f"The answer is {len(right)} values, written in order with commas between them."
    if isinstance(got, list) and not several:
        return "The answer is a single value. (A decimal is written with a point, not a comma.)"
    if several and same(got[::-1], right, tolerance):
        return "Those are the right values in the wrong order."
    got_text, want_text = (any(isinstance(v, str) for v in leaves(x)) for x in (got, right))
    if got_text != want_text:
        return (
            "Remove the quotes: the answer is a number." if got_text else "Write words in quotes."
        )
    if percent := _about_percent(got, right, tolerance):
        return percent
    if decimals and same(got, right, 3 * tolerance):
        return "That is very close. Check your rounding, or work to one more decimal."
    if several:
        wrong = [i for i in range(len(right)) if not same(got[i], right[i], tolerance)]
        if len(wrong) == 1:
            return f"Only the {('first', 'second', 'third')[wrong[0]]} value is wrong."
    return None


def _about_percent(got: Any, right: Any, tolerance: float) -> str | None:
    fractions = list(leaves(right))
    if all(isinstance(value, float) and 0 < value <= 1 for value in fractions):
        if same(list(leaves(got)), [100 * value for value in fractions], 100 * tolerance):
            return "That looks like a percentage. Give a fraction between 0 and 1."
    return None
