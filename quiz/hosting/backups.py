"""Backups. Whichever database a site uses, its backup is one SQLite file."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.utils import load_backend
from django.utils import timezone

from quiz.hosting.copying import copy_every_row

DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class BackupError(Exception):
    """A fault that the person running the command can put right."""


def back_up(*, to: Path) -> None:
    """Write the database as it stood at one moment. Nobody who is playing has to wait."""
    if to.exists():
        raise BackupError(f"{to} already exists. Choose another name, or delete it first.")
    if not connection.introspection.table_names():
        raise BackupError("There is nothing to back up: this database is empty.")
    if connection.vendor == "sqlite":
        return snapshot_sqlite(to)
    with _draft_of(to) as draft:
        _migrate_file(draft)
        with _opened(draft) as target, transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            if _migrations(connection) != _migrations(target):
                raise BackupError(
                    "The database belongs to another version of the quiz. "
                    "Back it up with that version, or with pg_dump."
                )
            copy_every_row(source=connection, target=target)


def snapshot_sqlite(to: Path) -> None:
    with _draft_of(to) as draft:
        connection.ensure_connection()
        with closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)


def is_whole(file: Path) -> bool:
    with closing(sqlite3.connect(file)) as database:
        return database.execute("PRAGMA quick_check").fetchone() == ("ok",)


def dated_path(label: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


@contextmanager
def checked_copy(backup: Path) -> Iterator[Path]:
    """Yield a copy of a backup that is known to be whole, migrated to this version."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder:
        copy = Path(folder) / "copy.sqlite3"
        _copy_checked(backup, copy)
        _migrate_file(copy)
        yield copy


def restore(*, source: Path) -> None:
    """Replace every row with those of a `checked_copy`, all at once or not at all.

    No id is given out again, since a page that is open would take the new row for the old.
    """
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(source)) as copy:
            last_ids = "SELECT name, seq FROM sqlite_sequence"
            both = [*copy.execute(last_ids), *connection.connection.execute(last_ids)]
            highest = dict(sorted(both))
            copy.execute("DELETE FROM sqlite_sequence")
            copy.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", highest.items())
            copy.commit()
            copy.backup(connection.connection)
    else:
        with _opened(source) as backup:
            copy_every_row(source=backup, target=connection)


def _copy_checked(source: Path, to: Path) -> None:
    if not source.is_file():
        raise BackupError(f"There is no file at {source}.")
    if not os.access(source, os.R_OK):
        raise BackupError(f"This user cannot read {source}.")
    try:
        original = sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)
        with closing(original), closing(sqlite3.connect(to)) as copy:
            original.backup(copy)
            if not is_whole(to):
                raise BackupError(f"{source} is not a whole backup of the quiz: it is damaged.")
            applied = set(copy.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError as error:
        # A full disk must not get a good backup thrown away.
        if error.sqlite_errorcode not in (*DAMAGED, sqlite3.SQLITE_ERROR):
            raise BackupError(f"{source} could not be copied to {to.parent}: {error}.") from None
        raise BackupError(f"{source} is not a whole backup of the quiz: {error}.") from None
    if not any(app == "poems" for app, _ in applied):
        raise BackupError(f"{source} is the database of some other program.")
    if applied - set(MigrationLoader(None).disk_migrations):
        raise BackupError(f"{source} was made by a newer version of the quiz. Upgrade first.")


def _migrations(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    with database.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def _migrate_file(path: Path) -> None:
    # In a process of its own, so that no migration or hook can reach the live database.
    done = subprocess.run(
        [sys.executable, "-m", "quiz", "migrate", "--no-input", "--skip-checks", "--verbosity=0"],
        env=os.environ | {"DATABASE_URL": f"sqlite:///{quote(path.resolve().as_posix())}"},
        cwd=Path(__file__).resolve().parents[2],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise BackupError(f"The copy could not be migrated:\n{done.stderr}")


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    engine = "django.db.backends.sqlite3"
    config = connections.configure_settings({"default": {"ENGINE": engine, "NAME": str(path)}})
    database = connections["backup"] = load_backend(engine).DatabaseWrapper(
        config["default"], "backup"
    )
    try:
        yield database
    finally:
        database.close()
        del connections["backup"]


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """Yield a private file that takes the name `path` only once it is complete."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / "draft.sqlite3"
        draft.touch(mode=0o600)
        yield draft
        with closing(sqlite3.connect(draft)) as finished:
            # Out of WAL mode it is one file, which can be read from read-only media.
            finished.execute("PRAGMA journal_mode=DELETE")
        os.replace(draft, path)
