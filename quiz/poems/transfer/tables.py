"""Rows from a table: a sheet, or text with commas, semicolons or tabs between cells."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress, islice

from quiz.common.sheets import unguard
from quiz.poems.transfer.rows import Row, TransferError, field_named, row_from

HEADER_WITHIN = 50
NO_HEADER = (
    f"No header was found in the first {HEADER_WITHIN} rows. "
    "Add a row that names the columns: title, author, origin and text."
)
_DELIMITERS = ",;\t|"

Cells = Sequence[str]


def find_header(top: Iterable[Cells]) -> tuple[int, int] | None:
    """Return how many fields the likeliest header names, and its index. Titles may lie above it."""
    best = None
    for index, cells in enumerate(islice(top, HEADER_WITHIN)):
        names = {field_named(cell) for cell in cells} - {None}
        if "text" in names and (best is None or len(names) > best[0]):
            best = len(names), index
            if len(names) > 1:
                break
    return best


def table_rows(table: Iterable[Cells], header_at: int, sheet: str = "") -> Iterator[Row]:
    """Read what lies below the header, numbering rows as a spreadsheet does."""
    numbered = islice(enumerate(table, 1), header_at, None)
    header = [cell.strip() for cell in next(numbered)[1]]
    width = max(index for index, name in enumerate(header, 1) if name)
    for number, cells in numbered:
        if not "".join(cells).strip() or list(map(str.strip, cells)) == header:
            continue
        place = f"{sheet}, row {number}" if sheet else f"Row {number}"
        if "".join(cells[width:]).strip():
            fault = "It has more cells than the header. Name each column, and put a cell that "
            yield Row(place, {}, fault + "holds commas in quotation marks.")
        else:
            yield row_from(place, compress(zip(header, cells, strict=False), header))


def delimited_rows(text: str, *, least_columns: int = 1) -> Iterator[Row] | None:
    """Read with the delimiter that gives the fullest header, or return None if none gives one."""
    headers = {}
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            found = find_header(_reader(text[:100_000], delimiter, strict=False))
            if found and found[0] >= least_columns:
                headers[delimiter] = found
    if not headers:
        return None
    delimiter = max(headers, key=lambda delimiter: headers[delimiter][0])
    return table_rows(_cells(text, delimiter), headers[delimiter][1])


def _reader(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    file = io.StringIO(text, newline="")
    return csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _cells(text: str, delimiter: str) -> Iterator[Cells]:
    read = 0
    try:
        # Unless strict, one unclosed quotation mark would swallow the poems below it.
        for cells in _reader(text, delimiter, strict=True):
            read += 1
            yield list(map(unguard, cells))
    except csv.Error as error:
        raise TransferError(
            f"Row {read + 1} cannot be read ({error}). A cell that opens with a quotation mark "
            "must end with one, and any inside it must be doubled."
        ) from error
