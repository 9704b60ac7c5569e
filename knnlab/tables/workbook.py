"""Read the rows of one sheet of an xlsx workbook."""

import io
import math
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime, time
from functools import partial
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from knnlab.tables.grid import SAMPLE_ROWS, Grid, Row, check_size

MAX_UNPACKED_BYTES = 500_000_000
NO_RESULT = "=(formula with no saved result)"
ZERO_PADDED = re.compile("00+")
# openpyxl has no error of its own for a damaged file. It passes on whatever its parts raise.
DAMAGE = (
    BadZipFile,
    EOFError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    SyntaxError,
    TypeError,
    zlib.error,
)


class SeveralSheets(ValueError):
    """The workbook has a table on each of the sheets in `names`, and none was chosen."""

    names: list[str]


def read_workbook(content: bytes, name: str, sheet: str | None) -> tuple[Grid, str]:
    """The cells of the chosen sheet, or of the only one with a table, and that sheet's name."""
    from openpyxl import load_workbook

    book = partial(load_workbook, io.BytesIO(content), read_only=True, keep_links=False)
    try:
        unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist())
        check_size(unpacked, f"{name}, once unpacked,", MAX_UNPACKED_BYTES)
        with warnings.catch_warnings(), closing(book()) as formulas:
            # These are about styles and extensions that would be lost on saving.
            warnings.filterwarnings("ignore", module="openpyxl")
            page = _choose(formulas.worksheets, name, sheet)
            return Grid.collect(_rows(page, book), name), page.title
    except DAMAGE as error:
        raise ValueError(
            f"{name} is damaged or is not an xlsx workbook. Open it in a spreadsheet program "
            "and save it as xlsx or CSV."
        ) from error


def _cells(page: Any) -> Iterator[Any]:
    page.reset_dimensions()  # Some programs record too small a size, which would cut off rows.
    return page.iter_rows()


def _has_table(page: Any) -> bool:
    rows = islice(_cells(page), SAMPLE_ROWS)
    return sum(sum(cell.value is not None for cell in row) > 1 for row in rows) > 1


def _choose(pages: list[Any], name: str, sheet: str | None) -> Any:
    if sheet is not None:
        for page in pages:
            if page.title.strip().casefold() == str(sheet).strip().casefold():
                return page
        titles = [page.title for page in pages]
        raise ValueError(f"{name} has no sheet {sheet!r}. Choose from {titles}.")
    visible = [page for page in pages if page.sheet_state == "visible"]
    tables = [page for page in visible if _has_table(page)]
    if len(tables) > 1:
        titles = [page.title for page in tables]
        error = SeveralSheets(
            f"{name} has tables on the sheets {titles}. Choose one, as in sheet={titles[0]!r}, "
            "or save that sheet as a file of its own."
        )
        error.names = titles
        raise error
    return (tables or visible)[0]


def _rows(page: Any, book: Any) -> Iterator[Row]:
    # openpyxl shows formulas or their results, never both, and among results a formula that was
    # never worked out looks like an empty cell. So results are read too, once a formula turns up.
    results = None
    for line, written in enumerate(_cells(page), 1):
        cells = written
        if any(cell.data_type == "f" for cell in written):
            results = results or enumerate(_cells(book(data_only=True)[page.title]), 1)
            cells = next(row for number, row in results if number == line)
        stored = [cell.value if type(cell.value) in (int, float) else math.nan for cell in cells]
        yield line, list(map(_as_text, cells, written)), stored


def check_results(rows: Grid, columns: Iterable[int], name: str) -> None:
    """Refuse a formula with no saved result in these columns. In others it does no harm."""
    from openpyxl.utils import get_column_letter

    for column in columns:
        if NO_RESULT in (texts := list(rows.texts(column))):
            raise ValueError(
                f"{name}, line {rows.lines[texts.index(NO_RESULT)]}, column "
                f"{get_column_letter(column + 1)} is a formula with no saved result. "
                "Open the file in a spreadsheet program and save it."
            )


def _as_text(cell: Any, written: Any) -> str:
    value = cell.value
    if value is None:
        return NO_RESULT if (written.data_type, cell.data_type) == ("f", "n") else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, int | float) and value % 1 == 0 and abs(value) < 1e16:
        padded = ZERO_PADDED.fullmatch(cell.number_format)
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return str(value)
