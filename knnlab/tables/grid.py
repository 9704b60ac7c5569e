"""The cells of a file, each row with its line number, before any of them has a meaning."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knnlab.inputs import Floats, Ints

MAX_BYTES = 100_000_000
MAX_CELLS = 50_000_000
CELLS_PER_BATCH = 100_000
SAMPLE_ROWS = 200
TEXT = np.dtypes.StringDType()

Texts = NDArray[Any]


class Row(NamedTuple):
    line: int
    cells: list[str]
    # Workbooks only: the number behind each cell, or NaN where the cell is not a number.
    stored: Iterable[float] = ()


def check_size(size: int, name: str, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise ValueError(
            f"{name} is {size:,} bytes, over the limit of {limit // 10**6} MB. "
            "Save a copy with fewer rows or columns."
        )


def check_cells(count: int, name: str) -> None:
    if count > MAX_CELLS:
        raise ValueError(
            f"{name} spans more than the limit of {MAX_CELLS:,} cells, counting empty ones. "
            "Copy only the rows and columns you need to a new file."
        )


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows that are not blank, laid end to end so that one long row does not widen the rest."""

    cells: Texts
    stored: Floats
    lines: Ints
    starts: Ints
    widths: Ints

    @classmethod
    def collect(cls, rows: Iterable[Row], name: str) -> "Grid":
        lines, widths, stored = array("q"), array("q"), array("d")
        batches: list[Texts] = []
        batch: list[str] = []
        seen = 0
        for line, cells, numbers in rows:
            seen += len(cells) or 1
            check_cells(seen, name)
            if any(cells):
                lines.append(line)
                widths.append(len(cells))
                stored.extend(numbers)
                batch += cells
            # A packed cell takes a quarter of the memory of a Python string.
            if len(batch) >= CELLS_PER_BATCH:
                batches.append(np.array(batch, TEXT))
                batch = []
        packed = np.concatenate([*batches, np.array(batch, TEXT)])
        starts = np.cumsum(widths, dtype=np.intp) - widths
        return cls(packed, np.asarray(stored), np.asarray(lines), starts, np.asarray(widths))

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, row: int) -> list[str]:
        return self.cells[self.starts[row] : self.starts[row] + self.widths[row]].tolist()

    def below(self, row: int) -> "Grid":
        rest = slice(row + 1, None)
        return replace(
            self, lines=self.lines[rest], starts=self.starts[rest], widths=self.widths[rest]
        )

    def texts(self, column: int) -> Texts:
        """One column as written, with "" where a row is too short to reach it."""
        texts = self.cells.take(self.starts + column, mode="clip")
        texts[self.widths <= column] = ""
        return texts

    def stored_numbers(self, column: int) -> Floats:
        """One column's workbook numbers, with NaN for every other cell."""
        if not self.stored.size:
            return np.full(len(self), np.nan)
        numbers = self.stored.take(self.starts + column, mode="clip")
        return np.where(self.widths > column, numbers, np.nan)

    def reaches(self) -> Ints:
        """The width of each row without its trailing empty cells."""
        filled = np.flatnonzero(self.cells != "")
        last = filled[np.searchsorted(filled, self.starts + self.widths) - 1]
        return last - self.starts + 1
