"""How people write numbers: with a decimal point or a comma, and with or without grouping."""

import re
from collections import Counter
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knnlab.inputs import Floats

Kinds = NDArray[np.int8]

SPREADSHEET_ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"]
MISSING_WORDS = ["", "NA", "N/A", "<NA>", "NaN", "None", "null", "?", "-", "–", "—", "."]
GROUP_MARKS = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’"


class Kind(IntEnum):
    TEXT = 0
    PLAIN = 1  # 12 or 1e3: the same under either decimal mark
    AMBIGUOUS = 2  # 1.234 or 1,234
    POINT = 3  # 1.5 or 1,234,567
    COMMA = 4  # 1,5 or 1.234.567
    MISSING = 5


MARKS = {Kind.POINT: ".", Kind.COMMA: ","}
_SIGN, _EXPONENT = "[-+−]?", r"(?:[eE][-+−]?\d+)?"


def _whole(group_marks: str) -> str:
    return rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group_marks}]\d{{3}})+)"


def _with_decimal(mark: str, other: str) -> str:
    return rf"{_SIGN}(?:{_whole(GROUP_MARKS + other)}(?:[{mark}]\d*)?|[{mark}]\d+){_EXPONENT}"


# One group for each Kind after TEXT, in order. The first that matches decides.
_SPELLINGS = re.compile(
    f"({_SIGN}{_whole(GROUP_MARKS)}{_EXPONENT})"
    rf"|({_SIGN}[1-9]\d{{0,2}}[.,]\d{{3}})"
    f"|({_with_decimal('.', ',')})"
    f"|({_with_decimal(',', '.')})"
    f"|({'|'.join(map(re.escape, MISSING_WORDS + SPREADSHEET_ERRORS))})",
    re.ASCII | re.IGNORECASE,
)


def kinds_of(texts: Any) -> Kinds:
    """What each text is.

    >>> [Kind(kind).name for kind in kinds_of(["12", "1,234", "0,234", "1,234.5", "n/a", "5 kg"])]
    ['PLAIN', 'AMBIGUOUS', 'COMMA', 'POINT', 'MISSING', 'TEXT']
    """
    matches = map(_SPELLINGS.fullmatch, texts)
    return np.fromiter((match.lastindex if match else 0 for match in matches), np.int8)


def are_numbers(kinds: Kinds) -> NDArray[np.bool_]:
    return (kinds != Kind.TEXT) & (kinds != Kind.MISSING)


def is_number(text: str) -> bool:
    match = _SPELLINGS.fullmatch(text)
    return match is not None and match.lastindex != Kind.MISSING


def count_marks(kinds: Kinds) -> Counter[str]:
    """How many of these cells prove each decimal mark. A mark with none is left out."""
    return +Counter({mark: int((kinds == kind).sum()) for kind, mark in MARKS.items()})


def to_floats(texts: list[str], decimal: str) -> Floats:
    """The values of texts that are known to be numbers.

    >>> to_floats(["1.234,5", "−2", "1 000"], ",").tolist()
    [1234.5, -2.0, 1000.0]
    """
    grouping = GROUP_MARKS + ("," if decimal == "." else ".")
    to_python = str.maketrans(decimal + "−", ".-", grouping)
    # One translation of the joined column is far quicker than one for each cell.
    return np.fromiter(map(float, "\n".join(texts).translate(to_python).split()), float)
