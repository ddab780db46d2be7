"""Querysets that are turned into SQL once, for the few reads that every round makes.

Building a query costs the ORM several times what running it costs the database.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import QuerySet
from django.db.models.query import ModelIterable, get_related_populators  # type: ignore


def planned_cursor() -> CursorWrapper:
    """A cursor for SQL that is run again and again, which PostgreSQL then need not plan each time.

    Django's `server_side_binding` would do this for every query, but then none could have more
    than 65,535 parameters, as a large import's do.
    """
    cursor = connection.cursor()
    # Django's log of queries cannot show one that was run from a kept plan.
    if connection.vendor == "postgresql" and not connection.queries_logged:
        import psycopg

        cursor.cursor = psycopg.Cursor(connection.connection)
    return cursor


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """Decorate a function of `int` and `str` arguments that returns a queryset.

    It will return a list, of models or of `values_list` rows. It runs only once, on stand-ins
    for its arguments, so it may do nothing with them but compare them to columns.
    """
    kinds = [kind for name, kind in build.__annotations__.items() if name != "return"]
    # Small enough for any integer column: Django drops a comparison that is out of range.
    stand_ins = [kind(32_123 + place) for place, kind in enumerate(kinds)]

    @cache
    def compiled() -> tuple[str, Any, Callable[[list[Any]], list[Any]]]:
        queryset = build(*stand_ins)
        compiler: Any = queryset.query.get_compiler(connection.alias)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column[0] for column in compiler.select])
        make = _model_maker(compiler) if queryset._iterable_class is ModelIterable else tuple
        return sql, params, lambda rows: [*map(make, compiler.apply_converters(rows, converters))]

    def run(*arguments: int | str) -> list[Any]:
        sql, params, read = compiled()
        given = dict(zip(stand_ins, arguments, strict=True))
        with planned_cursor() as cursor:
            cursor.execute(sql, [given.get(param, param) for param in params])
            return read(cursor.fetchall())

    return run


def _model_maker(compiler: Any) -> Callable[[Any], Any]:
    model, places = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[place][0].target.attname for place in places]
    related = get_related_populators(compiler.klass_info, compiler.select, compiler.using)

    def make(row: Any) -> Any:
        instance = model.from_db(compiler.using, names, [row[place] for place in places])
        for populator in related:
            populator.populate(row, instance)
        return instance

    return make
