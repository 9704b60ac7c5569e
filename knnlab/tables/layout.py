"""Find the column names among a file's first rows, and check that the rows line up under them."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mode
from unicodedata import normalize

import numpy as np

from knnlab.inputs import Floats
from knnlab.tables.grid import SAMPLE_ROWS, Grid
from knnlab.tables.spelling import Kind, is_number, kind_of

SUMMARY_WORD = re.compile(r"(grand )?(totals?|sum|average|mean):?", re.IGNORECASE)


def fold(name: str) -> str:
    """A column name without the differences that people do not mean.

    >>> fold(" Body  MASS ")
    'body mass'
    """
    return " ".join(normalize("NFKC", name).casefold().split())


def find_header(grid: Grid, name: str, header_line: int | None) -> int:
    """The row of column names: the wordiest one above the first full row that has a number."""
    if header_line is not None:
        if not isinstance(header_line, int | np.integer) or header_line not in grid.lines:
            raise ValueError(
                f"header_line={header_line!r} is not a line of {name} with anything on it. "
                "Give the line of the column names, counting from 1."
            )
        return int(np.searchsorted(grid.lines, header_line))
    rows = [grid.row(row) for row in range(min(len(grid), SAMPLE_ROWS))]
    filled = [sum(map(bool, cells)) for cells in rows]
    usual = mode(reversed(filled))
    full = [i for i, count in enumerate(filled) if count >= usual]
    first_data = next((i for i in full if any(map(is_number, rows[i]))), full[0])
    words = [sum(kind_of(cell) == Kind.TEXT for cell in cells) for cells in rows[:first_data]]
    # A title can be as full as a narrow header, but tends to have a blank line under it.
    touches_next = np.diff(grid.lines[: first_data + 1]) == 1
    header = max(
        range(first_data), key=lambda i: (min(words[i], usual), touches_next[i]), default=0
    )
    if filled[header] < 2 <= filled[first_data]:  # Only titles so far, so this row is the names.
        header = first_data
    if header + 1 < len(rows) and _looks_like_data(rows[header], rows[header + 1]):
        line = grid.lines[header]
        raise ValueError(
            f"{name}, line {line} looks like data, not column names. Add a line of names above "
            f"it, or say where the names are: header_line={line} for this line."
        )
    return header


def _looks_like_data(cells: list[str], below: list[str]) -> bool:
    names_a_number = any(
        kind_of(cell) == Kind.TEXT and is_number(under)
        for cell, under in zip(cells, below, strict=False)
    )
    if names_a_number or not any(map(is_number, cells)):
        return False
    # Columns are often named 0, 1, 2 or 2023, 2024, but then the next row does not count up too.
    return not _counts_up(cells) or _counts_up(below)


def _counts_up(cells: list[str]) -> bool:
    numbers = [cell for cell in cells if is_number(cell)]
    if len(numbers) < 2 or not all(map(str.isdigit, numbers)):
        return False
    return all(float(b) - float(a) == 1 for a, b in pairwise(numbers))


def name_columns(headings: list[str], body: Grid) -> dict[str, int]:
    """A distinct name for each column, with its position. Nameless, empty columns are margins."""
    headings = [" ".join(heading.split()) for heading in headings]
    uses = Counter(headings)
    positions: dict[str, int] = {}
    for position, heading in enumerate(headings):
        if heading or any(body.texts(position)):
            name = heading if uses[heading] == 1 else ""
            while not name or name in positions:
                name = f"{name or heading} (column {position + 1})".strip()
            positions[name] = position
    return positions


def check_rows(header: list[str], body: Grid, name: str, separator: str | None) -> None:
    """Refuse the first row whose values may have slid into the wrong columns."""
    width = max(position for position, heading in enumerate(header, 1) if heading)
    reaches = body.reaches()
    long, short = reaches > width, np.zeros(len(body), bool)
    if separator:  # In a workbook every cell has an address, so none can slide.
        usual = int(np.bincount(body.widths).argmax())
        open_ended = reaches < width
        # Trailing separators can hide a slide. Count them where the last column may be empty.
        short = (body.widths < width) | (open_ended & (body.widths < min(usual, len(header))))
        if (open_ended & ~short).any():
            long |= ~open_ended & (body.widths > max(usual, len(header)))
    if not (long | short).any():
        return
    row = int((long | short).argmax())
    where, last = f"{name}, line {body.lines[row]}", header[width - 1]
    if short[row]:
        raise ValueError(
            f"{where} is too short: it stops after {reaches[row]} of {width} columns, before "
            f"column {next(filter(None, header[reaches[row] :]))!r}. Add what is missing (an empty "
            f"cell still needs its {separator!r}), or delete the line if it is not data."
        )
    extra = next(filter(None, body.row(row)[width:]), "")
    quoting = f", put quotes around any value that contains {separator!r}" if separator else ""
    raise ValueError(
        f"{where} is too long: it has {extra[:40]!r} after the last column, {last!r}. "
        f"Give every column a name{quoting}, or delete the extra cell."
    )


def ends_in_summary(X: Floats, body: Grid) -> bool:
    """Whether the last row is a total or an average of the rest, not one more example."""
    above, last = np.asfortranarray(X[:-1]), X[-1]  # Far quicker to sum down its columns
    # "average" can be an honest label, but then other rows have it too.
    says_so = any(
        SUMMARY_WORD.fullmatch(cell) and list(body.texts(column)).count(cell) == 1
        for column, cell in enumerate(body.row(-1))
    )
    with np.errstate(all="ignore"):
        sums = np.nansum(above, axis=0)
        means = sums / np.isfinite(above).sum(axis=0)
        if says_so and len(above) > 1:
            return bool(np.isclose([sums, means], last, rtol=0.01, atol=0).any())
        # With no word to go by, it takes enough rows to make a coincidence unlikely.
        enough = (np.abs(above) > 0).sum(axis=0).min() >= 5
        return bool(enough and np.isclose(sums, last, rtol=1e-9, atol=0).all())
