"""Keeps the counters equal to the guesses.

One statement for each table adds up some guesses and adds the sums in. A new guess, an
exclusion and a full recount all run it, and differ only in which guesses they name.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache

from django.db import connection, models

from quiz.common.db import writing
from quiz.common.prepared import planned_cursor
from quiz.play.models import Guess, PeriodTally, SiteTally
from quiz.play.models.tallies import ALL_TIME, ANY_ROUND, LATER_ROUNDS
from quiz.poems.models import PoemTally

_DAY = "CAST(day AS TEXT)"
_PERIODS = (f"'{ALL_TIME}'", f"SUBSTR({_DAY}, 1, 7)", _DAY)
_ROUND = f"CASE WHEN round_number < {LATER_ROUNDS} THEN round_number ELSE {LATER_ROUNDS} END"

# Each table has layers, and a guess adds to one row in each. A layer gives SQL for the columns
# of the table's key that are not simply copied from the guess.
_LAYERS: dict[type[models.Model], list[dict[str, str]]] = {
    PoemTally: [{}],
    PeriodTally: [{"period": period} for period in _PERIODS],
    SiteTally: [
        {"period": period, "round_number": round_}
        for period in _PERIODS
        for round_ in (_ROUND, str(ANY_ROUND))
    ],
}
TABLES = tuple(_LAYERS)
BATCH = 500


def add(guess_ids: Sequence[int]) -> None:
    """Add those of these guesses that count. Call it in the transaction that wrote them."""
    _apply(guess_ids, sign=1)


def subtract(guess_ids: Sequence[int]) -> None:
    """Take out those of these guesses that count, before they are changed or deleted."""
    _apply(guess_ids, sign=-1)


@writing()
def recount() -> None:
    """Rebuild every counter from the guesses."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {Guess._meta.db_table} IN SHARE MODE")
        for table in TABLES:
            cursor.execute(f"DELETE FROM {table._meta.db_table}")
            cursor.execute(_statement(table, sign=1, ids=None))


def count_wrong() -> int:
    """How many counters differ from a recount. It takes no lock, so people can play meanwhile."""
    with connection.cursor() as cursor:
        found = 0
        for table in TABLES:
            cursor.execute(f"SELECT COUNT(*) FROM ({_shortfalls(table)}) AS shortfalls")
            found += cursor.fetchone()[0]
        return found


def repair() -> int:
    """Mend the counters that differ from a recount, and return how many there were.

    The slow part only reads. What it finds is added in afterwards, which keeps any guess that
    was counted in between.
    """
    repaired = 0
    for table in TABLES:
        # Looking again also undoes the harm if two repairs ran at once.
        while found := _repair(table):
            repaired += found
    return repaired


def periods(since: date, until: date) -> list[str]:
    """The fewest periods that cover these dates, both included."""
    found = []
    day = since
    while day <= until:
        month_end = (day.replace(day=28) + timedelta(4)).replace(day=1) - timedelta(1)
        whole_month = day.day == 1 and month_end <= until
        found.append(day.isoformat()[: 7 if whole_month else 10])
        day = (month_end if whole_month else day) + timedelta(1)
    return found


def key_columns(table: type[models.Model]) -> list[str]:
    """The columns that tell one of a table's counters from another."""
    names = table._meta.constraints[0].fields  # type: ignore[attr-defined]
    return [str(table._meta.get_field(name).column) for name in names]  # type: ignore[union-attr]


def _apply(guess_ids: Sequence[int], *, sign: int) -> None:
    with planned_cursor() as cursor:
        for first in range(0, len(guess_ids), BATCH):
            ids = list(guess_ids[first : first + BATCH])
            for table, layers in _LAYERS.items():
                statement = _statement(table, sign=sign, ids=len(ids))
                if sign > 0:
                    cursor.execute(statement, ids * len(layers))
                else:
                    cursor.execute(f"{statement} RETURNING id, guesses", ids * len(layers))
                    emptied = [pk for pk, guesses in cursor.fetchall() if not guesses]
                    table._default_manager.filter(pk__in=emptied).delete()


def _repair(table: type[models.Model]) -> int:
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE IF EXISTS tally_shortfalls")
        cursor.execute(f"CREATE TEMPORARY TABLE tally_shortfalls AS {_shortfalls(table)}")
        cursor.execute("SELECT COUNT(*) FROM tally_shortfalls")
        if found := cursor.fetchone()[0]:
            with writing():
                # Without a WHERE, SQLite reads ON CONFLICT as part of a join.
                cursor.execute(_adding(table, "SELECT * FROM tally_shortfalls WHERE TRUE"))
                table._default_manager.filter(guesses=0).delete()
        cursor.execute("DROP TABLE tally_shortfalls")
    return found


def _shortfalls(table: type[models.Model]) -> str:
    """A query for what each wrong counter lacks."""
    key = ", ".join(key_columns(table))
    return f"""SELECT {key}, SUM(guesses) AS guesses, SUM(wrong) AS wrong
        FROM (
            SELECT {key}, -guesses AS guesses, -wrong AS wrong FROM {table._meta.db_table}
            UNION ALL {_sums(table, sign=1, ids=None)}
        ) AS both_ways
        GROUP BY {key} HAVING SUM(guesses) <> 0 OR SUM(wrong) <> 0"""


@cache
def _statement(table: type[models.Model], *, sign: int, ids: int | None) -> str:
    return _adding(table, _sums(table, sign=sign, ids=ids))


def _sums(table: type[models.Model], *, sign: int, ids: int | None) -> str:
    key = key_columns(table)
    chosen = "" if ids is None else f"AND id IN ({', '.join(['%s'] * ids)})"
    return " UNION ALL ".join(
        f"""SELECT {", ".join(layer.get(column, column) for column in key)},
            {sign} * COUNT(*), {sign} * SUM(CASE WHEN answer = origin THEN 0 ELSE 1 END)
            FROM {Guess._meta.db_table} WHERE counts {chosen}
            GROUP BY {", ".join(str(place + 1) for place in range(len(key)))}"""
        for layer in _LAYERS[table]
    )


def _adding(table: type[models.Model], sums: str) -> str:
    name, key = table._meta.db_table, ", ".join(key_columns(table))
    return f"""INSERT INTO {name} ({key}, guesses, wrong) {sums}
        ON CONFLICT ({key}) DO UPDATE
        SET guesses = {name}.guesses + excluded.guesses, wrong = {name}.wrong + excluded.wrong"""
