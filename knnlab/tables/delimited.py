"""Split a CSV or TSV file into rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bs4 import UnicodeDammit

from knnlab.tables.grid import END, SAMPLE_ROWS, Grid, Row
from knnlab.tables.spelling import is_number

# The comma is last and so loses a tie: it also turns up inside numbers.
SEPARATORS = ("\t", ";", "|", ",")
EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=([\t;|,])"?(?=[\r\n])')


def read_delimited(content: bytes, name: str, separator: str | None) -> tuple[Grid, str]:
    """The file's cells and the separator between them."""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if END in text:
        raise ValueError(
            f"{name} is not a CSV, TSV or xlsx file that can be read. Open it in a spreadsheet "
            "program and save it as CSV UTF-8, or as xlsx without a password."
        )
    if declared := EXCEL_SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    # A StringIO would hold four bytes for each character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
    separator = separator or max(SEPARATORS, key=lambda mark: _fit(stream, mark))
    return Grid.collect(_rows(stream, separator, name), name), separator


def _rows(stream: io.TextIOBase, separator: str, name: str) -> Iterator[Row]:
    # pandas pads short rows and cannot say which line a row came from, so csv does the splitting.
    # Without strict, an unclosed quote would swallow the rows after it.
    stream.seek(0)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells, ()
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{name}, line {line} cannot be split into columns ({error}). Look for a stray "
            'quotation mark: a value that starts with " must end with ", just before the separator.'
        ) from None


def _fit(stream: io.TextIOBase, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator cuts a number out of, and how many cut alike."""
    filled = (cells for _, cells, _ in _rows(stream, separator, "") if cells)
    sample: list[list[str]] = []
    with suppress(ValueError):  # The wrong separator can trip over quotes that are fine.
        sample.extend(cells for cells in islice(filled, SAMPLE_ROWS) if len(cells) > 1)
    with_numbers = sum(any(is_number(cell.strip()) for cell in cells) for cells in sample)
    return with_numbers, max(Counter(map(len, sample)).values(), default=0)
