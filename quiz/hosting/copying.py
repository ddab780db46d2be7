"""Copying a whole site between SQLite and PostgreSQL."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import OperationalError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import AutoField, Model

# Together, about a minute.
LOCK_WAIT, LOCK_TRIES = "250ms", 240
_LOCK_NOT_AVAILABLE = "55P03"


def every_model() -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def copy_every_row(*, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Empty `target` and fill it from `source` in one transaction, in flat memory.

    It goes beneath `save`, which would stamp new times on the rows. Foreign keys are checked only
    at the commit, so tables can come in any order.
    """
    models = every_model()
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(using=target.alias), target.cursor() as cursor:
        if target.vendor == "postgresql":
            _lock(target, tables)
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            columns = [target.ops.quote_name(field.column) for field in _stored_fields(model)]
            table = f"{target.ops.quote_name(model._meta.db_table)} ({', '.join(columns)})"
            rows = _rows(model, source, target)
            if target.vendor == "postgresql":
                with target.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                _advance_ids(target, model)
            else:
                marks = ", ".join(["%s"] * len(columns))
                cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)  # type: ignore[arg-type]


def _lock(postgres: BaseDatabaseWrapper, tables: list[str]) -> None:
    """Wait for every table, letting go before a deadlock with a request would end either."""
    with postgres.cursor() as cursor:
        cursor.execute(f"SET LOCAL lock_timeout = '{LOCK_WAIT}'")
        for tries_left in reversed(range(LOCK_TRIES)):
            try:
                with transaction.atomic(using=postgres.alias):
                    cursor.execute(f"LOCK {', '.join(map(postgres.ops.quote_name, tables))}")
                return
            except OperationalError as error:
                busy = getattr(error.__cause__, "sqlstate", "") == _LOCK_NOT_AVAILABLE
                if not (busy and tries_left):
                    raise


def _advance_ids(postgres: BaseDatabaseWrapper, model: type[Model]) -> None:
    """Django's own reset would also move a sequence back."""
    if isinstance(key := model._meta.pk, AutoField):
        table = model._meta.db_table
        highest = f"(SELECT max({key.column}) FROM {table})"
        with postgres.cursor() as cursor:
            cursor.execute(
                f"SELECT setval(ids, greatest(nextval(ids), {highest}))"
                " FROM pg_get_serial_sequence(%s, %s) AS ids",
                [table, key.column],
            )


def _stored_fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _rows(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> Iterator[list[Any]]:
    fields = _stored_fields(model)
    stored = model._base_manager.using(source.alias).order_by()
    for row in stored.values_list(*(field.attname for field in fields)).iterator():
        yield [
            field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)
        ]
