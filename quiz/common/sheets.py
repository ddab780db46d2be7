"""Spreadsheets to download, in which text stays text.

Rows are any iterable of sequences, the header first. None is an empty cell.
"""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain, islice
from typing import Any

from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

Rows = Iterable[Sequence[object]]

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLSX_ROWS = 1_048_576
_ROWS_A_CHUNK = 200
# Text that already starts with apostrophes gets one more, so that `unguard` is exact.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_chunks(rows: Rows) -> Iterator[str]:
    # Without a byte-order mark, Excel garbles accents.
    yield "\ufeff"
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_A_CHUNK)):
        chunk = io.StringIO()
        csv.writer(chunk).writerows(
            [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in batch
        )
        yield chunk.getvalue()


def csv_response(filename: str, rows: Rows, then: Iterable[str] = ()) -> StreamingHttpResponse:
    """Stream the rows, `then` any text that is safe CSV already."""
    return StreamingHttpResponse(
        chain(csv_chunks(rows), then),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": _attachment(filename, ".csv")},
    )


def write_xlsx(file: object, sheets: Mapping[str, Rows]) -> None:
    """Write a workbook to a path or an open binary file, in flat memory."""
    import xlsxwriter  # Only here, to keep it out of the server's start-up.

    with xlsxwriter.Workbook(file, {"constant_memory": True, "remove_timezone": True}) as book:
        bold = book.add_format({"bold": True})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for y, row in enumerate(rows):
                if y == XLSX_ROWS:
                    raise ValueError(f"A sheet holds at most {XLSX_ROWS:,} rows.")
                if y == 0:
                    sheet.set_column(0, len(row) - 1, 20)
                for x, cell in enumerate(row):
                    if isinstance(cell, int | float):
                        sheet.write(y, x, cell)
                    elif isinstance(cell, date):
                        sheet.write_datetime(y, x, cell, day if type(cell) is date else moment)
                    elif cell is not None:
                        _write_text(sheet, y, x, str(cell), bold if y == 0 else None)


def _write_text(sheet: Any, y: int, x: int, text: str, style: object) -> None:
    # XlsxWriter takes text of this shape for its own markup, and would write it unescaped.
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(y, x, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(y, x, text, style)


def xlsx_response(filename: str, sheets: Mapping[str, Rows]) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_xlsx(file, sheets)
    file.seek(0)
    response = FileResponse(file, content_type=XLSX_TYPE)
    response["Content-Disposition"] = _attachment(filename, ".xlsx")
    return response


def _attachment(filename: str, suffix: str) -> str:
    stem = re.sub(r"[^\w .-]+", "-", filename.removesuffix(suffix))[:100]
    return content_disposition_header(True, stem + suffix) or ""
