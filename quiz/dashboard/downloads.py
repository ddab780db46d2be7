"""Any staff page as a spreadsheet: add `export=csv` or `export=xlsx` to its address."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from quiz.common.errors import error_page
from quiz.common.sheets import csv_response, xlsx_response
from quiz.dashboard.rates import ENOUGH_GUESSES
from quiz.dashboard.tables import Table

# A workbook is built before it is sent. CSV is streamed, and has no limit.
WORKBOOK_ROWS = 50_000


def wants_download(request: HttpRequest) -> bool:
    return "export" in request.GET


def csv_download(name: str, table: Table) -> HttpResponseBase:
    rows = table.sheet()
    if table.as_csv is None:
        return csv_response(name, rows)
    return csv_response(name, [next(rows)], then=table.as_csv)


def download(
    request: HttpRequest,
    name: str,
    tables: Sequence[Table],
    *,
    filters: str = "none",
    source: QuerySet | None = None,
) -> HttpResponseBase:
    """A workbook of all the tables, or CSV of the one that `table` names, by default the first.

    Give the `source` of a table that may be long.
    """
    by_name = {table.name: table for table in tables}
    kind, chosen = request.GET["export"], request.GET.get("table") or tables[0].name
    if kind not in ("csv", "xlsx") or chosen not in by_name:
        advice = f"Ask for csv or xlsx. The tables here are: {', '.join(by_name)}."
        return error_page(400, "There is no such export", advice)
    if kind == "csv":
        stem = name if len(tables) == 1 else f"{name}-{chosen}"
        return csv_download(stem, by_name[chosen])
    if source is not None and source[WORKBOOK_ROWS : WORKBOOK_ROWS + 1]:
        advice = f"A workbook takes at most {WORKBOOK_ROWS:,} rows. Filter first, or choose CSV."
        return error_page(400, "That is too many rows", advice)
    about = [
        ("about", "value"),
        ("Made (UTC)", timezone.now()),
        ("Filters", filters),
        ("Rates", "Shares from 0 to 1 of counted guesses. _low and _high bound a 95% interval."),
        ("Empty rates", f"Too few guesses: under {ENOUGH_GUESSES}."),
    ]
    return xlsx_response(name, {table.name: table.sheet() for table in tables} | {"about": about})
