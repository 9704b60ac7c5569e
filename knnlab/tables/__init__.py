"""Read your own table from a CSV, TSV or xlsx file."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from knnlab.tables.grid import MAX_BYTES, check_size
from knnlab.tables.sheet import Sheet, Table, read_sheet
from knnlab.tables.workbook import SeveralSheets

__all__ = ["MAX_BYTES", "SeveralSheets", "Sheet", "Table", "load_table", "read_sheet"]


def load_table(
    path: str | PathLike[str],
    target: str,
    features: Sequence[str] | None = None,
    missing: str = "error",
    *,
    numeric_target: bool = False,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    separator: str | None = None,
) -> Table:
    """Read the column `target` as `.y` and `features` (by default, all the others) as `.X`.

    Labels stay text. For regression, `numeric_target=True` reads the target as numbers.
    `missing="drop"` leaves out rows with a missing value and prints how many went.
    The other options are needed only when an error message asks for one.

    >>> path = getfixture("tmp_path") / "fruit.csv"
    >>> _ = path.write_text("width;mass;kind\\n7,5;160;apple\\n6;;pear\\n5,5;120;lemon\\n")
    >>> fruit = load_table(path, "kind", missing="drop")
    Dropped 1 of 3 rows for a missing value: line 3.
    >>> fruit.X.tolist(), fruit.y.tolist()
    ([[7.5, 160.0], [5.5, 120.0]], ['apple', 'lemon'])
    """
    if not isinstance(path, str | PathLike):
        raise ValueError(
            f"path must be a file's name, such as 'data.csv', not a {type(path).__name__}."
        )
    file = Path(path).expanduser()
    if not file.exists():
        raise FileNotFoundError(
            f"There is no file {file.absolute()}. Check the spelling, or give the full path."
        )
    check_size(file.stat().st_size, file.name)
    try:
        content = file.read_bytes()
    except OSError as error:
        raise ValueError(
            f"{file} cannot be opened ({error.strerror}). Give the path of a file, not a folder, "
            "and close it in other programs."
        ) from None
    found = read_sheet(
        content, file.name, sheet=sheet, header_line=header_line, separator=separator
    )
    table = found.table(target, features, missing, numeric_target, decimal)
    if table.dropped:
        print(table.drop_notice)
    return table
