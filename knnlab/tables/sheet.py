"""From a file's named columns to features and a target."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from knnlab.datasets import Dataset
from knnlab.inputs import LARGEST_EXACT_INTEGER, Floats, Ints, check_option
from knnlab.tables.delimited import SEPARATORS, read_delimited
from knnlab.tables.grid import Grid, check_cells, check_size
from knnlab.tables.layout import check_rows, ends_in_summary, find_header, fold, name_columns
from knnlab.tables.spelling import (
    MARKS,
    SPREADSHEET_ERRORS,
    Kind,
    Kinds,
    count_marks,
    is_number,
    kinds_of,
    to_floats,
)
from knnlab.tables.workbook import check_results, read_workbook

ZIP_SIGNATURE = b"PK\x03\x04"
# The second form is what pandas calls a nameless column when it saves it again.
NAMELESS = re.compile(r"\(column \d+\)|Unnamed: \d+(\.\d+)?")
MAX_LABEL_CHARACTERS = 200_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Table(Dataset):
    """A `Dataset` from a file. Row `i` of `X` is on line `lines[i]` of the file."""

    lines: Ints
    dropped_lines: Ints

    @property
    def dropped(self) -> int:
        """How many rows `missing="drop"` left out."""
        return len(self.dropped_lines)

    @property
    def drop_notice(self) -> str:
        """One sentence on the rows left out, or "" if there are none."""
        if not self.dropped:
            return ""
        return (
            f"Dropped {self.dropped:,} of {self.dropped + len(self.X):,} rows for a missing value: "
            f"line{'s' * (self.dropped > 1)} {_listed(map(str, self.dropped_lines[:11]), 10)}."
        )

    def __repr__(self) -> str:
        notes = [super().__repr__(), self.drop_notice]
        if self.y.dtype.kind == "U" and all(map(is_number, self.y[:1000])):
            notes.append("y holds labels, as text. For regression, load with numeric_target=True.")
        return "\n".join(filter(None, notes))


def _listed(words: Iterable[str], most: int = 30) -> str:
    words = list(words)
    return ", ".join(words[:most] + ["..."] * (len(words) > most))


def read_sheet(
    content: bytes,
    name: str,
    *,
    sheet: str | None = None,
    header_line: int | None = None,
    separator: str | None = None,
) -> "Sheet":
    """Read a file's bytes, ready for a choice of columns. `name` is used in messages.

    >>> fruit = read_sheet(b"kind,width,mass\\napple,7.5,160\\npear,6,170\\n", "fruit.csv")
    >>> fruit.columns, fruit.numeric_columns
    (['kind', 'width', 'mass'], ['width', 'mass'])
    >>> fruit.table("kind", ["mass"]).X.tolist()
    [[160.0], [170.0]]
    """
    check_size(len(content), name)
    check_option("separator", separator, [None, *SEPARATORS])
    content = bytes(content)  # An upload widget hands over a memoryview.
    if not content:
        raise ValueError(f"{name} is empty (0 bytes). Save or upload it again.")
    if content.startswith(ZIP_SIGNATURE):
        grid, title = read_workbook(content, name, sheet)
        name, separator = f"{name}, sheet {title!r}", None
    elif sheet is not None:
        raise ValueError(f"{name} is not a workbook, so it has no sheets. Leave out sheet=.")
    else:
        grid, separator = read_delimited(content, name, separator)
    if not len(grid):
        raise ValueError(f"{name} is empty. It needs a line of column names, then rows of data.")
    header = find_header(grid, name, header_line)
    headings, body, line = grid.row(header), grid[header + 1 :], grid.lines[header]
    if separator is None:
        check_results(grid[header : header + 1], range(len(headings)), name)
    if not len(body):
        raise ValueError(f"{name} has no rows under the column names on line {line}. Add the data.")
    if len(headings) < 2:
        raise ValueError(
            f"{name}, line {line} has only one column, {headings[0][:80]!r}. A table needs a "
            "target and a feature, separated by commas, semicolons or tabs."
        )
    check_cells(len(body) * len(headings), name)
    check_rows(headings, body, name, separator)
    source = f"From {name}, with the column names on line {line}."
    positions = name_columns(headings, body)
    return Sheet(name, source, list(positions), positions, body, separator)


@dataclass(repr=False, eq=False)
class Sheet:
    """The columns of a file, as `read_sheet` found them."""

    name: str
    source: str
    columns: list[str]
    _positions: dict[str, int]
    _body: Grid
    _separator: str | None
    _known_kinds: dict[str, Kinds] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"{len(self._body)} rows: {_listed(self.columns)}\n{self.source}"

    @cached_property
    def numeric_columns(self) -> list[str]:
        """Named columns with more numbers than text, so that one typo does not hide a column."""
        return [c for c in self.columns if not NAMELESS.fullmatch(c) and self._is_numeric(c)]

    def first_cells(self, column: str, rows: int = 1000) -> list[str]:
        """The top of a column, as written."""
        return self._texts(self._find(column, "column"), slice(rows))

    def table(
        self,
        target: str,
        features: Sequence[str] | None = None,
        missing: str = "error",
        numeric_target: bool = False,
        decimal: str | None = None,
    ) -> Table:
        """Features and target from the chosen columns, as in `load_table`. Prints nothing."""
        check_option("missing", missing, ["error", "drop"])
        check_option("decimal", decimal, [None, *MARKS.values()])
        target = self._find(target, "target")
        chosen = self._choose_features(target, features)
        used = [*chosen, target]
        if self._separator is None:
            check_results(self._body, map(self._positions.__getitem__, used), self.name)
        X = np.column_stack([self._numbers(column, decimal, target) for column in chosen])
        y = self._numbers(target, decimal, target) if numeric_target else self._labels(target)
        gaps = np.array([*np.isnan(X.T), np.isnan(y) if numeric_target else y == ""])
        keep, lines = np.logical_not(gaps.any(axis=0)), self._body.lines
        if not keep.any():
            emptiest = used[gaps.sum(axis=1).argmax()]
            raise ValueError(
                f"{self.name}: every row from line {lines[0]} on has a missing value, "
                f"most often in column {emptiest!r}. Fill it in, or choose other columns."
            )
        if (missing == "error" or keep[-1]) and ends_in_summary(X, self._body):
            raise ValueError(
                f"{self.name}, line {lines[-1]} looks like a total or average of the rows above "
                "it. Delete that line or, if it is data, move it higher up."
            )
        if missing == "error" and not keep.all():
            self._refuse(
                used[gaps[:, keep.argmin()].argmax()],
                keep.argmin(),
                'counts as a missing value. Fill it in, or pass missing="drop" to leave out every '
                f"row that has one ({(~keep).sum():,} of {len(keep):,})",
            )
        if not keep.all():
            X, y = X[keep], y[keep]
        return Table(X, y, list(chosen.values()), self.source, lines[keep], lines[~keep])

    def _find(self, wanted: object, argument: str) -> str:
        name = str(wanted)
        if name in self._positions:
            return name
        close = [
            column
            for column, position in self._positions.items()
            if fold(column) in (fold(name), fold(f"{name} (column {position + 1})"))
        ]
        if len(close) == 1:
            return close[0]
        if close:
            raise ValueError(
                f"{argument}: {self.name} has several columns called {name!r}. "
                f"Choose from {_listed(map(repr, close))}."
            )
        raise ValueError(
            f"{argument}: there is no column {wanted!r}. Choose from "
            f"{_listed(map(repr, self.columns))}. ({self.source} If they are on another line, "
            "pass its number as header_line.)"
        )

    def _choose_features(self, target: str, features: Sequence[str] | None) -> dict[str, str]:
        """Each feature's column, with the name that the caller knows it by."""
        if features is None:
            features = [column for column in self.columns if column != target]
            for column in filter(NAMELESS.fullmatch, features):
                raise ValueError(
                    f"{self.name}: column {self._positions[column] + 1} has no name. It may be "
                    f"row numbers, which would distort every distance. {self._suggest(target)}, "
                    "or name the column in the file."
                )
        if isinstance(features, str) or not isinstance(features, Iterable):
            features = [features]
        chosen: dict[str, str] = {}
        for feature in features:
            column = self._find(feature, "features")
            if column == target:
                raise ValueError(
                    f"features includes the target, {target!r}, which gives the answer away. "
                    "Take it out of features."
                )
            if column in chosen:
                raise ValueError(f"features has the column {column!r} twice. List it once.")
            chosen[column] = str(feature).strip()
        if not chosen:
            raise ValueError(f"features is empty. {self._suggest(target)}.")
        return chosen

    def _suggest(self, *unwanted: str) -> str:
        usable = [repr(column) for column in self.numeric_columns if column not in unwanted]
        if not usable:
            return "Add a column of plain numbers to use as a feature"
        return f"Choose columns of numbers, as in features=[{_listed(usable)}]"

    def _texts(self, column: str, rows: slice | NDArray[np.bool_] = slice(None)) -> list[str]:
        return list(self._body[rows].texts(self._positions[column]))

    def _kinds(self, column: str) -> Kinds:
        if column not in self._known_kinds:
            position = self._positions[column]
            kinds = kinds_of(self._body.batches(position))
            kinds[~np.isnan(self._body.stored_numbers(position))] = Kind.PLAIN
            self._known_kinds[column] = kinds
        return self._known_kinds[column]

    def _is_numeric(self, column: str) -> bool:
        kinds = self._kinds(column)
        return bool((kinds < Kind.MISSING).sum() > (kinds == Kind.TEXT).sum())

    def _refuse(self, column: str, row: np.intp, problem: str) -> NoReturn:
        text = self._texts(column)[row]
        shown = repr(text[:60] + "..." * (len(text) > 60)) if text else "an empty cell"
        raise ValueError(
            f"{self.name}, line {self._body.lines[row]}, column {column!r}: {shown} {problem}."
        )

    def _labels(self, column: str) -> NDArray[np.str_]:
        """The column as written, with "" where a label is missing."""
        texts = self._texts(column)
        if self._separator is None:
            texts = ["" if text in SPREADSHEET_ERRORS else text for text in texts]
        lengths = np.fromiter(map(len, texts), int)
        longest = int(lengths.max())
        # NumPy gives every label the room of the longest.
        if longest * len(texts) > MAX_LABEL_CHARACTERS:
            self._refuse(column, lengths.argmax(), "is too long for a label. Shorten it")
        return np.array(texts, f"U{max(longest, 1)}")

    def _numbers(self, column: str, decimal: str | None, target: str) -> Floats:
        """The column's values, with NaN where one is missing."""
        kinds, position = self._kinds(column), self._positions[column]
        if Kind.TEXT in kinds:
            other_way = (
                "To read the target as labels, leave out numeric_target"
                if column == target
                else f"Or leave the column out. {self._suggest(target, column)}"
            )
            problem = "is not a number. Write a plain number, with no unit or symbol"
            self._refuse(column, (kinds == Kind.TEXT).argmax(), f"{problem}. {other_way}")
        decimal = decimal or self._settle_decimal(column)
        for kind, mark in MARKS.items():
            if mark != decimal and kind in kinds:
                self._refuse(
                    column,
                    (kinds == kind).argmax(),
                    f"is not a number when the decimal mark is {decimal!r}. Use one mark for the "
                    f"whole column, and if that is {mark!r}, pass decimal={mark!r}",
                )
        values = self._body.stored_numbers(position)
        written = (kinds < Kind.MISSING) & np.isnan(values)
        batches = self._body[written].batches(position)
        values[written] = np.concatenate([[], *(to_floats(b.decode(), decimal) for b in batches)])
        large = np.abs(values) >= LARGEST_EXACT_INTEGER
        for row, text in zip(np.flatnonzero(large), self._texts(column, large), strict=True):
            digits, value = text.lstrip("+-−"), abs(values[row])
            if np.isinf(value) or (digits.isdigit() and int(digits) != int(value)):
                self._refuse(
                    column,
                    row,
                    "is too large to hold exactly. Subtract a starting value, use a larger unit "
                    "or leave the column out",
                )
        return values

    def _settle_decimal(self, column: str) -> str:
        """The decimal mark, going by the column itself and then by the rest of the file."""
        kinds = self._kinds(column)
        own = count_marks(kinds)
        ambiguous = (kinds == Kind.AMBIGUOUS_POINT) | (kinds == Kind.AMBIGUOUS_COMMA)
        if len(own) > 1 or not ambiguous.any():  # With both, the rarer is reported as the mistake.
            return max(own, key=own.__getitem__, default=".")
        # Where commas separate the columns, 1.234 is the ordinary way to write a fraction.
        marks = list(own or self._marks_in_file) or ["."] * (self._separator == ",")
        if len(marks) == 1:
            mark, other = (".", ",") if marks == ["."] else (",", ".")
            ambiguous = kinds == (Kind.AMBIGUOUS_COMMA if mark == "." else Kind.AMBIGUOUS_POINT)
            if not ambiguous.any():
                return mark
            shows_grouping = other in "".join(self._texts(column, np.isin(kinds, list(MARKS))))
            # One mistyped mark must not make the other values a thousand times larger.
            in_file = self._marks_in_file
            well_attested = len(in_file) == 1 and in_file[mark] > max(1, ambiguous.sum() / 10)
            if shows_grouping or well_attested:
                return mark
        row = ambiguous.argmax()
        as_point, as_comma = (to_floats(self._texts(column)[row], mark)[0] for mark in ".,")
        self._refuse(
            column,
            row,
            f'is ambiguous. Pass decimal="." to read it as {as_point:g}, or decimal="," to read '
            f"it as {as_comma:g}",
        )

    @cached_property
    def _marks_in_file(self) -> Counter[str]:
        return sum((count_marks(self._kinds(c)) for c in self.numeric_columns), Counter[str]())
