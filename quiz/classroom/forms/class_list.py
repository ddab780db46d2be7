"""A class list as teachers paste it: from a spreadsheet, a register's CSV or a document."""

import csv
import re
from collections.abc import Iterator
from typing import cast

from django import forms
from django.utils.text import Truncator

from quiz.classroom.forms.fields import LinesField, tidy
from quiz.classroom.forms.headings import name_columns, speaks_of_names

MOST_NAMES = 2000
# A title and a few notes may stand above the headings.
HEADINGS_WITHIN = 6
# A spreadsheet quotes a cell that has a line break in it. A lone cell may be the whole list.
_QUOTED_CELL = re.compile(r'(?<=[\t;,])"[^"\t]*"(?=[\t;,]|\r?$)|^"[^"\t]*"(?=[\t;,])', re.MULTILINE)
_BULLET = re.compile(r"^\s*((\d+[.)]|[-–*•·])\s+|\d+\t+(?=\S))")
_SUFFIX = re.compile(r", ?(Jr|Sr|I+|IV)\b")
_UNCLEAR = "looks like headings, but it is unclear which are the students’ names. "
_ONLY_NAMES = "Paste only the names, one on each line, or head their column “Name”."


class NamesField(LinesField):
    # The titles and headings that were not taken for names, so that the teacher can be told.
    left_out = ""

    def split(self, text: str) -> list[str]:
        text = _QUOTED_CELL.sub(lambda cell: tidy(cell[0]), text)
        lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
        places = [n for n, line in enumerate(lines[:HEADINGS_WITHIN]) if _columns(line)]
        if not places:
            return _without_headings(lines)
        # A title such as "Students" may stand above wider headings.
        place = max(places, key=lambda n: _width(lines[n], _delimiter(lines[n])))
        above, headings, rows = lines[:place], lines[place], lines[place + 1 :]
        for line in above:
            _check_title(line, headings)
        self.left_out = _quote(" / ".join([*above, headings]), 200)
        return list(_under_headings(headings, rows))


class ClassListForm(forms.Form):
    names = NamesField(
        most=MOST_NAMES,
        longest=100,
        rows=8,
        label="Names",
        help_text="One on each line. You can paste straight from a spreadsheet.",
    )

    @property
    def left_out(self) -> str:
        return cast(NamesField, self.fields["names"]).left_out


def _without_headings(lines: list[str]) -> list[str]:
    rows = [_row(_BULLET.sub("", line)) for line in lines]
    names = [" ".join(row) for row in rows]
    side_by_side = all(" " in cell for row in rows for cell in row)
    most_cells = 1 if side_by_side else 2 if len(rows) == 1 else 3
    for place, (row, name) in enumerate(zip(rows, names, strict=True)):
        if place < HEADINGS_WITHIN and speaks_of_names(name):
            raise _fault(name, _UNCLEAR + _ONLY_NAMES)
        several = len(row) > most_cells or ";" in name[:-1] or _commas(name) > 1
        details = re.search(r"[\d@]" if len(row) > 1 or _commas(name) else " .*@|@.* ", name[:200])
        if several or details:
            raise _fault(name, "looks like more than one name. " + _ONLY_NAMES)
    return [name for name in names if name]


def _row(line: str) -> list[str]:
    if "\t" in line:
        return [cell for cell in _cells(line, "\t") if cell]
    # With no headings, a comma is part of a name: "Okafor, Ada".
    return [", ".join(cell for cell in _cells(line, ",") if cell)]


def _check_title(line: str, headings: str) -> None:
    """Refuse a line above the headings that could be a student's."""
    delimiter = _delimiter(headings)
    width = _width(line, delimiter)
    no_name = ":" in line or (width == 1 and re.search(r"\d", _BULLET.sub("", line)))
    if width >= _width(headings, delimiter) and not no_name:
        raise _fault(
            line,
            f"stands above {_quote(headings)}, which looks like headings. "
            "Delete any title and headings, or put the headings first.",
        )


def _under_headings(headings: str, lines: list[str]) -> Iterator[str]:
    """The columns headed as names, joined. The others, such as email addresses, are not kept."""
    delimiter = _delimiter(headings)
    heads = _cells(headings, delimiter)
    # "Name" may stand over two columns, so each reaches as far as the next heading.
    spans = [
        slice(column, next((n for n in range(column + 1, len(heads)) if heads[n]), None))
        for column in _columns(headings)
    ]
    for line in lines:
        if (cells := _cells(line, delimiter)) == heads:
            continue
        # A comma within a name would shift the columns after it.
        if delimiter != "\t" and any(cells[len(heads) :]) and all(span.stop for span in spans):
            raise _fault(line, "has more columns than the headings. " + _ONLY_NAMES)
        name = _joined([cells[span] for span in spans])
        if speaks_of_names(name) and _columns(name):
            raise _fault(line, "looks like a second row of headings. Paste one list at a time.")
        if any(map(str.isalnum, name)):
            yield name
        elif any(map(str.isalpha, line)):
            raise _fault(line, "has no name under the headings. Add one, or delete the line.")


def _joined(spans: list[list[str]]) -> str:
    parts = [
        " ".join(cells[:1] + [cell for cell in cells[1:] if not re.search(r"[\d@]", cell)])
        for cells in spans
    ]
    # A column of surnames may stand beside one of whole names.
    words = [set(part.replace(",", " ").split()) for part in parts]
    kept = [p for p, own in zip(parts, words, strict=True) if not any(own < w for w in words)]
    return _BULLET.sub("", tidy(" ".join(kept)))


def _columns(line: str) -> list[int]:
    try:
        return name_columns(_cells(line, _delimiter(line)))
    except ValueError:
        raise _fault(line, _UNCLEAR + _ONLY_NAMES) from None


def _delimiter(headings: str) -> str:
    return next((mark for mark in "\t;," if mark in headings), "\t")


def _cells(line: str, delimiter: str) -> list[str]:
    # Line by line, so that a stray quotation mark cannot swallow the names below it.
    reader = csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter)
    return [tidy(cell) for cell in next(reader)]


def _width(line: str, delimiter: str) -> int:
    return sum(map(bool, _cells(line, delimiter)))


def _commas(name: str) -> int:
    return _SUFFIX.sub("", name).rstrip(",").count(",")


def _quote(text: str, most: int = 60) -> str:
    return f"“{Truncator(tidy(text)).chars(most)}”"


def _fault(line: str, problem: str) -> forms.ValidationError:
    return forms.ValidationError(f"{_quote(line)} {problem}")
