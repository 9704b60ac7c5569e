"""Split a CSV or TSV file into rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bs4 import UnicodeDammit

from knnlab.tables.grid import SAMPLE_ROWS, Grid, Row
from knnlab.tables.spelling import is_number

# The comma is last and so loses a tie: it also turns up inside numbers.
SEPARATORS = ("\t", ";", "|", ",")
EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=([\t;|,])"?(?=[\r\n])')


def read_delimited(content: bytes, name: str, separator: str | None) -> tuple[Grid, str]:
    """The file's cells and the separator between them."""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError(
            f"{name} is not a CSV, TSV or xlsx file that can be read. Open it in a spreadsheet "
            "program and save it as CSV UTF-8, or as xlsx without a password."
        )
    if declared := EXCEL_SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    stream = io.StringIO(text, newline=None)
    separator = separator or max(SEPARATORS, key=lambda mark: _fit(stream, mark))
    return Grid.collect(_rows(stream, separator, name), name), separator


def _rows(stream: io.StringIO, separator: str, name: str) -> Iterator[Row]:
    # pandas pads short rows and cannot say which line a row came from, so csv does the splitting.
    # Without strict, an unclosed quote would swallow the rows after it.
    stream.seek(0)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, list(map(str.strip, cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{name}, line {line} cannot be split into columns ({error}). Look for a stray "
            'quotation mark: a value that starts with " must end with ", just before the separator.'
        ) from None


def _fit(stream: io.StringIO, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator cuts a number out of, and how many cut alike."""
    sample = []
    with suppress(ValueError):  # The wrong separator can trip over quotes that are fine.
        filled = (row.cells for row in _rows(stream, separator, "") if row.cells)
        for cells in islice(filled, SAMPLE_ROWS):
            if len(cells) > 1:
                sample.append(cells)
    with_numbers = sum(any(map(is_number, cells)) for cells in sample)
    return with_numbers, max(Counter(map(len, sample)).values(), default=0)
