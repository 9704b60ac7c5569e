"""How people write numbers: with a decimal point or a comma, and with or without grouping."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from knnlab.inputs import Floats
from knnlab.tables.grid import END, unpack

Kinds = NDArray[np.int8]

SPREADSHEET_ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"]
MISSING_WORDS = ["", "NA", "N/A", "<NA>", "NaN", "None", "null", "?", "-", "–", "—", "."]
GROUP_MARKS = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’"


class Kind(IntEnum):
    PLAIN = 1  # 12 or 1e3: the same under either decimal mark
    AMBIGUOUS_POINT = 2  # 1.234
    AMBIGUOUS_COMMA = 3  # 1,234
    POINT = 4  # 1.5 or 1,234,567
    COMMA = 5  # 1,5 or 1.234.567
    MISSING = 6  # Every kind before this one is a number.
    TEXT = 7


MARKS = {Kind.POINT: ".", Kind.COMMA: ","}
_SIGN, _EXPONENT = "[-+−]?", r"(?:[eE][-+−]?\d+)?"


def _whole(group_marks: str) -> str:
    return rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group_marks}]\d{{3}})+)"


def _with_decimal(mark: str, other: str) -> str:
    return rf"{_SIGN}(?:{_whole(GROUP_MARKS + other)}(?:[{mark}]\d*)?|[{mark}]\d+){_EXPONENT}"


# One group for each Kind but TEXT, in order. The first that matches decides.
_SPELLINGS = re.compile(
    f"({_SIGN}{_whole(GROUP_MARKS)}{_EXPONENT})"
    rf"|({_SIGN}[1-9]\d{{0,2}}\.\d{{3}})"
    rf"|({_SIGN}[1-9]\d{{0,2}},\d{{3}})"
    f"|({_with_decimal('.', ',')})"
    f"|({_with_decimal(',', '.')})"
    f"|({'|'.join(map(re.escape, MISSING_WORDS + SPREADSHEET_ERRORS))})",
    re.ASCII | re.IGNORECASE,
)
_SAME_DIGITS = bytes.maketrans(b"23456789", b"11111111")


def kind_of(text: str) -> int:
    """What a cell is.

    >>> [Kind(kind_of(text)).name for text in ["12", "1,234", "0,234", "1,234.5", "n/a", "5 kg"]]
    ['PLAIN', 'AMBIGUOUS_COMMA', 'COMMA', 'POINT', 'MISSING', 'TEXT']
    """
    match = _SPELLINGS.fullmatch(text)
    return (match and match.lastindex) or Kind.TEXT


def kinds_of(batches: Iterable[bytes]) -> Kinds:
    """What each cell of a packed column is."""
    # No spelling tells 1 to 9 apart, so a column has few shapes, and each is matched only once.
    kind_of_shape, kinds = cache(kind_of), bytearray()
    for cells in batches:
        kinds.extend(map(kind_of_shape, unpack(cells.translate(_SAME_DIGITS))))
    return np.frombuffer(kinds, np.int8)


def count_marks(kinds: Kinds) -> Counter[str]:
    """How many of these cells prove each decimal mark. A mark with none is left out."""
    return +Counter({mark: int((kinds == kind).sum()) for kind, mark in MARKS.items()})


def is_number(text: str) -> bool:
    return kind_of(text) < Kind.MISSING


def to_floats(text: str, decimal: str) -> Floats:
    """The value of one number, or of each in a packed batch of nothing but numbers.

    >>> to_floats(END.join(["1.234,5", "−2", "1 000"]), ",").tolist()
    [1234.5, -2.0, 1000.0]
    """
    for mark in GROUP_MARKS + ("," if decimal == "." else "."):
        text = text.replace(mark, "")
    text = text.replace(decimal, ".").replace("−", "-").replace(END, " ")
    return np.loadtxt([text], ndmin=1)
