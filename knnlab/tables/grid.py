"""The cells of a file, each row with its line number, before any of them has a meaning."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from knnlab.inputs import Floats, Ints

MAX_BYTES = 100_000_000
MAX_CELLS = 50_000_000
ROWS_PER_BATCH = 200  # Few enough that they are gone before the garbage collector looks.
CELLS_PER_BATCH = 5_000
BYTES_PER_BATCH = 200_000
SAMPLE_ROWS = 200
END = "\0"  # Ends each packed cell. No file that can be read has one of its own.

# A line number, its cells and, in a workbook, the number stored in each cell or NaN.
Row = tuple[int, list[str], Iterable[float]]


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
    """Rows that are not blank, laid end to end so that one long row does not widen the rest.

    Cells are packed as UTF-8, which is far smaller and quicker than a Python string for each.
    """

    packed: NDArray[np.uint8]
    edges: Ints  # Cell i is packed[edges[i] : edges[i + 1]].
    stored: Floats
    lines: Ints
    starts: Ints  # Each row's first cell
    widths: Ints

    @classmethod
    def collect(cls, rows: Iterator[Row], name: str) -> "Grid":
        lines, widths, stored = array("q"), array("q"), array("d")
        content = bytearray(END.encode())  # So that the first cell has an edge before it too.
        seen = 0
        while batch := list(islice(rows, ROWS_PER_BATCH)):
            numbered, cells, numbers = zip(*batch, strict=True)
            counts = list(map(len, cells))
            seen += sum(counts) + counts.count(0)
            check_cells(seen, name)
            lines.fromlist(list(numbered))
            widths.fromlist(counts)
            stored.extend(chain.from_iterable(filter(None, numbers)))
            content += END.join([*map(str.strip, chain.from_iterable(cells)), ""]).encode()
        packed = np.frombuffer(content, np.uint8)
        edges = np.flatnonzero(packed == ord(END)) + 1
        starts = np.cumsum(widths, dtype=np.intp) - widths
        grid = cls(packed, edges, np.asarray(stored), np.asarray(lines), starts, np.asarray(widths))
        # A blank row packs to nothing but its cells' ends.
        return grid[edges[starts + widths] - edges[starts] > widths]

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | NDArray[np.bool_]) -> "Grid":
        return replace(
            self, lines=self.lines[rows], starts=self.starts[rows], widths=self.widths[rows]
        )

    def row(self, row: int) -> list[str]:
        start, stop = self.edges[[self.starts[row], self.starts[row] + self.widths[row]]]
        return unpack(self.packed[start:stop].tobytes())

    def batches(self, column: int) -> Iterator[bytes]:
        """One column, still packed, in pieces small enough to stay in the processor's cache."""
        row = 0
        while row < len(self):
            part = self[row : row + CELLS_PER_BATCH]
            cells = part.starts + np.minimum(column, part.widths - 1)
            stops = self.edges[cells + 1]
            # A row too short to reach the column lends only its last END, an empty cell.
            sizes = np.where(column < part.widths, stops - self.edges[cells], 1)
            ends = sizes.cumsum()
            # Each byte fetched needs an 8-byte index, so long cells go fewer at a time.
            count = np.searchsorted(ends, BYTES_PER_BATCH) + 1
            shifts = np.repeat((stops - ends)[:count], sizes[:count])
            yield self.packed.take(shifts + np.arange(len(shifts))).tobytes()
            row += len(ends[:count])

    def texts(self, column: int) -> Iterator[str]:
        return chain.from_iterable(map(unpack, self.batches(column)))

    def stored_numbers(self, column: int) -> Floats:
        """One column's workbook numbers, with NaN for every other cell."""
        if not self.stored.size:
            return np.full(len(self), np.nan)
        numbers = self.stored.take(self.starts + column, mode="clip")
        return np.where(self.widths > column, numbers, np.nan)

    def reaches(self) -> Ints:
        """The width of each row without its trailing empty cells."""
        filled = np.flatnonzero(np.diff(self.edges) > 1)
        last = filled[np.searchsorted(filled, self.starts + self.widths) - 1]
        return last - self.starts + 1


def unpack(cells: bytes) -> list[str]:
    return cells.decode().split(END)[:-1]
