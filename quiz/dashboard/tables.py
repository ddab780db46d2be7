"""Tables of figures, each defined once for the page and for the spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from quiz.dashboard.rates import Estimate

DECIMALS = 6


class Column(NamedTuple):
    """A "rate" holds a `Rate`, and an "estimate" an `Estimate` or None."""

    key: str
    heading: str = ""
    kind: Literal["text", "count", "decimal", "rate", "estimate"] = "text"

    @property
    def sheet_keys(self) -> list[str]:
        interval = ["", "_low", "_high"]
        endings = {"rate": ["_count", "_guesses", *interval], "estimate": interval}
        return [self.key + ending for ending in endings.get(self.kind, [""])]

    def sheet_cells(self, value: Any) -> Sequence[object]:
        match self.kind:
            case "rate":
                return [value.hits, value.guesses, *_rounded(value.estimate)]
            case "estimate":
                return _rounded(value)
            case "decimal" if value is not None:
                return [round(value, DECIMALS)]
        return [value]


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Any]]
    # The same rows as CSV, if there is a cheaper way to write them than cell by cell.
    as_csv: Iterable[str] | None = None

    def cells(self) -> list[list[tuple[Column, Any]]]:
        return [list(zip(self.columns, row, strict=True)) for row in self.rows]

    def sheet(self) -> Iterator[Sequence[object]]:
        yield [key for column in self.columns for key in column.sheet_keys]
        if all(column.kind in ("text", "count") for column in self.columns):
            yield from self.rows
            return
        for row in self.rows:
            pairs = zip(self.columns, row, strict=True)
            yield [cell for column, value in pairs for cell in column.sheet_cells(value)]


def _rounded(estimate: Estimate | None) -> Sequence[float | None]:
    return [round(point, DECIMALS) for point in estimate] if estimate else [None] * 3
