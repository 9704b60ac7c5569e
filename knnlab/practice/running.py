"""Run a student's function on one input, and report what happened."""

import dis
import sysconfig
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Any

from knnlab.practice.values import is_unreal, plain

NOT_THE_STUDENTS = (*map(sysconfig.get_path, ("stdlib", "purelib")), str(Path(__file__).parents[1]))
DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: bool = False

    @property
    def broke(self) -> bool:
        return self.error is not None or is_unreal(self.value)


def on_lists(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, handed Python lists in place of arrays."""
    return lambda *arguments: function(*map(plain, arguments))


def run(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Outcome:
    """Call with copies of the arguments. A KeyboardInterrupt is not caught."""
    screen = StringIO()
    try:
        with redirect_stdout(screen), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            value = function(*deepcopy(arguments))
            value = plain(list(islice(value, 10_000)) if isinstance(value, Iterator) else value)
    except (Exception, SystemExit) as error:
        return Outcome(error=error)
    return Outcome(value, printed=bool(screen.getvalue()))


def is_blank(function: Any, outcome: Outcome) -> bool:
    """Whether this is still a stub: an empty body, `return ...`, or NotImplementedError."""
    if outcome.value is ... or isinstance(outcome.error, NotImplementedError):
        return True
    if outcome.error or outcome.value is not None or not hasattr(function, "__code__"):
        return False
    return {step.opname for step in dis.get_instructions(function)} <= DOES_NOTHING


def describe_error(error: BaseException) -> str:
    """The error, and the last line of the student's own code that ran."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(NOT_THE_STUDENTS)]
    # Compiled libraries report frames whose source is not on disk.
    frame = next((frame for frame in reversed(theirs) if frame.line), theirs[0] if theirs else None)
    where = f"\n    line {frame.lineno}: {frame.line or frame.name}" if frame else ""
    return f"{traceback.format_exception_only(error)[0].strip()[:400]}{where}"
